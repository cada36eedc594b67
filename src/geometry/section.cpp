#include <algorithm>
#include <diorama/geometry/section.hpp>

#include "geometry/height_order.hpp"
#include "geometry/instancing.hpp"
#include "geometry/leaks.hpp"
#include "geometry/regions.hpp"

namespace diorama {
namespace {

/// Coordinates on a plane, at a slant that no model's edges line up with. Counter-clockwise faces along the normal.
class Chart {
 public:
  Chart(const glm::dvec3& normal, double offset, const glm::dvec3& middle)
      : origin_(middle + normal * ((offset - glm::dot(middle, normal)) / glm::dot(normal, normal))) {
    const glm::dvec3 slant{0.3183099, 0.8414710, 0.5772157};
    const bool too_steep = std::abs(glm::dot(glm::normalize(normal), slant)) > 0.95;
    u_ = glm::normalize(glm::cross(normal, too_steep ? glm::dvec3{1, 0, 0} : slant));
    v_ = glm::normalize(glm::cross(normal, u_));
  }

  Vec2 flat(const glm::dvec3& point) const { return {glm::dot(point - origin_, u_), glm::dot(point - origin_, v_)}; }
  Vec3 in_world(glm::dvec2 point) const { return origin_ + u_ * point.x + v_ * point.y; }

 private:
  glm::dvec3 origin_, u_, v_;
};

}  // namespace

/// A welded surface that can be cut.
struct SliceSurface {
  Soup soup;
  std::vector<bool> leaky = find_leaky_shells(soup);

  /// Where the plane at `height` enters and leaves a triangle, given the `heights` of all vertices. Both triangles of
  /// an edge compute bitwise equal points.
  std::optional<std::array<glm::dvec3, 2>> intersect_triangle(std::uint32_t triangle, std::span<const double> heights,
                                                              double height) const {
    const std::span<const std::uint32_t> vertices = std::span(soup.corners).subspan(3 * triangle, 3);
    const auto is_above = [&](int corner) { return static_cast<unsigned>(heights[vertices[corner]] > height); };
    const unsigned above = is_above(0) | is_above(1) << 1 | is_above(2) << 2;
    if (above == 0 || above == 7) return std::nullopt;
    const auto between = [&](std::array<int, 2> corners) {
      const std::uint32_t low = vertices[corners[0]], high = vertices[corners[1]];
      const double share = (height - heights[low]) / (heights[high] - heights[low]);
      return soup.positions[low] + (soup.positions[high] - soup.positions[low]) * share;
    };
    // The lower and the higher corner of the side that falls, by which corners are above.
    static constexpr std::array<std::array<int, 2>, 7> falling{{{}, {1, 0}, {2, 1}, {2, 1}, {0, 2}, {1, 0}, {0, 2}}};
    const auto [high, low] = falling[7 - above];  // Upside down, the side that rises falls.
    return std::array{between(falling[above]), between({low, high})};
  }

  /// Appends the segment between two world points, unless it is degenerate or the shell of `triangle` is open.
  /// `first_shell` makes shell ids unique among surfaces.
  void append_segment(std::uint32_t triangle, const std::array<glm::dvec3, 2>& ends, const Chart& chart,
                      std::uint32_t first_shell, std::vector<PlaneSegment>& segments) {
    const std::uint32_t shell = soup.shells.shell_of(triangle);
    const PlaneSegment segment{chart.flat(ends[0]), chart.flat(ends[1]), first_shell + shell};
    if (segment.from != segment.to && is_finite(Vec3(segment.from + segment.to, 0)) && !leaky[shell])
      segments.push_back(segment);
  }

  std::uint32_t get_triangle_count() const { return static_cast<std::uint32_t>(soup.corners.size() / 3); }
};

/// A surface in local space that is cut once for each of its transforms.
struct InstancedSliceSurface : SliceSurface {
  std::vector<glm::dmat4> transforms{};

