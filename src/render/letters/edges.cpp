// The Wireframe look.

#include "geometry/mesh_cache.hpp"
#include "render/letters/looks.hpp"
#include "render/letters/page.hpp"

namespace diorama {
namespace {

char32_t line_glyph(Vec2 run) {
  constexpr float shallow = 0.4142F;  // Half way from level to a cell's diagonal.
  if (std::abs(run.y) <= shallow * std::abs(run.x)) return U'-';
  if (std::abs(run.x) <= shallow * std::abs(run.y)) return U'|';
  return run.x * run.y < 0 ? U'/' : U'\\';
}

/// The shares of the way from `a` to `b`, in homogeneous cells, between which a line is in view. None if it never is.
/// `heights` are those of its ends above the section.
std::optional<Vec2> part_in_view(Vec4 a, Vec4 b, Vec2 heights, Size size) {
  Vec2 shares{0, 1};
  const auto keep = [&](float from, float to) {
    if (!(from >= 0 || to >= 0)) shares[1] = 0;
    if (from < 0) shares[0] = std::max(shares[0], from / (from - to));
    if (to < 0) shares[1] = std::min(shares[1], from / (from - to));
  };
  keep(-heights[0], -heights[1]);
  for (const Vec4 plane : {Vec4{1, 0, 0, 1}, Vec4{0, 1, 0, 1}, Vec4(-1, 0, 0, size.width), Vec4(0, -1, 0, size.height),
                           Vec4{0, 0, 1, 0}, Vec4{0, 0, -1, 1}}) {
    keep(glm::dot(plane, a), glm::dot(plane, b));
  }
  return shares[0] < shares[1] ? std::optional(shares) : std::nullopt;
}

struct Stroke {
  const Draw& draw;
  const Wireframe& look;
  std::array<Vec3, 2> ends;  ///< In view space.
  Vec2 heights;
  float light;
  bool on_far_side;
};

class EdgePainter {
 public:
  EdgePainter(const Page& page, Probes& scratch) : page_(page), scratch_(scratch) {}

  void paint(const Draw& draw) {
    const NodeData& node = *draw.part->node->data;
    const std::span<const FaceEdge> edges = MeshCache::face_edges(node.mesh);
    const auto end_of = [&](const FaceEdge& edge, int which) {
      return transform_point(draw.view_from_mesh, draw.part->positions[edge.ends[which]]);
    };
    const auto height_of = [&](const FaceEdge& edge, int which) {
      return glm::dot(draw.section.value_or(Vec4{0}), Vec4(draw.part->positions[edge.ends[which]], 1));
    };
    // An edge is lit as those of its faces that are seen.
    resize(scratch_, static_cast<int>(edges.size()));
    for (int i = 0; i < scratch_.count; ++i) {
      const Vec3 middle = (end_of(edges[i], 0) + end_of(edges[i], 1)) * 0.5F;
      Vec3 seen{0};
      for (const std::uint32_t triangle : edges[i].triangles) {
        if (triangle == FaceEdge::none) continue;
        const Vec3 normal = unit(outward_normal(draw, triangle));
        if (glm::dot(normal, to_eye(page_.list.view, middle)) > 0) seen += normal;
      }
      set_probe(scratch_, i, middle, seen);
    }
    measure_light(page_.list, scratch_);
    for (int i = 0; i < scratch_.count; ++i) {
      const FaceEdge& edge = edges[i];
      const Wireframe* const look = wireframe_of(node, edge);
      if (!look) continue;
      const bool seen = vector_at(scratch_.normal, i) != Vec3{0};
      paint({draw,
             *look,
             {end_of(edge, 0), end_of(edge, 1)},
             {height_of(edge, 0), height_of(edge, 1)},
             seen ? scratch_.light[i] : 1,
             !seen && edge.triangles[1] != FaceEdge::none});
    }
  }

