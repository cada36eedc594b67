#include "base/escapes.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace diorama {
namespace {

/// An entry of xterm's palette.
Color palette_color(int entry) {
  constexpr std::array<Color, 16> named{0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
                                        0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff};
  if (entry < 16) return named[entry];
  if (entry >= 232) return {0x010101U * (8 + 10 * (entry - 232))};
  const auto level = [](int step) { return static_cast<std::uint8_t>(step == 0 ? 0 : 55 + 40 * step); };
  return {level((entry - 16) / 36), level((entry - 16) / 6 % 6), level((entry - 16) % 6)};
}

/// Takes one parameter, and the separator after it. One that is left out is 0.
std::uint8_t take_parameter(std::string_view& parameters) {
  unsigned value = 0;
  std::from_chars(parameters.data(), parameters.data() + parameters.size(), value);
  const std::size_t end = parameters.find_first_of(";:");
  parameters.remove_prefix(end == std::string_view::npos ? parameters.size() : end + 1);
  return std::min(value, 255U);
}

/// What follows 38 or 48: `5;N` or `2;R;G;B`, with semicolons or colons.
Color take_color(std::string_view& parameters) {
  const bool names_space = std::ranges::count(parameters.substr(0, parameters.find(';')), ':') == 4;
  if (take_parameter(parameters) == 5) return palette_color(take_parameter(parameters));
  if (names_space) take_parameter(parameters);
  return {take_parameter(parameters), take_parameter(parameters), take_parameter(parameters)};
}

void select_colors(std::string_view parameters, Letter& pen) {
  do {
    const std::string_view whole = parameters.substr(0, parameters.find(';'));
    const std::string_view after = parameters.substr(std::min(whole.size() + 1, parameters.size()));
    const int code = take_parameter(parameters);
    const int tens = code / 10, units = code % 10;
    Color underline{};
    Color& color = tens == 3 || tens == 9 ? pen.color : (tens == 4 || tens == 10 ? pen.background : underline);
    if (code == 0) {
      pen = {};
    } else if (code == 38 || code == 48 || code == 58) {
      color = take_color(parameters);
    } else if (units != 8) {
      color = units == 9 ? Color{} : palette_color(units + (tens >= 9 ? 8 : 0));
    }
    if (whole.contains(':')) parameters = after;
  } while (!parameters.empty());
}

/// Takes the bytes from `low` to `high` that lead the text, but no more than `most`.
std::string_view take_bytes(std::string_view& text, char low, char high, std::size_t most = std::string_view::npos) {
  std::size_t count = 0;
  while (count < std::min(text.size(), most) && text[count] >= low && text[count] <= high) ++count;
  const std::string_view taken = text.substr(0, count);
  text.remove_prefix(count);
  return taken;
}

}  // namespace

bool take_escape(std::string_view& text, Letter& pen) {
  // Each C1 control stands for ESC and a letter.
  const auto second = static_cast<unsigned char>(text.size() > 1 ? text[1] : 0);
  const bool is_c1 = text[0] == '\xc2' && second >= 0x80 && second < 0xa0;
  if (text[0] != '\x1b' && !is_c1) return false;
  const auto kind = static_cast<char>(is_c1 ? second - 0x40 : second);
  if (kind == '[') {
    text.remove_prefix(2);
    const std::string_view parameters = take_bytes(text, ' ', '?');
    if (take_bytes(text, '@', '~', 1) == "m" && parameters.find_first_not_of("0123456789;:") == std::string_view::npos)
      select_colors(parameters, pen);
  } else if (std::string_view("]PX^_").contains(kind)) {
    text.remove_prefix(2);
    const auto ends = [&] { return text.starts_with("\xc2\x9c") || std::string_view("\a\x1b\n").find(text[0]) < 3; };
    while (!text.empty() && !ends()) text.remove_prefix(1);
  } else if (is_c1) {
    text.remove_prefix(2);
  } else {
    text.remove_prefix(1);
    take_bytes(text, ' ', '/');
    take_bytes(text, '0', '~', 1);
  }
  return true;
}

}  // namespace diorama
