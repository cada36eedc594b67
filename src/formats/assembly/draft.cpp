#include "formats/assembly/draft.hpp"

#include "formats/assembly/cloud.hpp"
#include "formats/assembly/vertices.hpp"
#include "formats/input/pieces.hpp"
#include "formats/limits.hpp"

namespace diorama::formats {
namespace {

/// Appends the values of a batch whose items start at `first`, filling the gap if earlier batches had none.
template <class T>
void append_from(std::size_t first, Array<T>& array, const Array<T>& items, std::size_t remaining, T filler) {
  if (items.empty()) return;
  array.resize(first, filler);
  append(array, items, remaining);
}

template <class T>
void fill_to(std::size_t size, Array<T>& array, T filler) {
  if (!array.empty()) array.resize(size, filler);
}

Array<Color> colors_of(const Array<Vec3>& levels) {
  float brightest = 0;
  for (const Vec3& level : levels) brightest = std::max({brightest, level.r, level.g, level.b});
  // Floats that were computed can overshoot 1 a little.
  const float full = brightest < 2 ? 1 : brightest < 256 ? 255 : 65535;
  Array<Color> colors(levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i) {
    colors[i] = levels[i] == no_level ? plain_color : to_color(levels[i], full);
  }
  return colors;
}

/// Converts each run's `first_corner` to an offset in the indices that `triangulate(faces)` returns.
void convert_to_index_offsets(std::span<PartRun> runs, const Faces& faces) {
  auto polygon = faces.polygons.begin();
  std::size_t added_corners = 0;
  for (PartRun& run : runs) {
    for (; polygon != faces.polygons.end() && polygon->first < run.first_corner; ++polygon)
      added_corners += 2 * (std::size_t{polygon->size} - 3);
    run.first_corner += added_corners;
  }
}

}  // namespace

Color to_color(const Vec3& channels, float full, float alpha) {
  const auto byte = [](float part) {
    return static_cast<std::uint8_t>(std::lrint(part > 0 ? std::min(part, 1.0F) * 255 : 0));
  };
  return {byte(channels.r / full), byte(channels.g / full), byte(channels.b / full), byte(alpha)};
}

bool Details::close_odd_face(std::size_t size) {
  if (size < 3) {
    faces.corners.resize(faces.corners.size() - size);
    ++short_faces;
    return false;
  }
  check_limit(size, limits::face_corners, "corners in one face");
  faces.close(size);
  return true;
}

void Batch::clear() {
  [](auto&... arrays) { (arrays.clear(), ...); }(positions, normals, uvs, colors, levels, faces.corners, faces.polygons,
                                                 corner_colors, corner_uvs, lines, part_runs);
  short_faces = 0;
}

void Draft::append(const Batch& batch, std::size_t remaining, std::size_t first_vertex) {
  const std::size_t vertices = vertex_count();
  const std::size_t corners = faces.corners.size();
  check_limit(corners + batch.faces.corners.size(), limits::corners, "corners");
  coordinates.append(batch.positions, remaining);
  append_from(vertices, normals, batch.normals, remaining, Vec3{0});
  append_from(vertices, uvs, batch.uvs, remaining, Vec2{0});
  append_from(vertices, colors, batch.colors, remaining, plain_color);
  append_from(vertices, levels, batch.levels, remaining, no_level);
  append_from(corners, corner_colors, batch.corner_colors, remaining, unpainted);
  append_from(corners, corner_uvs, batch.corner_uvs, remaining, Vec2{0});
  formats::append(lines, batch.lines, remaining);
  std::ranges::transform(
      batch.faces.corners, extend(faces.corners, batch.faces.corners.size(), remaining).begin(),
      [base = static_cast<std::uint32_t>(first_vertex)](std::uint32_t corner) { return base + corner; });
  for (const auto [first, size] : batch.faces.polygons) {
    faces.polygons.push_back({static_cast<std::uint32_t>(corners + first), size});
  }
  for (const auto [first_corner, part_index] : batch.part_runs)
    part_runs.push_back({corners + first_corner, part_index});
  short_faces += batch.short_faces;
}

MeshData Draft::take_vertices(Reading& reading) {
  if (short_faces > 0) reading.warn("faces of fewer than three corners were left out: {}", short_faces);
  fill_to(vertex_count(), normals, Vec3{0});
  fill_to(vertex_count(), uvs, Vec2{0});
  fill_to(vertex_count(), colors, plain_color);
  fill_to(vertex_count(), levels, no_level);
  fill_to(faces.corners.size(), corner_colors, unpainted);
  fill_to(faces.corners.size(), corner_uvs, Vec2{0});
  MeshData mesh{.positions = std::move(coordinates.positions),
                .normals = std::move(normals),
                .uvs = std::move(uvs),
                .colors = levels.empty() ? std::move(colors) : colors_of(std::exchange(levels, {}))};
  if (corner_colors.empty() && corner_uvs.empty()) return mesh;

  const auto corner_of = split_vertices(mesh, faces.corners, [&](std::uint32_t a, std::uint32_t b) {
    return (corner_colors.empty() || corner_colors[a] == corner_colors[b]) &&
           (corner_uvs.empty() || corner_uvs[a] == corner_uvs[b]);
  });
  if (!corner_colors.empty()) mesh.colors = gather(corner_colors, corner_of, unpainted);
  if (!corner_uvs.empty()) mesh.uvs = gather(corner_uvs, corner_of);
  return mesh;
}

void adopt_coordinates(Reading& reading, const Coordinates& coordinates) {
  reading.model.origin = coordinates.origin.value_or(glm::dvec3{0});
  reading.model.written_extent = coordinates.extent;
}

void add_draft(Reading& reading, Draft draft, const Surface& look) {
  draft.part_runs.clear();
  add_draft_parts(reading, std::move(draft), std::array{DraftPart{.material = look}});
}

void add_draft_parts(Reading& reading, Draft draft, std::span<const DraftPart> parts) {
  adopt_coordinates(reading, draft.coordinates);
  MeshData mesh = draft.take_vertices(reading);
  if (draft.faces.corners.empty() && draft.lines.empty()) return add_cloud(reading, std::move(mesh));
  if (!draft.lines.empty()) {
    reading.add_node({.mesh = reading.make_mesh(PartCutter(mesh).cut(Primitive::lines, std::move(draft.lines)))});
  }
  if (draft.faces.corners.empty()) return;
  convert_to_index_offsets(draft.part_runs, draft.faces);
  mesh.indices = triangulate(std::move(draft.faces), mesh.positions);
  const auto add_part = [&](const DraftPart& part, MeshData data) {
    reading.add_node({.name = part.name, .mesh = reading.make_mesh(std::move(data)), .look = part.material});
  };
  if (parts.size() == 1) return add_part(parts[0], std::move(mesh));

  std::vector<Array<std::uint32_t>> part_indices(parts.size());
  draft.part_runs.push_back({mesh.indices.size(), 0});
  PartRun run{0, 0};
  for (const PartRun& next_run : draft.part_runs) {
    Array<std::uint32_t>& indices = part_indices[run.part_index];
    indices.insert(indices.end(), mesh.indices.data() + run.first_corner, mesh.indices.data() + next_run.first_corner);
    run = next_run;
  }
  mesh.indices = {};
  PartCutter cutter(mesh);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!part_indices[i].empty()) add_part(parts[i], cutter.cut(Primitive::triangles, std::move(part_indices[i])));
  }
}

}  // namespace diorama::formats
