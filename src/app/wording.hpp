#pragma once

#include <charconv>
#include <cmath>
#include <diorama/scene/parts.hpp>
#include <format>

// Numbers, as people read them.

namespace diorama::app {

/// Such as 1,234,567.
inline std::string grouped(std::size_t count) {
  return count < 1000 ? std::to_string(count) : std::format("{},{:03}", grouped(count / 1000), count % 1000);
}

inline std::string counted(std::size_t count, std::string_view thing) {
  return std::format("{} {}{}", grouped(count), thing, count == 1 ? "" : "s");
}

/// The count of the main kind of primitive, such as "69,666 triangles".
inline std::string contents_of(std::span<const NamedPart> parts) {
  constexpr std::array names{"point", "line", "triangle"};
  for (std::size_t kind = names.size(); kind-- > 0;) {
    std::size_t count = 0;
    for (const NamedPart& part : parts) count += part.counts.at(kind);
    if (count > 0) return counted(count, names.at(kind));
  }
  return "nothing";
}

inline std::string flaw_counts(std::size_t open_edges, std::size_t non_manifold_edges) {
  return std::format("{}, {}", counted(open_edges, "open edge"), counted(non_manifold_edges, "non-manifold edge"));
}

/// The shortest text that parses back to `value`. Unlike "{}", it writes 100000 and not 1e+05.
inline std::string format_shortest(std::floating_point auto value) {
  const bool is_moderate = value == 0 || (std::abs(value) >= 1e-4 && std::abs(value) < 1e16);
  std::array<char, 32> text{};
  const auto format = is_moderate ? std::chars_format::fixed : std::chars_format::scientific;
  return {text.data(), std::to_chars(text.begin(), text.end(), value, format).ptr};
}

/// `power` follows the unit, if there is one.
inline std::string quantity(double value, std::string_view unit, std::string_view power = "") {
  const bool is_whole = value >= 1e5 && value < 1e12;  // Millions of mm³ are usual, and read badly with an exponent.
  const std::string number = is_whole ? std::format("{:.0f}", value) : std::format("{:.6g}", value);
  return unit.empty() ? number : std::format("{} {}{}", number, unit, power);
}

/// With the digits that matter in a model of this size, however far from zero it lies.
inline std::string coordinate(double value, double size) {
  const double extra = std::abs(value) > size && size > 0 ? std::ceil(std::log10(std::abs(value) / size)) : 0;
  return std::format("{:.{}g}", value + 0.0, size > 0 ? 6 + static_cast<int>(std::min(extra, 9.0)) : 15);
}

inline std::string coordinates(const glm::dvec3& point, double size) {
  return std::format("{}, {}, {}", coordinate(point.x, size), coordinate(point.y, size), coordinate(point.z, size));
}

}  // namespace diorama::app
