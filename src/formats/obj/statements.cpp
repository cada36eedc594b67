#include "formats/obj/statements.hpp"

#include "formats/assembly/vertices.hpp"
#include "formats/limits.hpp"

namespace diorama::formats::obj {
namespace {

/// A backward index is kept as its distance from the start of its piece, on top of this. No forward one is so large.
constexpr std::int64_t backward_zero = std::int64_t{5} << 29;
static_assert(backward_zero > 2 * limits::vertices && backward_zero + limits::vertices < no_index);

/// Statements that do not change the shape or the colours.
bool is_harmless(std::string_view keyword) {
  constexpr std::array known{"s",        "mg",     "vp",     "lod",        "bevel",    "c_interp",
                             "d_interp", "usemap", "maplib", "shadow_obj", "trace_obj"};
  return std::ranges::any_of(known, [&](std::string_view word) { return is_word(keyword, word); });
}

void set_corner(Array<std::uint32_t>& corners, std::size_t corner, std::uint32_t index) {
  if (corners.size() != corner) corners.resize(corner, no_index);
  corners.push_back(index);
}

}  // namespace

std::uint32_t Indices::read_backward(std::int64_t index, std::size_t listed, std::uint64_t offset) {
  if (index == 0) throw_parse_error_at(offset, "an index is 0, but they count from 1");
  const std::int64_t place = static_cast<std::int64_t>(listed) + index;
  if (-place > backward.reach) backward = {index, -place, offset};
  any_backward_ = true;
  return static_cast<std::uint32_t>(backward_zero + place);
}

void Indices::resolve(std::span<std::uint32_t> indices, std::size_t earlier, std::string_view things) const {
  if (!any_backward_) return;
  if (std::cmp_greater(backward.reach, earlier)) {
    throw_parse_error_at(backward.offset, "index {} reaches back past the first of the {}", backward.index, things);
  }
  for (std::uint32_t& index : indices) {
    if (index > limits::vertices && index != no_index) index += earlier - backward_zero;
  }
}

void Statements::parse(const Piece& piece) {
  batch.clear();
  [](auto&... arrays) { (arrays.clear(), ...); }(points, uvs, normals, uv_corners, normal_corners, switches,
                                                 polypaint_lines);
  vertex_indices = uv_indices = normal_indices = {};
  triangles = 0;
  first_unknown.reset();

  for (Scanner line(piece.bytes, piece.offset); line.next_line<true>();) {
    const std::string_view keyword = line.word();
    if (is_word(keyword, "v")) {
      parse_vertex(line);
    } else if (is_word(keyword, "f")) {
      parse_face(line);
    } else if (is_word(keyword, "vn")) {
      normals.emplace_back(line.point());
    } else if (is_word(keyword, "vt")) {
      const double u = line.number();
      uvs.emplace_back(u, line.more() ? line.number() : 0);
    } else if (keyword.empty()) {
      parse_comment(line);
    } else {
      parse_rare(keyword, line);
    }
  }
}

void Statements::parse_vertex(Scanner& line) {
  batch.positions.push_back(line.point());
  // One more number is a weight, which only curves use; three or four are a colour.
  Vec3 level{0};
  for (int channel = 0; channel < 3; ++channel) {
    if (!line.more()) return;
    level[channel] = static_cast<float>(line.number());
  }
  batch.levels.resize(batch.positions.size() - 1, no_level);
  batch.levels.push_back(level);
}

void Statements::parse_face(Scanner& line) {
  Array<std::uint32_t>& corners = batch.faces.corners;
  const std::size_t first = corners.size();
  while (line.more()) {
    const std::size_t corner = corners.size();
    corners.push_back(vertex_indices.read(line, batch.positions.size()));
    // Some programs write 0 for a UV or a normal that is not there.
    const auto given = [&] {
      while (line.take('0')) continue;
      return line.peek() != '/' && !is_space(line.peek());
    };
    if (line.take('/') && given()) set_corner(uv_corners, corner, uv_indices.read(line, uvs.size()));
    if (line.take('/') && given()) set_corner(normal_corners, corner, normal_indices.read(line, normals.size()));
  }
  const std::size_t size = corners.size() - first;
  if (batch.close_face(size)) {
    triangles += size - 2;
  } else {
    uv_corners.resize(std::min(uv_corners.size(), first));
    normal_corners.resize(std::min(normal_corners.size(), first));
  }
}

std::uint32_t Statements::read_bare_corner(Scanner& line) {
  const std::uint32_t vertex = vertex_indices.read(line, batch.positions.size());
  if (line.peek() == '/') line.word();
  return vertex;
}

void Statements::parse_comment(Scanner& line) {
  constexpr std::string_view tag = "#MRGB";
  const std::string_view comment = line.rest();
  if (comment.size() > tag.size() && comment.starts_with(tag) && is_space(comment[tag.size()]))
    polypaint_lines.push_back({trimmed(comment.substr(tag.size())), batch.positions.size(), line.offset()});
}

void Statements::parse_rare(std::string_view keyword, Scanner& line) {
  using enum Switch::Kind;
  for (const auto& [word, kind] : {std::pair{"o", object}, {"g", group}, {"usemtl", material}, {"mtllib", library}}) {
    if (is_word(keyword, word)) return switches.push_back({kind, line.rest(), tally()});
  }
  if (is_word(keyword, "p")) {
    while (line.more()) points.push_back(read_bare_corner(line));
  } else if (is_word(keyword, "l")) {
    for (std::optional<std::uint32_t> previous; line.more();) {
      const std::uint32_t vertex = read_bare_corner(line);
      if (previous) batch.lines.insert(batch.lines.end(), {*previous, vertex});
      previous = vertex;
    }
  } else if (!first_unknown && !is_harmless(keyword)) {
    first_unknown = {.cause = quote(keyword) + " is not read; lines like it were left out",
                     .text_offset = line.offset()};
  }
}

}  // namespace diorama::formats::obj
