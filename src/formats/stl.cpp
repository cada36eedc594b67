#include <unordered_map>

#include "formats/assembly/part_names.hpp"
#include "formats/assembly/welder.hpp"
#include "formats/input/bytes.hpp"
#include "formats/input/pieces.hpp"
#include "formats/input/scanner.hpp"
#include "formats/limits.hpp"
#include "formats/readers.hpp"

namespace diorama::formats {
namespace {

constexpr std::size_t header_size = 84;
constexpr std::size_t facet_size = 50;

std::uint64_t facet_count(std::string_view header) { return value_at<std::uint32_t>(&header[80]); }

/// Whether the records after the header look like facets. Many binary formats have zeros where STL has its count, and
/// one file size in 50 fits, but integers, text and compressed data are implausible when read as coordinates.
bool has_plausible_facets(const Source& source) {
  constexpr std::size_t sample_count = 64;
  const std::string records = source.text(header_size, sample_count * facet_size);
  bool has_area = false;
  for (std::size_t offset = 0; offset < records.size(); offset += facet_size) {
    for (const float coordinate : value_at<std::array<float, 9>>(&records[offset + 12])) {
      if (coordinate != 0 && !(std::isnormal(coordinate) && std::abs(coordinate) < 1e12F)) return false;
    }
    const auto [a, b, c] = value_at<std::array<Vec3, 3>>(&records[offset + 12]);
    has_area |= glm::cross(b - a, c - a) != Vec3{0};
  }
  return has_area;
}

/// The `byte_count` bytes that follow `tag` in the header's 80 bytes of text; empty if the tag or some bytes are
/// missing.
std::string_view find_header_field(std::string_view header, std::string_view tag, std::size_t byte_count) {
  const std::size_t offset = header.substr(0, 80 - byte_count).find(tag);
  return offset == std::string_view::npos ? "" : header.substr(offset + tag.size(), byte_count);
}

/// The two ways to put five bits a channel into a facet's spare bytes. Materialise's files say so in their header.
class FacetColors {
 public:
  explicit FacetColors(std::string_view header) {
    const std::string_view rgba = find_header_field(header, "COLOR=", 4);
    materialise_ = !rgba.empty();
    if (!materialise_) return;
    // A material is a diffuse, a specular and an ambient RGBA colour. Its diffuse colour takes precedence.
    for (const std::string_view field : {rgba, find_header_field(header, "MATERIAL=", 12).substr(0, 4)}) {
      if (field.find_first_not_of('\0') != std::string_view::npos) header_color_ = Color(field[0], field[1], field[2]);
    }
  }

  /// The colour of the facets that have none of their own. Unset if the header has none, or only zeros.
  std::optional<Color> get_header_color() const { return header_color_; }

  /// Zero is what a file without colours holds, in either way.
  bool is_own(std::uint16_t bits) const { return bits != 0 && (bits >> 15 == 0) == materialise_; }

  Color color(std::uint16_t bits) const {
    if (!is_own(bits)) return header_color_.value_or(plain_color);
    const Vec3 rising(bits & 31, bits >> 5 & 31, bits >> 10 & 31);
    return to_color(materialise_ ? rising : Vec3(rising.z, rising.y, rising.x), 31);
  }

 private:
  bool materialise_;
  std::optional<Color> header_color_;
};

void parse_facets(std::string_view bytes, const FacetColors& colors, Welder<Vec3>& welder) {
  const auto spare_bits = [&](std::size_t facet) { return value_at<std::uint16_t>(&bytes[facet + 48]); };
  welder.points.resize(bytes.size() / facet_size * 3);
  bool colored = false;
  Vec3* corners = welder.points.data();
  for (std::size_t facet = 0; facet < bytes.size(); facet += facet_size, corners += 3) {
    std::memcpy(static_cast<void*>(corners), &bytes[facet + 12], 3 * sizeof(Vec3));
    colored |= colors.is_own(spare_bits(facet));
  }
  welder.weld();
  Array<Color>& corner_colors = welder.batch.corner_colors;
  for (std::size_t facet = 0; colored && facet < bytes.size(); facet += facet_size) {
    corner_colors.insert(corner_colors.end(), 3, colors.color(spare_bits(facet)));
  }
}

/// A piece of a text STL, which may start and end in the middle of a facet.
struct TextPiece {
  struct LoopEnd {
    std::size_t corners;  ///< How many came before it in the piece.
    std::uint64_t offset;
  };

  struct SolidStart {
    std::size_t corner_count;  ///< How many came before it in the piece.
    std::string_view name;
    std::uint64_t offset;
  };

  Welder<glm::dvec3> welder;
  std::vector<LoopEnd> loop_ends;
  std::vector<SolidStart> solid_starts;
  std::optional<bool> ends_solid;  ///< Whether the last that it says is `endsolid`.

  void parse(const Piece& piece) {
    welder.points.clear();
    loop_ends.clear();
    solid_starts.clear();
    ends_solid.reset();
    for (Scanner line(piece.bytes, piece.offset); line.next_line();) {
      while (line.more()) parse_statement(line);
    }
    welder.weld();
  }

