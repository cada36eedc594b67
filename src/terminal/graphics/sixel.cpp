#include "terminal/graphics/sixel.hpp"

#include <array>
#include <charconv>
#include <cstring>
#include <format>

#include "base/parallel.hpp"

namespace diorama {
namespace {

constexpr int band_height = 6, percent_levels = 101;

/// Columns in a row that have the same pixels in one colour.
struct SixelRun {
  int start, length;
  std::uint8_t bits;
};

/// Sets some bits for each pixel that differs from the one on its left.
void mark_changes(std::span<const Color> row, std::span<std::uint32_t> changes) {
  for (std::size_t x = 1; x < row.size(); ++x) {
    std::uint32_t left = 0, right = 0;
    std::memcpy(&left, &row[x - 1], sizeof left);
    std::memcpy(&right, &row[x], sizeof right);
    changes[x] |= left ^ right;
  }
}

/// Encodes bands of six rows, one after another.
class BandWriter {
 public:
  /// `columns` hold a palette entry for each row, a byte each.
  void write(std::span<const std::uint64_t> columns, std::string& out) {
    for (int x = 0, end = 0; x < std::ssize(columns); x = end) {
      while (end < std::ssize(columns) && columns[end] == columns[x]) ++end;
      add(columns[x], x, end - x);
    }
    out.clear();
    paint(out);
    out += '-';
  }

 private:
  /// Runs of one colour that lie close together.
  struct Stretch {
    std::uint8_t entry;
    std::span<const SixelRun> runs;

    int start() const { return runs.front().start; }
    int end() const { return runs.back().start + runs.back().length; }
  };

  void add(std::uint64_t column, int start, int length) {
    constexpr std::uint64_t ones = 0x010101010101, low_bits = 0x7f * ones;
    for (unsigned left = 63; left != 0;) {
      const auto entry = static_cast<std::uint8_t>(column >> 8 * std::countr_zero(left));
      // The top bit of each byte that equals the entry, and then those bits side by side.
      const std::uint64_t differences = column ^ entry * ones;
      const std::uint64_t equal = ~(((differences & low_bits) + low_bits) | differences) & 0x80 * ones;
      const auto bits = static_cast<std::uint8_t>((equal >> 7) * 0x0102040810204080 >> 56);
      left &= ~bits;
      if (entry == ColorTable::transparent) continue;
      std::vector<SixelRun>& runs = runs_[entry];
      if (runs.empty()) present_.push_back(entry);
      if (!runs.empty() && runs.back().bits == bits && runs.back().start + runs.back().length == start) {
        runs.back().length += length;
      } else {
        runs.push_back({start, length, bits});
      }
    }
  }

  static char* repeat(char* out, int count, std::uint8_t bits) {
    const char glyph = static_cast<char>('?' + bits);
    if (count > 3) {
      *out = '!';
      out = std::to_chars(out + 1, out + 8, count).ptr;
      count = 1;
    }
    std::fill_n(out, 3, glyph);
    return out + count;
  }

  /// A pass from left to right takes in any colours that do not overlap, which saves going back for each.
  void paint(std::string& out) {
    constexpr int wide_gap = 100;
    stretches_.clear();
    std::size_t run_count = 0;
    for (const std::uint8_t entry : present_) {
      const std::span<const SixelRun> runs = runs_[entry];
      run_count += runs.size();
      for (std::size_t first = 0, last = 1; last <= runs.size(); ++last) {
        if (last < runs.size() && runs[last].start - runs[last - 1].start - runs[last - 1].length < wide_gap) continue;
        stretches_.push_back({entry, runs.subspan(first, last - first)});
        first = last;
      }
    }
    std::ranges::sort(stretches_, {}, [](const Stretch& stretch) { return stretch.start() * 256 + stretch.entry; });

    text_.resize(run_count * 20);
    char* end = text_.data();
    while (!stretches_.empty()) {
      int x = 0;
      std::erase_if(stretches_, [&](const Stretch& stretch) {
        if (stretch.start() < x) return false;
        *end = '#';
        end = std::to_chars(end + 1, end + 4, stretch.entry).ptr;
        for (const SixelRun& run : stretch.runs) {
          end = repeat(repeat(end, run.start - x, 0), run.length, run.bits);
          x = run.start + run.length;
        }
        return true;
      });
      if (!stretches_.empty()) *end++ = '$';
    }
    out.append(text_.data(), end);
    for (const std::uint8_t entry : present_) runs_[entry].clear();
    present_.clear();
  }

  std::array<std::vector<SixelRun>, 256> runs_;
  std::vector<std::uint8_t> present_;
  std::vector<Stretch> stretches_;
  Array<char> text_;
};

}  // namespace

void SixelEncoder::choose_colors(const Image& image, Color background, int registers, bool keep) {
  // Most are spent at once, and the rest is left for what comes into view.
  if (keep && !table_.colors().empty() && background == background_ && table_.learn(image.pixels, registers / 16 + 1))
    return;
  background_ = background;
  table_.reset(registers, percent_levels);
  if (background.a != 0) table_.pin(background);
  table_.learn(image.pixels, registers * 3 / 4);
}

std::string SixelEncoder::encode(const Image& image, Size whole, Point corner, Size part) {
  constexpr std::size_t bands_each = 16;
  std::vector<int> source_x(part.width);
  for (int x = 0; x < part.width; ++x) source_x[x] = (corner.x + x) * image.width / whole.width;
  bands_.resize(part.height / band_height);
  parallel_ranges(bands_.size(), bands_each, [&](std::size_t begin, std::size_t end) {
    BandWriter writer;
    std::vector<std::uint64_t> columns(part.width);
    const int first = source_x.front();
    std::vector<std::uint32_t> changes(source_x.back() + 1 - first);
    for (std::size_t band = begin; band < end; ++band) {
      std::array<const Color*, band_height> rows;
      for (int y = 0; y < band_height; ++y)
        rows[y] = &image.at(0, (corner.y + static_cast<int>(band) * band_height + y) * image.height / whole.height);
      // Only the columns that differ from the one before are looked up.
      std::ranges::fill(changes, 0);
      for (const Color* row : rows) mark_changes({row + first, changes.size()}, changes);
      std::uint64_t column = 0;
      for (int x = 0, before = -1; x < part.width; before = source_x[x++]) {
        const int from = source_x[x];
        if (x == 0 || (from != before && (from > before + 1 || changes[from - first] != 0))) {
          column = 0;
          for (int y = 0; y < band_height; ++y) column |= std::uint64_t{table_.entry_of(rows[y][from])} << 8 * y;
        }
        columns[x] = column;
      }
      writer.write(columns, bands_[band]);
    }
  });

  std::string out = std::format("\x1bP0;1q\"1;1;{};{}", part.width, bands_.size() * band_height);
  const auto percent = [](int channel) { return (channel * 100 + 127) / 255; };
  // Unused entries too: tmux passes on a gap in the palette as a colour for which xterm drops the image.
  for (std::size_t entry = 0; const Color color : table_.colors())
    out += std::format("#{};2;{};{};{}", entry++, percent(color.r), percent(color.g), percent(color.b));
  for (const std::string& band : bands_) out += band;
  // A new line after the last band would move the cursor further down.
  if (out.ends_with('-')) out.pop_back();
  return out.append("\x1b\\");
}

}  // namespace diorama
