#include "geometry/regions.hpp"

#include <algorithm>
#include <tuple>

#include "geometry/containment.hpp"
#include "geometry/polygons.hpp"

// Each loop sends a ray leftwards from its leftmost point. What the ray crosses says which loops hold it, and for a
// hole the ray is also the bridge that joins it to its solid. Level rays never cross one another.

namespace diorama {
namespace {

struct Ring : PlaneLoop {
  double area = 0;  ///< Positive if it ran counter-clockwise.
  Box box{};
  Ring* solid = nullptr;  ///< Itself, unless it is a hole.

  explicit Ring(PlaneLoop loop) : PlaneLoop(std::move(loop)) {
    std::ranges::rotate(points, std::ranges::min_element(points, {}, [](Vec2 point) { return point.x; }));
    for (std::size_t i = 0; i < points.size(); ++i) {
      const glm::dvec2 a = glm::dvec2(points[i]) - glm::dvec2(start()), b = glm::dvec2(after(i)) - glm::dvec2(start());
      area += (a.x * b.y - a.y * b.x) / 2;
      box.add(Vec3(points[i], 0));
    }
  }

  Vec2 start() const { return points[0]; }
  Vec2 after(std::size_t i) const { return points[i + 1 < points.size() ? i + 1 : 0]; }
  bool is_hole() const { return solid != this; }
  bool has_same_winding(const Ring& other) const { return consistent && other.consistent && area * other.area > 0; }
};

struct Crossing {
  Ring* ray;
  Ring* ring;
  std::size_t edge;
  Vec2 point;
};

/// The leftward rays from the starts of some rings, sorted by y.
class RingRays {
 public:
  /// Casts one ray from `rings[i]` for each i in `indices`.
  void assign(std::span<const Ring> rings, std::span<const std::uint32_t> indices) {
    rays_.clear();
    for (std::uint32_t i = 0; i < indices.size(); ++i) rays_.push_back({rings[indices[i]].start(), i});
    std::ranges::sort(rays_, {}, get_y);
  }

  /// Calls `visit(i, edge, point)` wherever the ray of `indices[i]` crosses `ring`.
  template <class Visit>
  void for_each_crossing(const Ring& ring, const Visit& visit) const {
    for (std::size_t edge = 0; edge < ring.points.size(); ++edge) {
      const glm::dvec2 a = ring.points[edge], b = ring.after(edge);
      auto ray = std::ranges::lower_bound(rays_, std::min(a.y, b.y), {}, get_y);
      for (; ray != rays_.end() && ray->origin.y < std::max(a.y, b.y); ++ray) {
        const double x = a.x + (b.x - a.x) * ((ray->origin.y - a.y) / (b.y - a.y));
        if (x <= ray->origin.x) visit(ray->index, edge, Vec2{x, ray->origin.y});
      }
    }
  }

 private:
  struct Ray {
    Vec2 origin;
    std::uint32_t index;
  };

  static double get_y(const Ray& ray) { return ray.origin.y; }

