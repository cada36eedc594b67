#include "render/clip.hpp"

namespace diorama {
namespace {

/// One step of Sutherland and Hodgman's clipping. Keeps where `depth_of` is not negative, and returns the new count.
template <class Vertex, std::size_t Most, class DepthOf, class Between>
int keep_inside(std::span<const Vertex> from, std::array<Vertex, Most>& kept, const DepthOf& depth_of,
                const Between& between) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < from.size() && count + 2 <= Most; ++i) {
    const Vertex& own = from[i];
    const Vertex& next = from[i + 1 < from.size() ? i + 1 : 0];
    const double a = depth_of(own), b = depth_of(next);
    if (a >= 0) kept[count++] = own;
    if ((a >= 0) == (b >= 0) || (from.size() == 2 && i == 1)) continue;
    kept[count++] = a >= 0 ? between(own, next, a / (a - b)) : between(next, own, b / (b - a));
  }
  return static_cast<int>(count);
}

int snap(double coordinate) {
  return static_cast<int>(std::lrint(std::clamp<double>(coordinate, -2 * guard_band, 2 * guard_band)));
}

/// The near plane and the guard band. A point is inside where its product is not negative.
constexpr std::array<glm::dvec4, 5> limits_of_reach{
    {{0, 0, -1, 1}, {1, 0, 0, guard_band}, {-1, 0, 0, guard_band}, {0, 1, 0, guard_band}, {0, -1, 0, guard_band}}};

}  // namespace

Outline cut_at_section(const Outline& outline) {
  Outline kept;
  kept.count = keep_inside(
      std::span(outline.vertices).first(outline.count), kept.vertices,
      [](const ScreenVertex& vertex) { return -vertex.height; },
      [](const ScreenVertex& a, const ScreenVertex& b, double t) {
        return ScreenVertex{a.x + snap((b.x - a.x) * t), a.y + snap((b.y - a.y) * t),
                            static_cast<float>(a.nearness + (b.nearness - a.nearness) * t), 0};
      });
  return kept;
}

Clipper::Clipper(const Draw& draw, const Cluster& cluster, const ScreenVertex* snapped, const Rect& tile, int margin)
    : cluster_(cluster),
      corner_count_(draw.part->shape == Shape::triangles ? 3 : 2),
      corner_{tile.left * subsamples, tile.top * subsamples},
      middle_(glm::dvec2(tile.left + tile.right, tile.top + tile.bottom) * (subsamples / 2.0)),
      reach_(glm::dvec2(tile.width() + 2 * margin, tile.height() + 2 * margin) * (subsamples / 2.0)) {
  const glm::dmat4 screen_from_mesh = draw.screen_from_mesh;
  for (int i = 0; i < cluster.vertex_count; ++i) {
    const glm::dvec4 position(draw.part->positions[cluster.vertices[i]], 1);
    const glm::dvec4 place = screen_from_mesh * position;
    vertices_[i] = {place, draw.section ? glm::dot(glm::dvec4(*draw.section), position) : 0,
                    snapped[i].height == ScreenVertex::out_of_reach ? nullptr : &snapped[i]};
    const glm::dvec2 off = glm::dvec2(place) - middle_ * place.w, most = reach_ * place.w;
    sides_[i] = 0;
    for (const bool past :
         {off.x > most.x, -off.x > most.x, off.y > most.y, -off.y > most.y, place.z > place.w, vertices_[i].height > 0})
      sides_[i] = static_cast<std::uint8_t>(sides_[i] << 1 | static_cast<int>(past));
  }
}

/// Whether the tile lies wholly outside one edge. A long thin triangle reaches past every side of most that it misses.
bool Clipper::passes_by(const std::array<std::uint8_t, 3>& triangle) const {
  const auto corner = [&](int i) {
    const glm::dvec4& place = vertices_[triangle[i]].place;
    return glm::dvec3(glm::dvec2(place) - middle_ * place.w, place.w);
  };
  const glm::dvec3 a = corner(0), b = corner(1), c = corner(2);
  const std::array edges{glm::cross(b, c), glm::cross(c, a), glm::cross(a, b)};
  const double winding = std::copysign(1.0, glm::dot(edges[0], a));
  return std::ranges::any_of(edges, [&](const glm::dvec3& edge) {
    return edge.z * winding + glm::dot(glm::abs(glm::dvec2(edge)), reach_) < 0;
  });
}

Outline Clipper::clip(int primitive) const {
  const std::array corners{cluster_.corners[0][primitive], cluster_.corners[1][primitive],
                           cluster_.corners[corner_count_ - 1][primitive]};
  Outline outline;
  if ((sides_[corners[0]] & sides_[corners[1]] & sides_[corners[2]]) != 0) return outline;
  if (corner_count_ == 3 && passes_by(corners)) return outline;

  // Each plane adds a vertex at most, and so does the section later.
  std::array<std::array<Vertex, Outline::max_vertices - 2>, 2> buffers;
  for (int i = 0; i < corner_count_; ++i) buffers[0][i] = vertices_[corners[i]];
  std::span<const Vertex> polygon = std::span(buffers[0]).first(corner_count_);
  for (const glm::dvec4& plane : limits_of_reach) {
    const auto depth_of = [&](const Vertex& vertex) {
      const double product = glm::dot(plane, vertex.place);
      return vertex.snapped ? std::max(product, 0.0) : product;
    };
    if (std::ranges::all_of(polygon, [&](const Vertex& vertex) { return depth_of(vertex) >= 0; })) continue;
    auto& kept = buffers[polygon.data() == buffers[0].data() ? 1 : 0];
    polygon =
        std::span(kept).first(keep_inside(polygon, kept, depth_of, [](const Vertex& a, const Vertex& b, double t) {
          return Vertex{a.place + (b.place - a.place) * t, a.height + (b.height - a.height) * t, nullptr};
        }));
  }

  for (const auto& [place, height, snapped] : polygon) {
    const glm::dvec4 point = glm::dvec4(glm::dvec3(place), height) * (1 / place.w);
    if (!is_finite(Vec3(point))) return {};
    outline.vertices[outline.count++] = snapped
                                            ? *snapped
                                            : ScreenVertex{snap(point.x) - corner_.x, snap(point.y) - corner_.y,
                                                           static_cast<float>(point.z), static_cast<float>(point.w)};
  }
  return outline;
}

}  // namespace diorama
