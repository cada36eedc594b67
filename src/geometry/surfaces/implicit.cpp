#include <atomic>
#include <format>
#include <utility>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "geometry/surfaces/cube_cases.hpp"
#include "geometry/surfaces/cut.hpp"
#include "geometry/surfaces/sampling.hpp"

namespace diorama::surfaces {
namespace {

/// Keeps the sign of any double. What is undefined becomes NaN.
float narrowed(double value) {
  constexpr double least = std::numeric_limits<float>::min(), most = 1e36;
  const double kept = std::clamp(value, -most, value < 0 ? -least : most);
  return is_defined(value) ? static_cast<float>(kept) : NAN;
}

/// Marches through the planes of a lattice, each on any thread.
class Marcher {
 public:
  Marcher(const Field<double>& function, const Implicit& domain)
      : function_(function),
        places_{divide(domain.x, domain.steps), divide(domain.y, domain.steps), divide(domain.z, domain.steps)},
        step_(glm::dvec3(domain.x.size(), domain.y.size(), domain.z.size()) / static_cast<double>(domain.steps)),
        side_(domain.steps + 1),
        strides_{1, side_, side_ * side_},
        values_(strides_[2] * side_),
        planes_(side_) {}

  Result<Figure> march() {
    parallel_for(side_, [&](std::size_t z) { sample(static_cast<int>(z)); });
    std::atomic<std::size_t> count = 0;
    parallel_for(side_, [&](std::size_t z) {
      if (count <= Implicit::max_points) count += find_crossings(static_cast<int>(z));
    });
    if (count > Implicit::max_points) {
      return fail(ErrorKind::limit, std::format("the surface has over {} points; take fewer steps or smaller ranges",
                                                Implicit::max_points));
    }
    for (int z = 1; z < side_; ++z) planes_[z].first = planes_[z - 1].first + planes_[z - 1].edges.size();

    Figure figure{.points = Array<glm::dvec3>(count), .normals = Array<glm::dvec3>(count)};
    parallel_for(side_, [&](std::size_t z) { place_points(static_cast<int>(z), figure); });
    parallel_for(side_ - 1, [&](std::size_t z) { connect(static_cast<int>(z)); });
    std::size_t corners = 0;
    for (const Plane& plane : planes_) corners += plane.indices.size();
    figure.indices.reserve(corners);
    for (const Plane& plane : planes_) append(figure.indices, plane.indices);
    drop_unused(figure);
    return figure;
  }

 private:
  struct Plane {
    std::vector<int> edges;  ///< Those that start here and change sign: 3 times the place in the plane, plus the axis.
    std::vector<bool> is_false;          ///< The change on that edge is at a pole, or next to what is undefined.
    std::size_t first = 0;               ///< The index of the first one's point.
    std::vector<std::uint32_t> indices;  ///< Of the triangles up to the next plane.
  };

  int index_of(glm::ivec3 node) const { return node.x + side_ * (node.y + side_ * node.z); }

  void sample(int z) {
    Array<double> exact(strides_[2]);
    function_.fill({places_[0], places_[1], {&places_[2][z], 1}}, exact);
    std::ranges::transform(exact, &values_[z * strides_[2]], [](double value) { return narrowed(value); });
  }

  std::size_t find_crossings(int z) {
    std::vector<int>& edges = planes_[z].edges;
    const float* const plane = &values_[z * strides_[2]];
    for (int y = 0, place = 0; y < side_; ++y) {
      // At the far sides a node is compared with itself.
      const int up = y + 1 < side_ ? side_ : 0, above = z + 1 < side_ ? strides_[2] : 0;
      for (int x = 0; x < side_; ++x, ++place) {
        const bool inside = plane[place] < 0;
        if (x + 1 < side_ && inside != (plane[place + 1] < 0)) edges.push_back(3 * place);
        if (inside != (plane[place + up] < 0)) edges.push_back(3 * place + 1);
        if (inside != (plane[place + above] < 0)) edges.push_back(3 * place + 2);
      }
    }
    return edges.size();
  }

  /// The change for each step, from the neighbours that are defined.
  glm::dvec3 slope_at(glm::ivec3 node) const {
    const float* const here = &values_[index_of(node)];
    glm::dvec3 slope;
    for (int axis = 0; axis < 3; ++axis) {
      const int stride = strides_[axis];
      const bool back = node[axis] > 0 && !std::isnan(here[-stride]);
      const bool forth = node[axis] + 1 < side_ && !std::isnan(here[stride]);
      slope[axis] = (here[forth ? stride : 0] - here[back ? -stride : 0]) * (back && forth ? 0.5 : 1);
    }
    return slope;
  }

