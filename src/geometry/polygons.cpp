#include "geometry/polygons.hpp"

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"

namespace diorama {
namespace {

using PlanePoint = glm::dvec2;
using Ear = std::array<PlanePoint, 3>;

/// Positive where a, b, c turn left.
double turn(PlanePoint a, PlanePoint b, PlanePoint c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

/// Lays a face on the coordinate plane that shows most of it, running counter-clockwise.
void flatten(std::span<const std::uint32_t> face, std::span<const Vec3> positions, std::vector<PlanePoint>& outline) {
  const auto at = [&](std::size_t i) { return glm::dvec3(positions[face[i]]) - glm::dvec3(positions[face[0]]); };
  glm::dvec3 normal{0};
  for (std::size_t i = 2; i < face.size(); ++i) normal += glm::cross(at(i - 1), at(i));
  const glm::dvec3 size = glm::abs(normal);
  const int facing = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
  outline.clear();
  for (std::size_t i = 0; i < face.size(); ++i) {
    outline.emplace_back(at(i)[(facing + 1) % 3], at(i)[(facing + 2) % 3] * std::copysign(1, normal[facing]));
  }
}

bool is_concave(std::span<const PlanePoint> outline) {
  bool concave = false;
  for (std::size_t i = 0, b = outline.size() - 1, a = b - 1; i < outline.size(); a = b, b = i++) {
    if (!std::isfinite(outline[i].x + outline[i].y)) return false;
    concave |= turn(outline[a], outline[b], outline[i]) <= 0;
  }
  return concave;
}

/// Cuts ears off an outline. Only corners that are not convex can spoil an ear; a k-d tree finds those near it.
class EarClipper {
 public:
  explicit EarClipper(std::span<const PlanePoint> outline) : outline_(outline), ring_(outline.size()) {
    const auto count = static_cast<std::uint32_t>(outline.size());
    for (std::uint32_t i = 0; i < count; ++i) ring_[i] = {(i + count - 1) % count, (i + 1) % count};
    for (std::uint32_t i = 0; i < count; ++i) {
      if (bend(i) <= 0) tree_.push_back({i});
    }
    plant(tree_);
  }

  /// Calls `emit(a, b, c)` with the corners of each triangle.
  template <class Emit>
  void clip(const Emit& emit) {
    // A cut changes the prospects of its neighbours only. They wait at the back, which keeps the triangles small.
    std::vector<std::uint32_t> queue(ring_.size());
    std::iota(queue.begin(), queue.end(), 0);
    std::vector<std::size_t> latest(queue.begin(), queue.end());
    std::uint32_t survivor = 0;
    for (std::size_t left = ring_.size(), head = 0; left >= 3; ++head) {
      const bool stuck = head == queue.size();  // The outline crosses itself, and any cut is as good as another.
      if (stuck) queue.push_back(survivor);
      const std::uint32_t tip = queue[head];
      if (!stuck && (latest[tip] != head || !is_ear(tip))) continue;
      const auto [before, after, cut] = ring_[tip];
      emit(before, tip, after);
      ring_[tip].cut = true;
      ring_[before].after = after;
      ring_[after].before = before;
      for (const std::uint32_t neighbour : {before, after}) {
        latest[neighbour] = queue.size();
        queue.push_back(neighbour);
      }
      survivor = after;
      --left;
    }
  }

 private:
  struct Link {
    std::uint32_t before, after;
    bool cut = false;
  };

  /// The middle of a span of the tree holds the box round the whole span.
  struct Branch {
    std::uint32_t corner;
    PlanePoint low{}, high{};
    bool spent = false;  ///< No corner in the span can spoil an ear any more.
  };

  double bend(std::uint32_t i) const { return turn(outline_[ring_[i].before], outline_[i], outline_[ring_[i].after]); }

  void plant(std::span<Branch> span) {
    if (span.empty()) return;
    PlanePoint low = outline_[span[0].corner];
    PlanePoint high = low;
    for (const Branch& branch : span) {
      low = glm::min(low, outline_[branch.corner]);
      high = glm::max(high, outline_[branch.corner]);
    }
    const int axis = high.x - low.x > high.y - low.y ? 0 : 1;
    const std::size_t middle = span.size() / 2;
    std::ranges::nth_element(span, span.begin() + middle, {},
                             [&](const Branch& b) { return outline_[b.corner][axis]; });
    span[middle] = {span[middle].corner, low, high};
    plant(span.first(middle));
    plant(span.subspan(middle + 1));
  }

  static bool may_touch(const Ear& ear, PlanePoint low, PlanePoint high) {
    const PlanePoint from = glm::max(low, glm::min(ear[0], glm::min(ear[1], ear[2])));
    const PlanePoint to = glm::min(high, glm::max(ear[0], glm::max(ear[1], ear[2])));
    if (from.x > to.x || from.y > to.y) return false;
    for (std::size_t i = 0; i < 3; ++i) {
      const PlanePoint a = ear[i];
      const PlanePoint b = ear[(i + 1) % 3];
      if (turn(a, b, {b.y > a.y ? low.x : high.x, b.x > a.x ? high.y : low.y}) < 0) return false;
    }
    return true;
  }

  bool is_spoilt(const Ear& ear, std::span<Branch> span) {
    const auto spent = [](std::span<Branch> part) { return part.empty() || part[part.size() / 2].spent; };
    if (spent(span)) return false;
    Branch& branch = span[span.size() / 2];
    if (!may_touch(ear, branch.low, branch.high)) return false;
    const PlanePoint point = outline_[branch.corner];
    const bool live = !ring_[branch.corner].cut && bend(branch.corner) <= 0;
    // The bridge to a hole visits its ends twice.
    if (live && !std::ranges::contains(ear, point) && may_touch(ear, point, point)) return true;
    const auto lower = span.first(span.size() / 2);
    const auto upper = span.subspan(span.size() / 2 + 1);
    if (is_spoilt(ear, lower) || is_spoilt(ear, upper)) return true;
    branch.spent = !live && spent(lower) && spent(upper);
    return false;
  }

  bool is_ear(std::uint32_t tip) {
    const Ear ear{outline_[ring_[tip].before], outline_[tip], outline_[ring_[tip].after]};
    const bool doubles_back = bend(tip) == 0 && glm::dot(ear[1] - ear[0], ear[2] - ear[1]) <= 0;
    return doubles_back || (bend(tip) > 0 && !is_spoilt(ear, tree_));
  }

  std::span<const PlanePoint> outline_;
  std::vector<Link> ring_;
  std::vector<Branch> tree_;
};

void triangulate_face(std::span<const std::uint32_t> face, std::span<const PlanePoint> outline, std::uint32_t* out) {
  const auto emit = [&](std::size_t a, std::size_t b, std::size_t c) {
    for (const std::size_t corner : {a, b, c}) *out++ = face[corner];
  };
  if (is_concave(outline)) {
    EarClipper(outline).clip(emit);
  } else {
    for (std::size_t i = 2; i < face.size(); ++i) emit(0, i - 1, i);
  }
}

}  // namespace

Array<std::uint32_t> triangulate(Faces faces, std::span<const Vec3> positions) {
  if (faces.polygons.empty()) return std::move(faces.corners);

  // A polygon of n corners becomes 3(n - 2) indices, and pushes all that follows it along by the difference.
  Array<std::size_t> shifts(faces.polygons.size() + 1);
  shifts[0] = 0;
  for (std::size_t i = 0; i < faces.polygons.size(); ++i) shifts[i + 1] = shifts[i] + 2 * (faces.polygons[i].size - 3);

  const std::span<const std::uint32_t> corners = faces.corners;
  Array<std::uint32_t> indices(corners.size() + shifts.back());
  std::ranges::copy(corners.first(faces.polygons[0].first), indices.begin());
  parallel_ranges(faces.polygons.size(), 1 << 14, [&](std::size_t begin, std::size_t end) {
    std::vector<PlanePoint> outline;
    for (std::size_t i = begin; i < end; ++i) {
      const auto [first, size] = faces.polygons[i];
      flatten(corners.subspan(first, size), positions, outline);
      triangulate_face(corners.subspan(first, size), outline, &indices[first + shifts[i]]);
      const std::size_t next = i + 1 < faces.polygons.size() ? faces.polygons[i + 1].first : corners.size();
      std::copy(corners.data() + first + size, corners.data() + next, indices.data() + first + size + shifts[i + 1]);
    }
  });
  return indices;
}

}  // namespace diorama
