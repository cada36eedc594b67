#include <array>
#include <charconv>
#include <diorama/base/color.hpp>
#include <diorama/base/text.hpp>
#include <format>
#include <memory>

namespace diorama {
namespace {

float saturate(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

std::uint8_t to_byte(float value) { return static_cast<std::uint8_t>(std::lrint(saturate(value) * 255)); }

float decode(std::uint8_t byte) {
  static const auto table = [] {
    std::array<float, 256> linear{};
    for (std::size_t i = 0; i < linear.size(); ++i) {
      const float value = static_cast<float>(i) / 255;
      linear[i] = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    }
    return linear;
  }();
  return table[byte];
}

std::uint8_t encode(float linear) {
  // The curve is steepest near black, where a step of this table is a fifth of a step of the result.
  constexpr int steps = 1 << 14;
  static const auto table = [] {
    std::array<std::uint8_t, steps + 1> bytes{};
    int byte = 0;
    for (int i = 0; i <= steps; ++i) {
      if (byte < 255 && static_cast<float>(2 * i) / steps > decode(byte) + decode(byte + 1)) ++byte;
      bytes[i] = byte;
    }
    return bytes;
  }();
  return table[std::lrint(saturate(linear) * steps)];
}

}  // namespace

Result<Color> parse_color(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
  const char* const end = std::to_address(digits.end());
  std::uint32_t value = 0;
  if ((digits.size() != 3 && digits.size() != 6) ||
      std::from_chars(std::to_address(digits.begin()), end, value, 16).ptr != end) {
    return fail(ErrorKind::invalid_options, std::format("'{}' is not a colour such as #66ccff", printable(text)));
  }
  if (digits.size() == 6) return Color{value};
  return Color{((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11};
}

std::string to_hex(Color color) { return std::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b); }

Color scaled(Color color, float brightness) {
  const float factor = saturate(brightness) / 255;
  return {to_byte(color.r * factor), to_byte(color.g * factor), to_byte(color.b * factor), color.a};
}

Color average(std::span<const Color> colors) {
  if (colors.empty()) return {};
  glm::dvec4 sum{0};
  for (const Color color : colors) sum += glm::dvec4(color.r, color.g, color.b, color.a);
  const Vec4 mean = sum / (255.0 * static_cast<double>(colors.size()));
  return {to_byte(mean.r), to_byte(mean.g), to_byte(mean.b), to_byte(mean.a)};
}

Vec4 to_linear(Color color) { return {decode(color.r), decode(color.g), decode(color.b), color.a / 255.0F}; }

Color from_linear(Vec4 linear) { return {encode(linear.r), encode(linear.g), encode(linear.b), to_byte(linear.a)}; }

}  // namespace diorama
