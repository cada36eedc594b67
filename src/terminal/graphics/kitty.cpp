#include "terminal/graphics/kitty.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <format>

#include "base/descriptor.hpp"
#include "terminal/graphics/base64.hpp"
#include "terminal/graphics/tmux.hpp"
#include "terminal/pen.hpp"

namespace diorama::kitty {
namespace {

constexpr char32_t placeholder = 0x10EEEE;

/// The marks that number a placeholder's row and column: in order, those of Unicode 6.0 that lie above a letter and
/// compose with none. Each pair is a first and a last.
constexpr std::u32string_view number_ranges =
    U"\u0305\u0305\u030D\u030E\u0310\u0310\u0312\u0312\u033D\u033F\u0346\u0346\u034A\u034C\u0350\u0352\u0357\u0357"
    U"\u035B\u035B\u0363\u036F\u0483\u0487\u0592\u0595\u0597\u0599\u059C\u05A1\u05A8\u05A9\u05AB\u05AC\u05AF\u05AF"
    U"\u05C4\u05C4\u0610\u0617\u0657\u065B\u065D\u065E\u06D6\u06DC\u06DF\u06E2\u06E4\u06E4\u06E7\u06E8\u06EB\u06EC"
    U"\u0730\u0730\u0732\u0733\u0735\u0736\u073A\u073A\u073D\u073D\u073F\u0741\u0743\u0743\u0745\u0745\u0747\u0747"
    U"\u0749\u074A\u07EB\u07F1\u07F3\u07F3\u0816\u0819\u081B\u0823\u0825\u0827\u0829\u082D\u0951\u0951\u0953\u0954"
    U"\u0F82\u0F83\u0F86\u0F87\u135D\u135F\u17DD\u17DD\u193A\u193A\u1A17\u1A17\u1A75\u1A7C\u1B6B\u1B6B\u1B6D\u1B73"
    U"\u1CD0\u1CD2\u1CDA\u1CDB\u1CE0\u1CE0\u1DC0\u1DC1\u1DC3\u1DC9\u1DCB\u1DCC\u1DD1\u1DE6\u1DFE\u1DFE\u20D0\u20D1"
    U"\u20D4\u20D7\u20DB\u20DC\u20E1\u20E1\u20E7\u20E7\u20E9\u20E9\u20F0\u20F0\u2CEF\u2CF1\u2DE0\u2DFF\uA66F\uA66F"
    U"\uA67C\uA67D\uA6F0\uA6F1\uA8E0\uA8F1\uAAB0\uAAB0\uAAB2\uAAB3\uAAB7\uAAB8\uAABE\uAABF\uAAC1\uAAC1\uFE20\uFE26"
    U"\U00010A0F\U00010A0F\U00010A38\U00010A38\U0001D185\U0001D189\U0001D1AA\U0001D1AD\U0001D242\U0001D244";

constexpr auto number_marks = [] {
  std::array<char32_t, 297> marks{};
  std::size_t count = 0;
  for (std::size_t i = 0; i < number_ranges.size(); i += 2) {
    for (char32_t mark = number_ranges[i]; mark <= number_ranges[i + 1]; ++mark) marks.at(count++) = mark;
  }
  return marks;
}();
static_assert(number_marks.back() == number_ranges.back());

std::uint32_t id_of(const Graphics& graphics) { return graphics.kitty_id & 0xff0000ff; }

void command(std::string& out, std::string_view keys, std::string_view payload, const Graphics& graphics) {
  append_sequence(out, std::format("\x1b_G{};{}\x1b\\", keys, payload), graphics.under_tmux);
}

}  // namespace

void draw(std::string& out, const Image& image, Size cells, const Graphics& graphics, Effort effort) {
  const std::string keys =
      std::format("a=T,i={},p=1,q=2,C=1,{}f=32,s={},v={},c={},r={}", id_of(graphics), graphics.under_tmux ? "U=1," : "",
                  image.width, image.height, cells.width, cells.height);
  const std::string_view pixels(reinterpret_cast<const char*>(image.pixels.data()),
                                image.pixels.size() * sizeof(Color));
  if (const auto name = graphics.shared_memory ? share(pixels) : std::nullopt)
    return command(out, keys + ",t=s", base64(*name), graphics);

  constexpr std::size_t chunk = 4096;
  const std::string payload = base64(zlib_compress(pixels, effort));
  for (std::size_t start = 0; start < payload.size(); start += chunk) {
    command(out, std::format("{}m={:d}", start == 0 ? keys + ",o=z," : "q=2,", start + chunk < payload.size()),
            std::string_view(payload).substr(start, chunk), graphics);
  }
}

std::string erase(const Graphics& graphics) {
  std::string out;
  command(out, std::format("a=d,d=I,i={},q=2", id_of(graphics)), "", graphics);
  return out;
}

std::string placeholders(const Frame& frame, int row, ColorDepth colors, const Graphics& graphics) {
  const std::span<const Cell> cells = frame.row(row);
  std::string line;
  Array<char> text(room_for({frame.size().width, 0}, !frame.clusters().empty()));
  for (std::size_t x = 0; x < cells.size();) {
    if (cells[x].glyph == Cell::see_through && std::max<std::size_t>(x, row) < number_marks.size()) {
      // The first of a run says where it is, and the others follow on.
      line += std::format("\x1b[38;5;{}m", id_of(graphics) % 256);
      for (const char32_t part : {placeholder, number_marks[row], number_marks[x], number_marks[id_of(graphics) >> 24]})
        append_utf8(line, part);
      for (++x; x < cells.size() && cells[x].glyph == Cell::see_through; ++x) append_utf8(line, placeholder);
      line += "\x1b[39m";
      continue;
    }
    Pen pen(colors, text.data());
    do {
      pen.draw(pen.mark_of(cells[x]), frame.clusters());
      x += is_wide(cells, x) ? 2 : 1;
    } while (x < cells.size() && cells[x].glyph != Cell::see_through);
    pen.reset();
    line.append(text.data(), pen.end());
  }
  return line;
}

std::vector<std::string> shared_names() {
  std::vector<std::string> names(4);
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = std::format("/diorama-{}-{}", getpid(), i);
  return names;
}

std::optional<std::string> share(std::string_view bytes) {
  for (const std::string& name : shared_names()) {
    const Descriptor memory(shm_open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0600));
    if (!memory) continue;
    if (write(memory.get(), bytes.data(), bytes.size()) == std::ssize(bytes)) return name;
    shm_unlink(name.c_str());
    break;
  }
  return std::nullopt;
}

}  // namespace diorama::kitty
