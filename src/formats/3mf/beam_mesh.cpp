#include "formats/3mf/beam_mesh.hpp"

#include <algorithm>
#include <bit>
#include <numbers>

namespace diorama::formats::threemf {
namespace {

/// Appends surfaces of revolution to a mesh: a pole, one or more rings along the axis, and another pole.
class RevolutionBuilder {
 public:
  RevolutionBuilder(std::uint32_t segment_count, std::size_t solid_count) : segment_count_(segment_count) {
    for (std::uint32_t i = 0; i < segment_count; ++i) {
      const double angle = 2 * std::numbers::pi * i / segment_count;
      unit_circle_.emplace_back(std::cos(angle), std::sin(angle));
    }
    const std::size_t ring_vertex_count = solid_count * segment_count * (segment_count / 2);
    mesh_.positions.reserve(ring_vertex_count + 2 * solid_count);
    mesh_.colors.reserve(ring_vertex_count + 2 * solid_count);
    mesh_.indices.reserve(6 * ring_vertex_count);
  }

  /// Any cap but `butt` is drawn as a hemisphere. `twist` rotates the tessellation about the axis, in radians.
  void add_beam(const Beam& beam, const Vec3& start, const Vec3& end, float twist) {
    const auto count_cap_rings = [&](const BeamEnd& side) {
      return side.cap == CapMode::butt ? 1 : segment_count_ / 4;
    };
    const auto get_cap_height = [](const BeamEnd& side) { return side.cap == CapMode::butt ? 0 : side.radius; };
    set_axis(Vec3(glm::normalize(glm::dvec3(end) - glm::dvec3(start))), twist);
    begin_solid(start - axis_ * get_cap_height(beam[0]), beam[0].color);
    for (std::uint32_t i = count_cap_rings(beam[0]); i-- > 0;) add_ring(start, beam[0].radius, i, -1, beam[0].color);
    for (std::uint32_t i = 0; i < count_cap_rings(beam[1]); ++i) add_ring(end, beam[1].radius, i, 1, beam[1].color);
    end_solid(end + axis_ * get_cap_height(beam[1]), beam[1].color);
  }

  void add_ball(const Ball& ball, const Vec3& center) {
    set_axis(axis::z, 0);
    begin_solid(center - axis_ * ball.radius, ball.color);
    for (std::uint32_t i = segment_count_ / 4; i-- > 1;) add_ring(center, ball.radius, i, -1, ball.color);
    for (std::uint32_t i = 0; i < segment_count_ / 4; ++i) add_ring(center, ball.radius, i, 1, ball.color);
    end_solid(center + axis_ * ball.radius, ball.color);
  }

  MeshData take_mesh() { return std::move(mesh_); }

 private:
  void set_axis(const Vec3& direction, float twist) {
    axis_ = direction;
    const Vec3 normal = glm::normalize(glm::cross(axis_, std::abs(axis_.z) < 0.9F ? axis::z : axis::x));
    tangent_ = normal * std::cos(twist) + glm::cross(axis_, normal) * std::sin(twist);
    bitangent_ = glm::cross(axis_, tangent_);
  }

  void add_vertex(const Vec3& position, Color color) {
    mesh_.positions.push_back(position);
    mesh_.colors.push_back(color);
  }

  void begin_solid(const Vec3& pole, Color color) {
    first_pole_ = static_cast<std::uint32_t>(mesh_.positions.size());
    add_vertex(pole, color);
  }

  /// A parallel of the sphere at `center`, `latitude_index` segments from its equator toward `sign` times the axis.
  void add_ring(const Vec3& center, float radius, std::uint32_t latitude_index, float sign, Color color) {
    const Vec2 latitude = unit_circle_[latitude_index] * radius;
    for (const Vec2& longitude : unit_circle_) {
      add_vertex(
          center + axis_ * (sign * latitude.y) + (tangent_ * longitude.x + bitangent_ * longitude.y) * latitude.x,
          color);
    }
  }