  /// How far along an edge the function is zero; none if it changes sign by way of infinity.
  std::optional<double> bisect(glm::dvec3 start, int axis, double from, double to) const {
    const auto least = [&] { return std::min(std::abs(from), std::abs(to)); };
    const double origin = start[axis];
    double least_halfway = 0;
    Interval shares{0, 1};
    for (int i = 0; i < 10; ++i) {
      const double share = shares.at(0.5);
      start[axis] = origin + share * step_[axis];
      const double value = function_.at(start);
      if (!is_defined(value)) return std::nullopt;
      const bool is_before = (value < 0) == (from < 0);
      (is_before ? from : to) = value;
      (is_before ? shares.low : shares.high) = share;
      if (i == 4) least_halfway = least();
    }
    const bool grew = least() > 4 * least_halfway;
    return grew ? std::nullopt : std::optional(shares.at(from / (from - to)));
  }

  void place_points(int z, Figure& figure) {
    Plane& plane = planes_[z];
    plane.is_false.resize(plane.edges.size());
    for (std::size_t i = 0; i < plane.edges.size(); ++i) {
      const int axis = plane.edges[i] % 3, place = plane.edges[i] / 3;
      glm::ivec3 node{place % side_, place / side_, z}, next = node;
      ++next[axis];
      glm::dvec3 point{places_[0][node.x], places_[1][node.y], places_[2][z]};
      const double from = values_[index_of(node)], to = values_[index_of(next)];
      const glm::dvec3 first_slope = slope_at(node), last_slope = slope_at(next);

      // A straight line finds the zero, unless the slopes at the ends disagree with it.
      std::optional<double> share = from / (from - to);
      const double bend = std::abs(first_slope[axis] - (to - from)) + std::abs(last_slope[axis] - (to - from));
      if (std::isnan(*share)) {
        share.reset();
      } else if (32 * bend * bend > glm::dot(first_slope + last_slope, first_slope + last_slope)) {
        share = bisect(point, axis, from, to);
      }
      plane.is_false[i] = !share;
      // Points that stay off the nodes never fall together.
      const double along = std::clamp(share.value_or(0), 1e-3, 1 - 1e-3);
      point[axis] += along * step_[axis];
      figure.points[plane.first + i] = point;
      figure.normals[plane.first + i] = glm::mix(first_slope, last_slope, along) / step_;
    }
  }

  void connect(int z) {
    constexpr std::uint32_t no_point = ~0U;
    // Only the entries of edges that change sign are set, and only those are read.
    Array<std::uint32_t> point_on(6 * strides_[2]);
    for (const int level : {0, 1}) {
      const Plane& plane = planes_[z + level];
      for (std::size_t i = 0; i < plane.edges.size(); ++i)
        point_on[3 * level * strides_[2] + plane.edges[i]] = plane.is_false[i] ? no_point : plane.first + i;
    }
    std::array<int, 8> offsets{};
    for (int corner = 0; corner < 8; ++corner) offsets[corner] = index_of({corner & 1, corner >> 1 & 1, corner >> 2});

    const auto& cases = cube_cases();
    const float* const plane = &values_[z * strides_[2]];
    const auto left_corners = [&](int place) {
      unsigned inside = 0;
      for (int corner = 0; corner < 8; corner += 2) inside |= (plane[place + offsets[corner]] < 0 ? 1U : 0U) << corner;
      return inside;
    };
    std::vector<std::uint32_t>& indices = planes_[z].indices;
    for (int y = 0; y + 1 < side_; ++y) {
      unsigned right = left_corners(y * side_);
      for (int place = y * side_; place + 1 < (y + 1) * side_; ++place) {
        const unsigned left = std::exchange(right, left_corners(place + 1));
        const std::vector<CubeEdge>& edges = cases[left | right << 1];
        const auto point = [&](std::size_t i) {
          return point_on[3 * (place + offsets[edges[i].corner]) + edges[i].axis];
        };
        for (std::size_t i = 0; i < edges.size(); i += 3) {
          const std::array corners{point(i), point(i + 1), point(i + 2)};
          if (std::ranges::max(corners) == no_point) continue;
          for (const std::uint32_t corner : corners) indices.push_back(corner);
        }
      }
    }
  }

  const Field<double>& function_;
  std::array<std::vector<double>, 3> places_;
  glm::dvec3 step_;
  int side_;
  std::array<int, 3> strides_;
  Array<float> values_;
  std::vector<Plane> planes_;
};

}  // namespace

Result<Figure> implicit(const Field<double>& function, const Implicit& domain) {
  DIORAMA_TRY(check_domain({domain.x, domain.y, domain.z}, domain.steps, Implicit::max_steps));
  return Marcher(function, domain).march();
}

}  // namespace diorama::surfaces
