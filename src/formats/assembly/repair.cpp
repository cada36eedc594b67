#include "formats/assembly/repair.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "base/parallel.hpp"
#include "formats/assembly/vertices.hpp"
#include "formats/input/parse_error.hpp"
#include "geometry/scans.hpp"

namespace diorama::formats {
namespace {

template <class T>
void zero_unless_finite(Array<T>& vectors) {
  if (all_finite(vectors)) return;
  for (T& vector : vectors) {
    if (!std::isfinite(glm::dot(vector, vector))) vector = T{0};
  }
}

bool has_direction(const Vec3& normal) {
  const float square = glm::dot(normal, normal);
  return square > 0 && std::isfinite(square);
}

/// Which vertices the indices use.
Array<std::uint8_t> mark_used(const MeshData& mesh) {
  const std::size_t count = mesh.positions.size();
  Array<std::uint8_t> used(count);
  std::uint8_t* const marks = std::fill_n(used.data(), count, 0) - count;
  std::atomic<bool> beyond = false;
  parallel_ranges(mesh.indices.size(), scan_grain, [&, marks, count](std::size_t begin, std::size_t end) {
    for (const std::uint32_t index : std::span(mesh.indices).subspan(begin, end - begin)) {
      if (index < count) {
        std::atomic_ref(marks[index]).store(1, std::memory_order_relaxed);
      } else {
        beyond = true;
      }
    }
  });
  if (beyond) throw_parse_error("index {} is out of range for {} vertices", std::ranges::max(mesh.indices), count);
  return used;
}

/// Closes up the vertices in place, which keeps their order.
void keep_vertices(MeshData& mesh, const Array<std::uint8_t>& keep) {
  for_each_attribute(mesh, [&](auto& attribute) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < attribute.size(); ++i) {
      if (keep[i]) attribute[kept++] = attribute[i];
    }
    attribute.resize(kept);
  });
  if (mesh.indices.empty()) return;
  Array<std::uint32_t> renumbered(keep.size());
  std::exclusive_scan(keep.begin(), keep.end(), renumbered.begin(), std::uint32_t{0});
  for (std::uint32_t& index : mesh.indices) index = renumbered[index];
}

void drop_broken_primitives(MeshData& mesh) {
  const auto size = static_cast<std::size_t>(mesh.primitive);
  Array<std::uint8_t> keep(mesh.positions.size(), 0);
  std::size_t kept = 0;
  for (std::size_t first = 0; first + size <= mesh.corner_count(); first += size) {
    bool whole = true;
    for (std::size_t i = first; i < first + size; ++i) whole &= is_finite(mesh.positions[mesh.vertex_at(i)]);
    for (std::size_t i = first; whole && i < first + size; ++i) {
      keep[mesh.vertex_at(i)] = 1;
      if (!mesh.indices.empty()) mesh.indices[kept++] = mesh.indices[i];
    }
  }
  mesh.indices.resize(kept);
  keep_vertices(mesh, keep);
}

}  // namespace

std::size_t repair(MeshData& mesh) {
  for_each_attribute(mesh, [&](const auto& attribute) {
    if (attribute.empty() || attribute.size() == mesh.positions.size()) return;
    throw_parse_error("an attribute has {} values for {} vertices", attribute.size(), mesh.positions.size());
  });
  const std::size_t before = mesh.primitive_count();
  if (!mesh.indices.empty()) {
    const auto used = mark_used(mesh);
    if (std::memchr(used.data(), 0, used.size()) != nullptr) keep_vertices(mesh, used);
  }
  if (!all_finite(mesh.positions)) drop_broken_primitives(mesh);

  zero_unless_finite(mesh.uvs);
  if (!std::ranges::all_of(mesh.normals, has_direction)) mesh.normals = {};
  for (MorphTarget& target : mesh.morph_targets) {
    if (mesh.normals.empty()) target.normals = {};
    zero_unless_finite(target.positions);
    zero_unless_finite(target.normals);
  }
  return before - mesh.primitive_count();
}

}  // namespace diorama::formats
