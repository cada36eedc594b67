#include "geometry/cavities.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/containment.hpp"

namespace diorama {
namespace {

/// Rays run along z of this sheared space, so that they are not parallel to axis-aligned edges.
glm::dvec3 apply_ray_shear(const glm::dvec3& p) { return {p.x + 0.3183099 * p.z, p.y + 0.1414214 * p.z, p.z}; }

bool intersects_ray(const WorldTriangle& triangle, const glm::dvec3& origin) {
  const glm::dvec3 a = triangle[0] - origin;
  const glm::dvec3 b = triangle[1] - origin;
  const glm::dvec3 c = triangle[2] - origin;
  const glm::dvec3 weights{b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x};
  const glm::dvec3 facing = weights.x < 0 ? -weights : weights;
  return facing.x > 0 && facing.y > 0 && facing.z > 0 && glm::dot(facing, {a.z, b.z, c.z}) > 0;
}

/// Parallel rays in a uniform grid, so that a triangle is tested only against those near it.
class RayGrid {
 public:
  explicit RayGrid(std::vector<glm::dvec3> origins)
      : origins_(std::move(origins)),
        resolution_(static_cast<int>(std::sqrt(origins_.size()))),
        cells_(static_cast<std::size_t>(resolution_) * resolution_) {
    for (glm::dvec3& origin : origins_) bounds_.add(origin = apply_ray_shear(origin));
    for (std::uint32_t ray = 0; ray < origins_.size(); ++ray) {
      const glm::ivec2 cell = get_cell(origins_[ray]);
      cells_[cell.y * resolution_ + cell.x].push_back(ray);
    }
  }

  /// Toggles `parities[i]` if ray i intersects `triangle`.
  void toggle_intersections(WorldTriangle triangle, std::span<std::uint8_t> parities) const {
    Extent box;
    for (glm::dvec3& corner : triangle) box.add(corner = apply_ray_shear(corner));
    const glm::ivec2 low = get_cell(box.min);
    const glm::ivec2 high = get_cell(box.max);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        for (const std::uint32_t ray : cells_[y * resolution_ + x])
          parities[ray] ^= static_cast<std::uint8_t>(intersects_ray(triangle, origins_[ray]));
      }
    }
  }

 private:
  glm::ivec2 get_cell(const glm::dvec3& point) const {
    const glm::dvec3 scaled = (point - bounds_.min) / bounds_.size() * static_cast<double>(resolution_);
    const auto quantize = [&](double x) { return x > 0 ? static_cast<int>(std::min(x, resolution_ - 1.0)) : 0; };
    return {quantize(scaled.x), quantize(scaled.y)};
  }

  std::vector<glm::dvec3> origins_;
  int resolution_;
  std::vector<std::vector<std::uint32_t>> cells_;
  Extent bounds_;
};

double get_absolute_volume(const ClosedSurface& surface) { return std::abs(surface.signed_volume); }

bool has_same_winding(const ClosedSurface& a, const ClosedSurface& b) {
  return a.is_consistent && b.is_consistent && a.signed_volume * b.signed_volume >= 0;
}

double compute_cavity_volume(std::span<const ClosedSurface> surfaces,
                             const std::function<void(std::uint32_t, const TriangleVisitor&)>& visit_triangles) {
  std::vector<std::uint32_t> order(surfaces.size());
  std::ranges::iota(order, 0U);
  std::ranges::stable_sort(order, std::greater{}, [&](std::uint32_t i) { return get_absolute_volume(surfaces[i]); });
  std::vector<Extent> boxes;
  std::vector<std::uint32_t> candidates;
  for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
    boxes.push_back(surfaces[order[rank]].bounds);
    if (!has_same_winding(surfaces[order[rank]], surfaces[order[0]])) candidates.push_back(rank);
  }

  const auto containers =
      find_containers(boxes, candidates, 1, [&](std::uint32_t container, auto items, auto is_inside) {
        std::vector<glm::dvec3> origins;
        for (const std::uint32_t item : items) origins.push_back(surfaces[order[item]].anchor);
        const RayGrid rays(std::move(origins));
        visit_triangles(order[container],
                        [&](const WorldTriangle& triangle) { rays.toggle_intersections(triangle, is_inside); });
      });
  std::vector<bool> is_cavity(order.size());
  double volume = 0;
  for (const std::uint32_t rank : candidates) {
    is_cavity[rank] = !containers[rank].empty() && !is_cavity[containers[rank][0]];
    if (is_cavity[rank]) volume += get_absolute_volume(surfaces[order[rank]]);
  }
  return volume;
}

}  // namespace

glm::dvec3 get_anchor_point(const WorldTriangle& triangle) {
  // The weights are sums of powers of two, which limits rounding.
  const auto& [a, b, c] = triangle;
  return a + (b - a) * 0.28125 + (c - a) * 0.40625;
}

ClosedSurface combine_surfaces(std::span<const ClosedSurface> surfaces,
                               const std::function<void(std::uint32_t, const TriangleVisitor&)>& visit_triangles) {
  if (surfaces.empty()) return {};
  const ClosedSurface& largest = *std::ranges::max_element(surfaces, {}, get_absolute_volume);
  ClosedSurface combined = largest;
  double volume = 0;
  bool may_have_cavities = false;
  for (const ClosedSurface& surface : surfaces) {
    combined.bounds.add(surface.bounds);
    volume += get_absolute_volume(surface);
    may_have_cavities |= &surface != &largest && !has_same_winding(surface, largest);
  }
  // Sorting requires finite volumes.
  if (may_have_cavities && std::isfinite(volume)) volume -= 2 * compute_cavity_volume(surfaces, visit_triangles);
  combined.signed_volume = std::copysign(volume, largest.signed_volume);
  return combined;
}

}  // namespace diorama