  void append_instance_segments(const glm::dmat4& transform, const Plane& plane, const Chart& chart,
                                std::uint32_t first_shell, std::vector<PlaneSegment>& segments) {
    const glm::dvec4 local_plane = glm::dvec4(plane.normal, -plane.offset) * transform;
    const glm::dvec3 normal(local_plane);
    const double center_height = glm::dot(normal, soup.bounds.min + soup.bounds.max) / 2 + local_plane.w;
    constexpr double radius_factor = 0.501;  // Includes a margin for rounding.
    if (!(std::abs(center_height) <= glm::dot(glm::abs(normal), soup.bounds.size()) * radius_factor)) return;

    Array<double> heights(soup.positions.size());
    std::ranges::transform(soup.positions, heights.begin(), [&](const glm::dvec3& p) { return glm::dot(normal, p); });
    const int start = glm::determinant(glm::dmat3(transform)) < 0 ? 1 : 0;  // A reflection reverses each segment.
    for (std::uint32_t triangle = 0; triangle < get_triangle_count(); ++triangle) {
      const auto ends = intersect_triangle(triangle, heights, -local_plane.w);
      if (!ends) continue;
      append_segment(triangle, {to_world(transform, (*ends)[start]), to_world(transform, (*ends)[1 - start])}, chart,
                     first_shell, segments);
    }
  }
};

struct Slicer::State {
  SliceSurface joined;
  HeightOrder order{};  ///< Of `joined`.
  std::vector<InstancedSliceSurface> instanced{};
  Extent bounds = joined.soup.bounds;  ///< Approximate: it only centres the plane's coordinates.

  /// The triangles on a plane lie far apart in memory. Asked for all at once, their cache misses overlap.
  /// GCC drops a call that does nothing but prefetch, unless it is inlined.
  [[gnu::always_inline]] void prefetch(std::span<const std::uint32_t> triangles) const {
    for (const std::uint32_t triangle : triangles) {
      for (const std::uint32_t vertex : std::span(joined.soup.corners).subspan(3 * triangle, 3)) {
        __builtin_prefetch(&order.heights[vertex]);
        __builtin_prefetch(&joined.soup.positions[vertex].y);
      }
    }
  }

  std::vector<PlaneSegment> intersect_joined_surface(const Plane& plane, const Chart& chart) {
    if (joined.soup.corners.empty()) return {};
    if (order.direction != glm::dvec3(plane.normal)) order = HeightOrder(joined.soup, plane.normal);
    const Array<std::uint32_t> near = order.near(plane.offset);
    prefetch(near);
    std::vector<PlaneSegment> segments;
    segments.reserve(near.size());
    for (const std::uint32_t triangle : near) {
      if (const auto ends = joined.intersect_triangle(triangle, order.heights, plane.offset))
        joined.append_segment(triangle, *ends, chart, 0, segments);
    }
    return segments;
  }
};

Slicer::Slicer(std::span<const PlacedMesh> meshes) {
  PlacementPartition partition = partition_placements(meshes);
  std::size_t triangle_count = count_triangles(partition.joined);
  for (const InstanceGroup& group : partition.groups) triangle_count += count_triangles(group.get_local_meshes());
  if (meshes.size() > 1 && triangle_count > max_joined_triangles) partition = {};

  state_ = std::make_unique<State>(State{{Soup(partition.joined)}});
  for (const InstanceGroup& group : partition.groups) {
    InstancedSliceSurface surface{{Soup(group.get_local_meshes())}};
    for (const glm::dmat4* transform : group.transforms) {
      surface.transforms.push_back(*transform);
      state_->bounds.add(to_world(*transform, (surface.soup.bounds.min + surface.soup.bounds.max) / 2.0));
    }
    state_->instanced.push_back(std::move(surface));
  }
}

Slicer::~Slicer() = default;
Slicer::Slicer(Slicer&& other) noexcept = default;
Slicer& Slicer::operator=(Slicer&& other) noexcept = default;

Mesh Slicer::caps(const Plane& plane) {
  if (state_->bounds.empty() || !is_finite(plane.normal) || plane.normal == Vec3{0}) return {};
  const Chart chart(plane.normal, plane.offset, (state_->bounds.min + state_->bounds.max) / 2.0);
  std::vector<PlaneSegment> segments = state_->intersect_joined_surface(plane, chart);
  std::uint32_t first_shell = state_->joined.get_triangle_count();
  for (InstancedSliceSurface& surface : state_->instanced) {
    for (const glm::dmat4& transform : surface.transforms) {
      surface.append_instance_segments(transform, plane, chart, first_shell, segments);
      first_shell += surface.get_triangle_count();
    }
  }

  const std::vector<Vec2> corners = fill_loops(join_loops(std::move(segments)));
  MeshData data{.positions = Array<Vec3>(corners.size())};
  std::ranges::transform(corners, data.positions.begin(), [&](Vec2 corner) { return chart.in_world(corner); });
  return Mesh::create(std::move(data)).value_or(Mesh{});
}

}  // namespace diorama
