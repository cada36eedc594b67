#include "geometry/loops.hpp"

#include <algorithm>

#include "geometry/topology.hpp"
#include "geometry/weld.hpp"

namespace diorama {
namespace {

/// Segment i has the ends 2i and 2i + 1.
Vec2 place_of_end(std::span<const PlaneSegment> segments, std::size_t end) {
  return end % 2 == 0 ? segments[end / 2].from : segments[end / 2].to;
}

/// The point at each end, which is numbered as the first end that is there.
Array<std::uint32_t> welded_ends(std::span<const PlaneSegment> segments) {
  std::vector<Vec3> ends(2 * segments.size());
  for (std::size_t end = 0; end < ends.size(); ++end) ends[end] = {place_of_end(segments, end), 0};
  return first_at_each(ends);
}

/// Adds segments between the points at which an odd number end.
void close_gaps(std::vector<PlaneSegment>& segments, Array<std::uint32_t>& point_at) {
  std::vector<bool> is_loose(point_at.size());
  for (const std::uint32_t point : point_at) is_loose[point].flip();
  std::vector<std::uint32_t> loose;
  for (std::uint32_t end = 0; end < point_at.size(); ++end) {
    if (is_loose[end]) loose.push_back(end);
  }
  const auto place = [&](std::uint32_t end) { return place_of_end(segments, end); };
  std::ranges::sort(loose, {}, [&](std::uint32_t end) { return place(end).x; });
  for (auto first = loose.begin(); first != loose.end(); ++first) {
    if (!is_loose[*first]) continue;
    std::uint32_t nearest = *first;
    double least = INFINITY;
    for (auto other = first + 1; other != loose.end() && place(*other).x - place(*first).x < least; ++other) {
      const double distance = glm::distance(glm::dvec2(place(*first)), glm::dvec2(place(*other)));
      if (!is_loose[*other] || distance >= least) continue;
      least = distance;
      nearest = *other;
    }
    is_loose[nearest] = false;
    const auto [from, to] = *first % 2 == 1 ? std::pair{*first, nearest} : std::pair{nearest, *first};
    segments.push_back({place(from), place(to), segments[*first / 2].shell});
    point_at.insert(point_at.end(), {from, to});
  }
}

/// Walks along unused segments, and cuts a loop off its path whenever it comes back to a point on it.
/// An even number of segments end at each point, so a walk can stop only where it began.
class LoopWalk {
 public:
  std::vector<PlaneLoop> loops;

  LoopWalk(std::span<const PlaneSegment> segments, std::span<const std::uint32_t> point_at)
      : segments_(segments),
        point_at_(point_at),
        ends_at_(point_at_, point_at_.size()),
        used_(segments.size()),
        place_on_path_(point_at_.size(), none) {
    for (std::uint32_t i = 0; i < segments.size(); ++i) {
      if (!used_[i]) walk_from(point_at_[2 * i]);
    }
  }

 private:
  static constexpr std::uint32_t none = ~0U;

  /// The end by which to leave a point: a segment's start if there is one, so that solids which touch keep their sense.
  std::uint32_t way_out(std::uint32_t point) const {
    std::uint32_t found = none;
    for (const std::uint32_t end : ends_at_[point]) {
      if (used_[end / 2]) continue;
      if (end % 2 == 0) return end;
      found = end;
    }
    return found;
  }

  void walk_from(std::uint32_t point) {
    for (std::uint32_t end = way_out(point); end != none; end = way_out(point)) {
      used_[end / 2] = true;
      place_on_path_[point] = static_cast<std::uint32_t>(path_.size());
      path_.push_back(end);
      point = point_at_[end ^ 1];
      if (place_on_path_[point] != none) close_from(place_on_path_[point]);
    }
  }

  void close_from(std::uint32_t first) {
    PlaneLoop loop{.shell = segments_[path_[first] / 2].shell};
    loop.points.reserve(path_.size() - first);
    for (const std::uint32_t end : std::span(path_).subspan(first)) {
      loop.points.push_back(place_of_end(segments_, end));
      loop.consistent &= end % 2 == 0;
      place_on_path_[point_at_[end]] = none;
    }
    path_.resize(first);
    if (loop.points.size() >= 3) loops.push_back(std::move(loop));
  }

  std::span<const PlaneSegment> segments_;
  std::span<const std::uint32_t> point_at_;
  CornersByVertex ends_at_;
  std::vector<bool> used_;
  std::vector<std::uint32_t> place_on_path_;
  std::vector<std::uint32_t> path_;  ///< The end by which each point was left.
};

}  // namespace

std::vector<PlaneLoop> join_loops(std::vector<PlaneSegment> segments) {
  Array<std::uint32_t> point_at = welded_ends(segments);
  close_gaps(segments, point_at);
  return LoopWalk(segments, point_at).loops;
}

}  // namespace diorama