  std::vector<Ray> rays_;
};

/// For each ring that could be a hole, the indices of the rings that enclose it, largest first. To keep deep nesting
/// linear, the list has only the innermost rings, and the innermost of the ring's own shell.
std::vector<std::vector<std::uint32_t>> find_enclosing_rings(std::span<const Ring> rings) {
  constexpr std::size_t max_depth = 16;
  std::vector<Extent> boxes;
  std::vector<std::uint32_t> candidates;
  for (std::uint32_t i = 0; i < rings.size(); ++i) {
    boxes.push_back({rings[i].box.min, rings[i].box.max});
    if (!candidates.empty() || (i > 0 && !rings[i].has_same_winding(rings[0]))) candidates.push_back(i);
  }
  RingRays rays;
  const ContainmentTest test = [&](std::uint32_t container, auto items, auto is_inside) {
    rays.assign(rings, items);
    rays.for_each_crossing(rings[container], [&](std::uint32_t i, std::size_t, Vec2) { is_inside[i] ^= 1; });
  };
  auto enclosing = find_containers(boxes, candidates, max_depth, test);

  // With the shell id as z, a box contains only boxes of the same shell.
  std::erase_if(candidates, [&](std::uint32_t i) { return enclosing[i].size() < max_depth; });
  for (std::size_t i = 0; i < rings.size(); ++i) boxes[i].min.z = boxes[i].max.z = rings[i].shell;
  const auto in_same_shell = find_containers(boxes, candidates, max_depth, test);
  for (std::size_t i = 0; i < rings.size(); ++i) {
    for (const std::uint32_t container : in_same_shell[i]) {
      if (container < enclosing[i].back()) enclosing[i].push_back(container);
    }
    std::ranges::reverse(enclosing[i]);
  }
  return enclosing;
}

/// Finds the solid of each ring. Larger rings must come first.
void nest_rings(std::span<Ring> rings) {
  const auto enclosing = find_enclosing_rings(rings);
  std::vector<Ring*> material;  // The solids that hold a ring, but not in a hole.
  for (Ring& ring : rings) {
    material.clear();
    for (const std::uint32_t index : enclosing[&ring - rings.data()]) {
      Ring& holder = rings[index];
      if (holder.is_hole()) std::erase(material, holder.solid);
      if (!holder.is_hole()) material.push_back(&holder);
    }
    ring.solid = &ring;
    for (Ring* solid : material) {
      if (solid->has_same_winding(ring)) continue;
      // The smallest of its own shell, or else the smallest.
      if (!ring.is_hole() || solid->shell == ring.shell || ring.solid->shell != ring.shell) ring.solid = solid;
    }
    // Material lies to the left of every edge.
    if (ring.is_hole() == (ring.area > 0)) std::reverse(ring.points.begin() + 1, ring.points.end());
  }
}

/// Where the ray of each hole first meets its solid or another hole in that, in the order of rings and along each.
std::vector<Crossing> find_bridges(std::span<Ring> rings) {
  std::vector<std::vector<std::uint32_t>> holes_by_solid(rings.size());
  for (std::uint32_t i = 0; i < rings.size(); ++i) {
    if (rings[i].is_hole()) holes_by_solid[rings[i].solid - rings.data()].push_back(i);
  }
  std::vector<Crossing> bridges(rings.size(), {nullptr, nullptr, 0, Vec2{-INFINITY}});
  RingRays rays;
  for (std::size_t solid = 0; solid < rings.size(); ++solid) {
    const std::vector<std::uint32_t>& holes = holes_by_solid[solid];
    if (holes.empty()) continue;
    rays.assign(rings, holes);
    const auto update_bridges = [&](Ring& ring) {
      rays.for_each_crossing(ring, [&](std::uint32_t i, std::size_t edge, Vec2 point) {
        Ring& hole = rings[holes[i]];
        if (ring.after(edge).y > ring.points[edge].y || (ring.is_hole() && ring.start().x >= hole.start().x)) return;
        if (Crossing& nearest = bridges[holes[i]]; point.x > nearest.point.x) nearest = {&hole, &ring, edge, point};
      });
    };
    update_bridges(rings[solid]);
    for (const std::uint32_t hole : holes) update_bridges(rings[hole]);
  }
  std::erase_if(bridges, [](const Crossing& bridge) { return bridge.ray == nullptr; });
  std::ranges::sort(bridges, {}, [](const Crossing& c) { return std::tuple(c.ring, c.edge, -c.point.y); });
  return bridges;
}

/// Adds one path round a solid, which turns off along each bridge to go round that hole and come back.
void trace_outline(Ring& solid, std::span<const Crossing> bridges, std::vector<Vec3>& path) {
  struct Lap {
    const Ring* ring;
    std::span<const Crossing> bridges;  ///< Those still ahead.
    Vec2 entrance;
    std::size_t next = 0;
  };
  const auto lap_of = [&](Ring* ring, Vec2 entrance) {
    return Lap{ring, std::ranges::equal_range(bridges, ring, {}, &Crossing::ring), entrance};
  };
  const auto pass = [&, first = path.size()](Vec2 point) {
    if (path.size() == first || Vec2(path.back()) != point) path.emplace_back(point, 0);
  };
  for (std::vector laps{lap_of(&solid, {})}; !laps.empty();) {
    Lap& lap = laps.back();
    if (!lap.bridges.empty() && lap.bridges[0].edge < lap.next) {
      const Crossing& bridge = lap.bridges[0];
      lap.bridges = lap.bridges.subspan(1);
      pass(bridge.point);
      laps.push_back(lap_of(bridge.ray, bridge.point));
    } else if (lap.next < lap.ring->points.size()) {
      pass(lap.ring->points[lap.next++]);
    } else {
      if (lap.ring != &solid) std::ranges::for_each(std::array{lap.ring->start(), lap.entrance}, pass);
      laps.pop_back();
    }
  }
}

}  // namespace

std::vector<Vec2> fill_loops(std::vector<PlaneLoop> loops) {
  std::vector<Ring> rings;
  rings.reserve(loops.size());
  for (PlaneLoop& loop : loops) rings.emplace_back(std::move(loop));
  std::erase_if(rings, [](const Ring& ring) { return !(std::abs(ring.area) > 0); });
  std::ranges::sort(rings, {}, [](const Ring& ring) { return -std::abs(ring.area); });
  nest_rings(rings);
  const std::vector<Crossing> bridges = find_bridges(rings);

  std::vector<Vec3> path;
  Faces faces;
  for (Ring& ring : rings) {
    if (ring.is_hole()) continue;
    const std::size_t first = path.size();
    trace_outline(ring, bridges, path);
    for (std::size_t i = first; i < path.size(); ++i) faces.corners.push_back(static_cast<std::uint32_t>(i));
    faces.close(path.size() - first);
  }
  std::vector<Vec2> corners;
  for (const std::uint32_t index : triangulate(std::move(faces), path)) corners.emplace_back(path[index]);
  return corners;
}

}  // namespace diorama
