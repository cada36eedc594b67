#include <algorithm>
#include <diorama/terminal/cell_writer.hpp>

#include "terminal/bargain.hpp"

namespace diorama {
namespace {

constexpr char32_t unknown_glyph = ~char32_t{0};

/// Updates one row after another, and keeps track of the cursor.
class RowWriter {
 public:
  RowWriter(Pen& pen, std::string_view clusters, const Bargain* bargain, bool repeats)
      : pen_(pen), clusters_(clusters), bargain_(bargain), repeats_(repeats) {}

  void update(int y, std::span<const Cell> cells, std::span<Mark> shown) {
    const int width = static_cast<int>(cells.size());
    for (int x = 0; x < width; ++x) {
      Mark mark = pen_.mark_of(cells[x]);
      if (mark == shown[x]) continue;
      if (bargain_ && mark != Mark{}) mark = bargain_->choose({x, y}, mark, shown[x], pen_, cursor_ == Point{x, y});
      if (mark == shown[x]) continue;
      move_to({x, y}, shown);
      if (const int erased = mark == Mark{} ? erase_from(x, cells, shown) : 0; erased > 0) {
        x += erased - 1;
        continue;
      }
      draw(shown[x] = mark);
      if (is_wide(cells, x)) {
        ++x;
        shown[x] = pen_.mark_of(cells[x]);
      }
      // After the last column or a cluster, terminals disagree on where the cursor is.
      cursor_.x = x + 1 < width && mark.glyph < Cell::first_cluster ? x + 1 : unknown;
    }
  }

  void go_home() {
    pen_.reset();
    if (cursor_.y > 0) pen_.control(cursor_.y, 'A');
    if (cursor_.x != 0) pen_.put("\r");
  }

 private:
  static constexpr int unknown = -1;

  /// A long run of one ASCII glyph becomes a count.
  void draw(const Mark& mark) {
    constexpr int shortest_count = 5;
    const bool goes_on = repeats_ && pen_.end() == run_.end && mark == run_.mark && mark.glyph < 0x7f;
    if (goes_on && ++run_.repeats >= shortest_count) {
      pen_.rewind(run_.after_first);
      pen_.control(run_.repeats, 'b');
    } else {
      pen_.draw(mark, clusters_);
    }
    if (!goes_on) run_ = {.mark = mark, .after_first = pen_.end()};
    run_.end = pen_.end();
  }

  void move_to(Point to, std::span<const Mark> shown) {
    if (to.y != cursor_.y) pen_.control(to.y - cursor_.y, 'B');
    const int gap = to.x - cursor_.x;
    if (cursor_.x == unknown || gap < 0) {
      to.x == 0 ? pen_.put("\r") : pen_.control(to.x + 1, 'G');
    } else if (gap > 0) {
      // A few plain cells are shorter to write again than to step over.
      const auto between = shown.subspan(cursor_.x, gap);
      if (gap <= 3 &&
          std::ranges::all_of(between, [&](const Mark& mark) { return mark.glyph < 0x80 && pen_.matches(mark); })) {
        for (const Mark& mark : between) pen_.draw(mark);
      } else {
        pen_.control(gap, 'C');
      }
    }
    cursor_ = to;
  }

  /// Erases the run of empty cells at `x` if that is shorter than writing spaces. Returns how many cells it dealt with.
  int erase_from(int x, std::span<const Cell> cells, std::span<Mark> shown) {
    const int width = static_cast<int>(cells.size());
    int end = x;
    int stale = 0;
    for (; end < width && pen_.mark_of(cells[end]) == Mark{}; ++end) {
      if (shown[end] != Mark{}) stale = end + 1 - x;
    }
    if (stale <= (end == width ? 3 : 5)) return 0;
    pen_.clear_background();
    pen_.control(end == width ? 1 : stale, end == width ? 'K' : 'X');
    std::ranges::fill(shown.subspan(x, stale), Mark{});
    return end - x;
  }

  Pen& pen_;
  std::string_view clusters_;
  const Bargain* bargain_;
  bool repeats_;
  Point cursor_;

  struct {
    Mark mark;
    char *after_first = nullptr, *end = nullptr;
    int repeats = 0;
  } run_;
};

}  // namespace

CellWriter::CellWriter() = default;
CellWriter::~CellWriter() = default;
CellWriter::CellWriter(CellWriter&& other) noexcept = default;
CellWriter& CellWriter::operator=(CellWriter&& other) noexcept = default;

std::string_view CellWriter::update(const Frame& frame, ColorDepth colors, const Thrift& thrift) {
  return write(frame, colors, thrift, nullptr);
}

std::string_view CellWriter::update(Picture& picture, const Thrift& thrift) {
  const Encoder& encoder = picture.encoder();
  if (!picture.is_rough() || encoder.colors() < ColorDepth::ansi256)
    return write(picture.frame(), encoder.colors(), thrift, nullptr);
  const Bargain bargain(picture, thrift.price);
  return write(picture.frame(), encoder.colors(), thrift, &bargain);
}

void CellWriter::forget_text(int rows) {
  for (Mark& mark : std::span(screen_).first(static_cast<std::size_t>(std::min(rows, size_.height)) * size_.width)) {
    if (mark != Mark{}) mark.glyph = unknown_glyph;
  }
}

std::string_view CellWriter::write(const Frame& frame, ColorDepth colors, const Thrift& thrift,
                                   const Bargain* bargain) {
  const Size size = frame.size();
  bytes_.resize(room_for(size, !frame.clusters().empty()));
  Pen pen(colors, bytes_.data());
  if (size != size_ || colors != colors_) {
    size_ = size;
    colors_ = colors;
    screen_.assign(static_cast<std::size_t>(size.width) * size.height, Mark{});
    pen.put("\r\x1b[J");
  }
  if (frame.clusters() != clusters_) {
    // The same number may now stand for another cluster.
    clusters_ = frame.clusters();
    for (Mark& mark : screen_) {
      if (mark.glyph >= Cell::first_cluster) mark.glyph = unknown_glyph;
    }
  }
  RowWriter rows(pen, clusters_, bargain, thrift.repeats);
  int y = 0;
  for (; y < size.height && (y == 0 || static_cast<std::size_t>(pen.end() - bytes_.data()) <= thrift.most_bytes); ++y)
    rows.update(y, frame.row(y), std::span(screen_).subspan(static_cast<std::size_t>(y) * size.width, size.width));
  finished_ = y == size.height;
  rows.go_home();
  return {bytes_.data(), pen.end()};
}

}  // namespace diorama
