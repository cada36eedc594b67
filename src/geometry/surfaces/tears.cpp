#include "geometry/surfaces/tears.hpp"

#include "base/parallel.hpp"
#include "geometry/surfaces/cut.hpp"

namespace diorama::surfaces {
namespace {

/// A place on an edge, as a share of the way along it.
struct Stop {
  double share;
  glm::dvec3 point;
};
/// The stops at either side of a jump; or twice the same stop, which is outside the box.
using Gap = std::array<Stop, 2>;

/// As a share of the box.
constexpr double least_jump = 0.01;

/// The box that a sheet is cut to, and measured by.
class Room {
 public:
  explicit Room(const Extent& box) : box_(box), per_size_(1.0 / box.size()) {}

  bool holds(const glm::dvec3& p) const {
    return p.x >= box_.min.x && p.x <= box_.max.x && p.y >= box_.min.y && p.y <= box_.max.y && p.z >= box_.min.z &&
           p.z <= box_.max.z;
  }

  double length_of(const glm::dvec3& change) const {
    const glm::dvec3 shares = glm::abs(change) * per_size_;
    return shares.x + shares.y + shares.z;
  }

  /// Where a straight line leaves it.
  Stop exit(const Stop& inside, const Stop& outside) const {
    const glm::dvec3 way = outside.point - inside.point, wall = glm::clamp(outside.point, box_.min, box_.max);
    double part = 1;
    for (int axis = 0; axis < 3; ++axis) {
      if (wall[axis] != outside.point[axis]) part = std::min(part, (wall[axis] - inside.point[axis]) / way[axis]);
    }
    return {std::lerp(inside.share, outside.share, part), glm::clamp(inside.point + way * part, box_.min, box_.max)};
  }

 private:
  Extent box_;
  glm::dvec3 per_size_;
};

/// Follows the function along one edge of the grid.
class EdgeWalk {
 public:
  EdgeWalk(const Sheet& sheet, const Room& room, std::size_t from, std::size_t to)
      : function_(sheet.function),
        room_(room),
        start_(sheet.arguments_of(from)),
        way_(sheet.arguments_of(to) - start_) {}

  /// Follows the half that changes more. Where the function is continuous, the change is soon shared evenly.
  std::optional<Gap> find_gap(Gap gap) const {
    for (int i = 0, even_splits = 0; i < bisections; ++i) {
      const double change = room_.length_of(gap[1].point - gap[0].point);
      if (change < least_jump) return std::nullopt;
      const Stop middle = halfway(gap[0], gap[1]);
      if (!room_.holds(middle.point)) return Gap{middle, middle};
      const double first = room_.length_of(middle.point - gap[0].point);
      const double second = room_.length_of(gap[1].point - middle.point);
      // Once is not enough: where two tears cross, each half may hold a jump.
      if (std::max(first, second) < 0.6 * change && ++even_splits == 2) return std::nullopt;
      gap[first > second ? 1 : 0] = middle;
    }
    return gap;
  }

  /// How far the surface goes unbroken from a stop in the box towards another.
  Stop reach(const Stop& start, const Stop& goal) const {
    const Stop last = last_inside(start, goal);
    const auto nearer = find_gap({start, last});
    return nearer ? last_inside(start, nearer->front()) : last;
  }

 private:
  static constexpr int bisections = 24;

  Stop halfway(const Stop& a, const Stop& b) const {
    const double share = (a.share + b.share) / 2;
    return {share, function_.at(start_ + way_ * share)};
  }

  Stop last_inside(Stop last, Stop past) const {
    constexpr double as_good_as_straight = 1.0 / 512;
    if (room_.holds(past.point)) return past;
    for (int i = 0; i < bisections; ++i) {
      if (room_.length_of(past.point - last.point) < as_good_as_straight) return room_.exit(last, past);
      const Stop middle = halfway(last, past);
      (room_.holds(middle.point) ? last : past) = middle;
    }
    return last;
  }

  const Field<glm::dvec3>& function_;
  const Room& room_;
  glm::dvec3 start_, way_;
};

/// Finds the broken edges of a grid on all threads, a batch of points at a time, and then cuts along them.
class Tearer {
 public:
  Tearer(Figure& figure, const Sheet& sheet, const Extent& box)
      : figure_(figure),
        sheet_(sheet),
        room_(box),
        width_(sheet.us.size()),
        states_(sheet.size()),
        starts_gap_(sheet.size()),
        stumps_(sheet.size() / batch + 1) {}