  void end_solid(const Vec3& pole, Color color) {
    const auto last_pole = static_cast<std::uint32_t>(mesh_.positions.size());
    add_vertex(pole, color);
    const std::uint32_t first_ring = first_pole_ + 1;
    const std::uint32_t last_ring = last_pole - segment_count_;
    for (std::uint32_t i = 0; i < segment_count_; ++i) {
      const std::uint32_t next = (i + 1) % segment_count_;
      mesh_.indices.insert(mesh_.indices.end(), {first_pole_, first_ring + next, first_ring + i, last_pole,
                                                 last_ring + i, last_ring + next});
      for (std::uint32_t lower = first_ring; lower < last_ring; lower += segment_count_) {
        const std::uint32_t upper = lower + segment_count_;
        mesh_.indices.insert(mesh_.indices.end(),
                             {lower + i, lower + next, upper + next, lower + i, upper + next, upper + i});
      }
    }
  }

  std::uint32_t segment_count_;
  std::vector<Vec2> unit_circle_;
  Vec3 axis_{}, tangent_{}, bitangent_{};
  std::uint32_t first_pole_ = 0;
  MeshData mesh_;
};

/// Replaces each spherical cap by a ball where its inner half protrudes from the beam: at the wide end of a cone, or
/// through the flat end of a beam that is shorter than the radius. Elsewhere it equals a hemisphere.
void convert_protruding_caps(Lattice& lattice, const Array<Vec3>& positions) {
  for (Beam& beam : lattice.beams) {
    const Beam original = beam;
    const float length = glm::distance(positions[beam[0].vertex_index], positions[beam[1].vertex_index]);
    for (std::size_t side = 0; side < 2; ++side) {
      const BeamEnd& end = original[side];
      const BeamEnd& opposite = original[1 - side];
      const bool protrudes = end.radius > opposite.radius || (opposite.cap == CapMode::butt && end.radius > length);
      if (end.cap != CapMode::sphere || !protrudes) continue;
      lattice.balls.push_back({end.vertex_index, end.radius, end.color});
      beam[side].cap = CapMode::butt;
    }
  }
}

/// Keeps the largest ball at each vertex, and of equal ones the last, whose color the specification gives precedence.
void remove_enclosed_balls(std::vector<Ball>& balls) {
  std::ranges::reverse(balls);
  std::ranges::stable_sort(balls, {}, [](const Ball& ball) { return std::pair(ball.vertex_index, -ball.radius); });
  balls.erase(std::ranges::unique(balls, {}, &Ball::vertex_index).begin(), balls.end());
}

}  // namespace

std::uint32_t choose_segment_count(std::uint64_t solid_count) {
  constexpr std::uint64_t triangle_budget = 1'000'000;
  for (const std::uint32_t segment_count : {24, 16, 12, 8}) {
    // A beam with two round caps has segment_count squared triangles.
    if (solid_count * segment_count * segment_count <= triangle_budget) return segment_count;
  }
  return 4;
}

MeshData tessellate_lattice(Lattice lattice, const Array<Vec3>& positions, std::uint32_t segment_count) {
  convert_protruding_caps(lattice, positions);
  remove_enclosed_balls(lattice.balls);
  RevolutionBuilder builder(segment_count, lattice.beams.size() + lattice.balls.size());
  for (const Ball& ball : lattice.balls) builder.add_ball(ball, positions[ball.vertex_index]);
  // Solids that meet at a vertex would have coincident edges, which measure as non-manifold. A greedy edge coloring
  // gives each a different small twist.
  constexpr float twist_step = 0.002F;
  std::vector<std::uint32_t> used_twists(positions.size());
  for (const Beam& beam : lattice.beams) {
    const std::uint32_t start = beam[0].vertex_index, end = beam[1].vertex_index;
    const int twist_index = std::min(std::countr_one(used_twists[start] | used_twists[end]), 31);
    used_twists[start] |= 1U << twist_index;
    used_twists[end] |= 1U << twist_index;
    builder.add_beam(beam, positions[start], positions[end], twist_step * static_cast<float>(twist_index + 1));
  }
  return builder.take_mesh();
}

}  // namespace diorama::formats::threemf
