#include "terminal/pen.hpp"

#include <charconv>

namespace diorama {
namespace {

/// Each byte's digits and a semicolon.
struct Parameter {
  std::array<char, 4> text;
  int length;
};

constexpr auto parameters = [] {
  std::array<Parameter, 256> table{};
  for (int value = 0; value < 256; ++value) {
    Parameter& entry = table[value];
    for (const int place : {100, 10, 1}) {
      if (value >= place || place == 1) entry.text[entry.length++] = static_cast<char>('0' + value / place % 10);
    }
    entry.text[entry.length++] = ';';
  }
  return table;
}();

char* put_parameters(char* out, auto... values) {
  ((std::memcpy(out, parameters[values].text.data(), 4), out += parameters[values].length), ...);
  return out;
}

}  // namespace

void Pen::number(int value) { out_ = std::to_chars(out_, out_ + 8, value).ptr; }

void Pen::color(int ground, std::uint32_t code) {
  const int entry = static_cast<int>(code % 256);
  if (code == 0) {
    out_ = put_parameters(out_, ground + 9);
  } else if (depth_ == ColorDepth::truecolor) {
    const auto rgb = std::bit_cast<Color>(code);
    out_ = put_parameters(out_, ground + 8, 2, rgb.r, rgb.g, rgb.b);
  } else if (depth_ == ColorDepth::ansi256) {
    out_ = put_parameters(out_, ground + 8, 5, entry);
  } else {
    out_ = put_parameters(out_, ground + entry % 8 + (entry < 8 ? 0 : 60));
  }
}

void Pen::change_colors(std::uint32_t foreground, std::uint32_t background) {
  put("\x1b[");
  if (foreground == 0 && background == 0) {
    put("0;");
  } else {
    if (foreground != foreground_) color(30, foreground);
    if (background != background_) color(40, background);
  }
  out_[-1] = 'm';
  foreground_ = foreground;
  background_ = background;
}

}  // namespace diorama