 private:
  static const Wireframe* wireframe_of(const NodeData& node, const FaceEdge& edge) {
    if (edge.triangles[0] == FaceEdge::none) return std::get_if<Wireframe>(look_of(node.lettering, 0));
    for (const std::uint32_t triangle : edge.triangles) {
      if (triangle == FaceEdge::none) continue;
      const CharacterLook* const look = look_of(node.lettering, node.mesh.data().face_of(triangle));
      if (const auto* wireframe = std::get_if<Wireframe>(look)) return wireframe;
    }
    return nullptr;
  }

  /// Takes one step for each column or row, whichever there are more of.
  void paint(const Stroke& stroke) {
    const auto project = [&](Vec3 point) { return cells_from_view_ * Vec4(point, 1); };
    const auto shares =
        part_in_view(project(stroke.ends[0]), project(stroke.ends[1]), stroke.heights, page_.options.size);
    if (!shares) return;
    const Vec3 start = glm::mix(stroke.ends[0], stroke.ends[1], (*shares)[0]);
    const Vec3 end = glm::mix(stroke.ends[0], stroke.ends[1], (*shares)[1]);
    const Vec4 a = project(start), b = project(end);
    const Vec2 from = Vec2(a) / a.w, run = Vec2(b) / b.w - from;
    const int major = std::abs(run.y) > std::abs(run.x) ? 1 : 0;
    if (run[major] == 0 || !(glm::length(from) + glm::length(run) < 4 * Frame::max_side)) return;

    const auto cell_at = [](float place) { return static_cast<int>(std::floor(place + 0.5F + tie_margin)); };
    const char32_t glyph = line_glyph(run);
    const int last = cell_at(from[major] + std::max(run[major], 0.0F));
    for (int step = cell_at(from[major] + std::min(run[major], 0.0F)); step <= last; ++step) {
      const float share = std::clamp((static_cast<float>(step) - from[major]) / run[major], 0.0F, 1.0F);
      const Vec2 place = from + run * share;
      const Point cell{cell_at(place.x), cell_at(place.y)};
      if (contains(page_.options.size, cell))
        mark(stroke, cell, glyph, glm::mix(start, end, share * a.w / glm::mix(b.w, a.w, share)));
    }
  }

  /// Goes by the surface's plane, since at a slant its depth changes by much within one cell.
  bool is_behind(int probe, Vec3 point) const {
    if (probe == Spot::none) return false;
    const Vec3 offset = vector_at(page_.surfaces.position, probe) - point;
    return offset.z > 0 && glm::dot(offset, vector_at(page_.surfaces.normal, probe)) > page_.column_width(-point.z);
  }

  void mark(const Stroke& stroke, Point cell, char32_t glyph, Vec3 point) {
    Spot& spot = page_.spots[page_.index_of(cell)];
    if (spot.cover == Spot::none ? -point.z >= spot.depth : is_behind(spot.cover, point)) return;
    const bool hidden = stroke.on_far_side || is_behind(spot.front, point);
    if (hidden && stroke.look.back == Back::hide) return;
    const Color color = hidden ? stroke.look.back_color : stroke.look.gradient.at(with_ambient(stroke.light));
    page_.frame.set(cell, {glyph, color, page_.backdrop(cell), hidden ? 0 : stroke.light});
    spot = {-point.z, stroke.draw.part->node, spot.front};
  }

  const Page& page_;
  Probes& scratch_;
  Mat4 cells_from_view_ = page_.cells_from_view();
};

}  // namespace

void draw_edges(const Page& page, Probes& scratch) {
  EdgePainter painter(page, scratch);
  for (const Draw& draw : page.list.draws) {
    const auto is_wireframe = [](const FaceLook& each) { return std::holds_alternative<Wireframe>(each.look); };
    if (std::ranges::any_of(draw.part->node->data->lettering, is_wireframe)) painter.paint(draw);
  }
}

}  // namespace diorama