  void parse_statement(Scanner& line) {
    const std::string_view word = line.word();
    if (is_word(word, "vertex")) {
      welder.points.push_back(line.point());
      ends_solid = false;
    } else if (is_word(word, "endloop") || is_word(word, "endfacet")) {
      loop_ends.push_back({welder.points.size(), line.offset()});
    } else if (is_word(word, "endsolid")) {
      ends_solid = true;
      line.skip_line();
    } else if (is_word(word, "solid")) {
      const std::string_view name = line.rest();
      if (name.contains("endfacet"))
        throw_parse_error_at(line.offset(), "facets follow the solid's name on the same line");
      solid_starts.push_back({welder.points.size(), name, line.offset()});
    } else {
      line.skip_line_without<'v', 'V', 'd', 'D'>();  // Each of the words above has one, and a normal has none.
    }
  }
};

/// Assigns the facets of a text STL to parts: one for each distinct name of a solid.
class SolidParts {
 public:
  explicit SolidParts(Reading& reading) : names_(reading) {}

  void start_solid(std::string_view name, std::size_t first_corner, Draft& draft) {
    if (first_corner > 0 && parts_.empty()) start_solid("", 0, draft);
    const auto [entry, is_new] = part_indices_.try_emplace(names_.intern(name), parts_.size());
    if (is_new) parts_.push_back({std::string(entry->first)});
    draft.part_runs.push_back({first_corner, entry->second});
  }

  /// The name of a file's only solid is usually that of its exporter, so that part stays unnamed.
  std::vector<DraftPart> take_parts() { return parts_.size() > 1 ? std::move(parts_) : std::vector<DraftPart>(1); }

 private:
  PartNames names_;
  std::unordered_map<std::string_view, std::uint32_t> part_indices_;
  std::vector<DraftPart> parts_;
};

/// Rejects a solid that starts between the vertices of a facet. `starts_between_facets` describes the piece.
void check_solid_start(const TextPiece& text, const TextPiece::SolidStart& solid, bool starts_between_facets) {
  const bool follows_facet =
      std::ranges::binary_search(text.loop_ends, solid.corner_count, {}, &TextPiece::LoopEnd::corners);
  if (!follows_facet && !(solid.corner_count == 0 && starts_between_facets))
    throw_parse_error_at(solid.offset, "a solid starts in the middle of a facet");
}

}  // namespace

bool has_binary_stl_size(const Source& source) {
  if (source.size() < header_size) return false;
  const std::uint64_t count = facet_count(source.text(0, header_size));
  const std::uint64_t record_bytes = source.size() - header_size;
  if (record_bytes == facet_size * count) return true;
  // A program that writes to a pipe cannot seek back to fill in the count.
  return count == 0 && record_bytes % facet_size == 0 && has_plausible_facets(source);
}

void read_binary_stl(Reading& reading) {
  const Source& source = reading.source;
  std::string header(header_size, '\0');
  source.read(0, header);
  // Programs that write as they go sometimes never come back to fill in the count.
  const std::uint64_t room = source.size() - header_size;
  const std::uint64_t count =
      facet_count(header) == 0 && room % facet_size == 0 ? room / facet_size : facet_count(header);
  const Cuts cuts = cut_records(source, header_size, count, facet_size, "triangles");
  check_limit(3 * count, limits::corners, "corners");
  if (room / facet_size > count) {
    reading.warn("{} bytes after the {} triangles that the header promises were left out", source.size() - cuts.back(),
                 count);
  }

  const FacetColors colors(header);
  Draft draft;
  draft.unpainted = colors.get_header_color().value_or(plain_color);
  read_pieces<Welder<Vec3>>(
      source, cuts, [&](const Piece& piece, Welder<Vec3>& welder) { parse_facets(piece.bytes, colors, welder); },
      [&](const Piece& piece, Welder<Vec3>& welder) {
        draft.append(welder.batch, piece.remaining, draft.vertex_count());
      });
  const Surface material{.color = draft.corner_colors.empty() ? colors.get_header_color() : std::nullopt};
  add_draft(reading, std::move(draft), material);
}

void read_text_stl(Reading& reading) {
  const Source& source = reading.source;
  Draft draft;
  std::size_t closed = 0;
  bool ended = true;
  SolidParts solids(reading);
  read_pieces<TextPiece>(
      source, cut_lines(source, source.text_start()), [](const Piece& piece, TextPiece& text) { text.parse(piece); },
      [&](const Piece& piece, TextPiece& text) {
        const std::size_t earlier = draft.faces.corners.size();
        for (const TextPiece::SolidStart& solid : text.solid_starts) {
          check_solid_start(text, solid, closed == earlier);
          solids.start_solid(solid.name, earlier + solid.corner_count, draft);
        }
        draft.append(text.welder.batch, piece.remaining, draft.vertex_count());
        for (const auto [corners, offset] : text.loop_ends) {
          const auto size = static_cast<std::uint32_t>(earlier + corners - closed);
          if (size == 1 || size == 2) throw_parse_error_at(offset, "a facet has only {} of its 3 vertices", size);
          check_limit(size, limits::face_corners, "corners in one face");
          if (size > 3) draft.faces.polygons.push_back({static_cast<std::uint32_t>(closed), size});
          closed += size;
        }
        ended = text.ends_solid.value_or(ended);
      });
  if (closed != draft.faces.corners.size())
    throw_parse_error_at(source.size() - 1, "the file ends in the middle of a facet");
  if (!ended) reading.warn("there is no 'endsolid', so the end of the model may be missing");
  add_draft_parts(reading, std::move(draft), solids.take_parts());
}

}  // namespace diorama::formats