  void tear() {
    each_point(
        [&](std::uint32_t i, bool has_left, bool has_right) { states_[i] = classify(i, has_left && has_right); });
    each_point([&](std::uint32_t i, bool /*has_left*/, bool has_right) {
      if (has_right) examine(i, i + 1);
      if (i + width_ >= states_.size()) return;
      examine(i, i + width_);
      if (has_right) examine(i, i + width_ + 1);
    });
    const auto kept = [&](std::uint32_t i) { return states_[i] != State::out; };
    if (kept(0) && std::ranges::all_of(stumps_, &std::vector<Stump>::empty)) return;
    const auto joined = [&](std::uint32_t a, std::uint32_t b) {
      return starts_gap_[std::min(a, b)] == 0 || !stump_of(a, b);
    };
    cut(figure_, kept, joined, [&](std::uint32_t from, std::uint32_t to) {
      const Stop& end = stump_of(from, to)->end;
      const double share = from < to ? end.share : 1 - end.share;
      return share > 0 ? add_between(figure_, from, to, share, end.point) : from;
    });
  }

 private:
  enum class State : std::uint8_t { smooth, rough, out };

  /// What is left of a broken edge at one of its points. Shares count from the edge's lower point.
  struct Stump {
    std::uint32_t from, to;
    Stop end;

    std::uint32_t lower() const { return std::min(from, to); }
  };

  static constexpr std::size_t batch = 2048;

  template <class Visit>
  void each_point(const Visit& visit) const {
    parallel_ranges(sheet_.size(), batch, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin, column = begin % width_; i < end; ++i) {
        visit(static_cast<std::uint32_t>(i), column > 0, column + 1 < width_);
        if (++column == width_) column = 0;
      }
    });
  }

  /// Only an edge at a sharp bend of the grid can hold a jump.
  State classify(std::size_t i, bool is_within_row) const {
    const Array<glm::dvec3>& points = figure_.points;
    const auto bends = [&](std::size_t stride) {
      return !(room_.length_of(points[i - stride] + points[i + stride] - 2.0 * points[i]) < least_jump);
    };
    if (!room_.holds(points[i])) return State::out;
    const bool is_within_column = i >= width_ && i + width_ < states_.size();
    return (is_within_row && bends(1)) || (is_within_column && bends(width_)) ? State::rough : State::smooth;
  }

  void examine(std::uint32_t lower, std::uint32_t upper) {
    if (states_[lower] != states_[upper] || states_[lower] == State::rough) find_stumps(lower, upper);
  }

  void find_stumps(std::uint32_t lower, std::uint32_t upper) {
    const EdgeWalk walk(sheet_, room_, lower, upper);
    const Stop first{0, figure_.points[lower]}, last{1, figure_.points[upper]};
    std::vector<Stump>& found = stumps_[lower / batch];
    if (states_[upper] == State::out) {
      found.push_back({lower, upper, walk.reach(first, last)});
    } else if (states_[lower] == State::out) {
      found.push_back({upper, lower, walk.reach(last, first)});
    } else if (const auto gap = walk.find_gap({first, last})) {
      starts_gap_[lower] = 1;
      found.push_back({lower, upper, walk.reach(first, gap->front())});
      found.push_back({upper, lower, walk.reach(last, gap->back())});
    }
  }

  const Stump* stump_of(std::uint32_t from, std::uint32_t to) const {
    const std::uint32_t lower = std::min(from, to);
    for (const Stump& stump : std::ranges::equal_range(stumps_[lower / batch], lower, {}, &Stump::lower)) {
      if (stump.from == from && stump.to == to) return &stump;
    }
    return nullptr;
  }

  Figure& figure_;
  const Sheet& sheet_;
  Room room_;
  std::size_t width_;
  std::vector<State> states_;
  std::vector<std::uint8_t> starts_gap_;
  std::vector<std::vector<Stump>> stumps_;  ///< For each batch, in the order of their lower points.
};

}  // namespace

void tear(Figure& figure, const Sheet& sheet, const Extent& box) { Tearer(figure, sheet, box).tear(); }

}  // namespace diorama::surfaces
