#include <map>
#include <set>

#include "formats/assembly/cloud.hpp"
#include "formats/assembly/part_names.hpp"
#include "formats/assembly/vertices.hpp"
#include "formats/obj/materials.hpp"
#include "formats/obj/statements.hpp"
#include "formats/readers.hpp"

namespace diorama::formats {
namespace obj {
namespace {

/// Primitives that follow one another with one name and one material.
struct Run {
  std::string_view name, material;
  Tally begin{}, end{};
};

/// UVs or normals, which a file lists apart from its vertices.
template <class T>
struct CornerList {
  std::string_view things;
  Array<T> values{};
  Array<std::uint32_t> corners{};
  Indices::Extreme farthest{};

  void append(const Array<T>& new_values, Array<std::uint32_t>& new_corners, const Indices& indices,
              std::size_t first_corner, std::size_t remaining) {
    indices.resolve(new_corners, values.size(), things);
    if (indices.forward.reach > farthest.reach) farthest = indices.forward;
    formats::append(values, new_values, remaining);
    if (new_corners.empty()) return;
    corners.resize(first_corner, no_index);
    formats::append(corners, new_corners, remaining);
  }

  /// The shape is whole without these, so a bad index costs only them.
  void check(Reading& reading, std::size_t corner_count) {
    if (std::cmp_greater(farthest.reach, values.size())) {
      reading.warn_at(farthest.offset, "index {} is past the last of the {} {}, so they were left out", farthest.index,
                      values.size(), things);
      corners.clear();
    }
    if (!corners.empty()) corners.resize(corner_count, no_index);
  }

  bool alike(std::uint32_t a, std::uint32_t b) const { return corners.empty() || corners[a] == corners[b]; }

  Array<T> take_for_vertices(const Array<std::uint32_t>& corner_of) {
    return gather(std::exchange(values, {}), gather(std::exchange(corners, {}), corner_of, no_index));
  }
};

class File {
 public:
  explicit File(Reading& reading) : reading_(reading), materials_(reading), polypaint_(reading), part_names_(reading) {}

  void merge(const Piece& piece, Statements& statements) {
    Batch& batch = statements.batch;
    for (auto* indices : {&batch.faces.corners, &batch.lines, &statements.points}) {
      statements.vertex_indices.resolve(*indices, draft_.vertex_count(), "vertices");
    }
    if (statements.vertex_indices.forward.reach > farthest_.reach) farthest_ = statements.vertex_indices.forward;
    const std::size_t first = draft_.faces.corners.size();
    uvs_.append(statements.uvs, statements.uv_corners, statements.uv_indices, first, piece.remaining);
    normals_.append(statements.normals, statements.normal_corners, statements.normal_indices, first, piece.remaining);
    for (const PolypaintLine& line : statements.polypaint_lines) polypaint_.add_line(line, draft_.vertex_count());
    draft_.append(batch, piece.remaining);
    append(points_, statements.points, piece.remaining);
    if (!first_unknown_) first_unknown_ = statements.first_unknown;

    const Tally earlier = runs_.back().end;
    const auto run_until = [&](const Tally& tally) {
      for (std::size_t i = 0; i < tally.size(); ++i) runs_.back().end[i] = earlier[i] + tally[i];
    };
    for (const Switch& change : statements.switches) {
      run_until(change.tally);
      apply(change);
    }
    run_until(statements.tally());
  }

  void finish() {
    if (std::cmp_greater(farthest_.reach, draft_.vertex_count())) {
      throw_parse_error_at(farthest_.offset, "index {} is past the last of the {} vertices", farthest_.index,
                           draft_.vertex_count());
    }
    if (first_unknown_) reading_.warn("{}", reading_.source.explain(*first_unknown_));
    adopt_coordinates(reading_, draft_.coordinates);
    if (draft_.levels.empty()) draft_.colors = polypaint_.make_vertex_colors(draft_.vertex_count());
    has_polypaint_ = !draft_.colors.empty();
    MeshData pool = draft_.take_vertices(reading_);
    if (runs_.back().end == Tally{}) return add_cloud(reading_, std::move(pool));

    const auto parts = group_runs();
    if (!materials_.any_texture()) uvs_ = {uvs_.things};
    uvs_.check(reading_, draft_.faces.corners.size());
    normals_.check(reading_, draft_.faces.corners.size());
    if (!uvs_.corners.empty() || !normals_.corners.empty()) {
      const auto corner_of = split_vertices(pool, draft_.faces.corners, [&](std::uint32_t a, std::uint32_t b) {
        return uvs_.alike(a, b) && normals_.alike(a, b);
      });
      pool.uvs = uvs_.take_for_vertices(corner_of);
      pool.normals = normals_.take_for_vertices(corner_of);
    }
    pool.indices = triangulate(std::move(draft_.faces), pool.positions);
    if (parts.size() == 1 && points_.empty() && draft_.lines.empty()) return add_part(*parts[0][0], std::move(pool));
    add_parts(parts, pool);
  }

 private:
  using Part = std::vector<const Run*>;

  void apply(const Switch& change) {
    if (change.kind == Switch::Kind::library) return materials_.read_libraries(change.name);
    Run next_run = runs_.back();
    if (change.kind == Switch::Kind::material) {
      next_run.material = *material_names_.emplace(change.name).first;
    } else {
      next_run.name = part_names_.intern(change.name);
    }
    Run& last_run = runs_.back();
    if (next_run.name == last_run.name && next_run.material == last_run.material) return;
    if (last_run.begin == last_run.end) {
      last_run = next_run;
    } else {
      next_run.begin = next_run.end;
      runs_.push_back(next_run);
    }
  }

  /// The runs of each part, with parts in the order of the file. Also loads their materials.
  std::vector<Part> group_runs() {
    std::vector<Part> parts;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> part_of;
    for (const Run& run : runs_) {
      if (run.begin == run.end) continue;
      const auto [entry, is_new] = part_of.try_emplace({run.name, run.material}, parts.size());
      if (is_new) {
        parts.emplace_back();
        materials_.look(run.material);
      }
      parts[entry->second].push_back(&run);
    }
    return parts;
  }

  void add_parts(const std::vector<Part>& parts, const MeshData& pool) {
    PartCutter cutter(pool);
    const std::array<const Array<std::uint32_t>*, 3> lists{&points_, &draft_.lines, &pool.indices};
    for (const Part& part : parts) {
      for (std::size_t kind = 0; kind < lists.size(); ++kind) {
        const std::uint32_t* const all = lists[kind]->data();
        const std::size_t size = kind + 1;
        Array<std::uint32_t> indices;
        for (const Run* run : part)
          indices.insert(indices.end(), all + size * run->begin[kind], all + size * run->end[kind]);
        if (!indices.empty()) add_part(*part[0], cutter.cut(static_cast<Primitive>(size), std::move(indices)));
      }
    }
  }

  void add_part(const Run& run, MeshData mesh) {
    Surface look = materials_.look(run.material);
    if (mesh.uvs.empty()) look.map = look.emissive_map = {};
    // ZBrush bakes its texture from the polypaint, and writes both.
    if (has_polypaint_ && materials_.has_color_map(run.material) && look.map.texture) mesh.colors = {};
    // Programs that write vertex colours give the mesh a stock grey material too.
    if (!mesh.colors.empty()) look.color.reset();
    reading_.add_node(
        {.name = std::string(run.name), .mesh = reading_.make_mesh(std::move(mesh)), .look = std::move(look)});
  }

  Reading& reading_;
  Materials materials_;
  Polypaint polypaint_;
  bool has_polypaint_ = false;
  PartNames part_names_;
  Draft draft_;
  Array<std::uint32_t> points_;
  Indices::Extreme farthest_;
  CornerList<Vec2> uvs_{"UVs"};
  CornerList<Vec3> normals_{"normals"};
  std::set<std::string> material_names_;
  std::vector<Run> runs_{1};
  std::optional<ParseError> first_unknown_;
};

}  // namespace
}  // namespace obj

void read_obj(Reading& reading) {
  obj::File file(reading);
  read_pieces<obj::Statements>(
      reading.source, cut_lines(reading.source, reading.source.text_start()),
      [](const Piece& piece, obj::Statements& statements) { statements.parse(piece); },
      [&](const Piece& piece, obj::Statements& statements) { file.merge(piece, statements); });
  file.finish();
}

}  // namespace diorama::formats
