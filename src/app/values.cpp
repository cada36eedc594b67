#include "values.hpp"

#include <algorithm>
#include <charconv>
#include <diorama/base/text.hpp>
#include <format>

#include "plot/excerpt.hpp"

namespace diorama::app {
namespace {

std::unexpected<Error> expected(std::string_view what, std::string_view text) {
  return fail(ErrorKind::invalid_options, std::format("expected {}, not '{}'", what, printable(text)));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
    end = text.find_first_of(separators, start);
    parts.push_back(text.substr(start, end - start));
  }
  return parts;
}

template <class Number>
std::optional<Number> number_in(std::string_view text, Number low, Number high) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  text = text.substr(0, text.find_last_not_of(' ') + 1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !(value >= low && value <= high)) return std::nullopt;
  return value;
}

}  // namespace

Result<double> parse_number(std::string_view text, double low, double high) {
  if (const auto value = number_in(text, low, high)) return *value;
  return expected(std::format("a number from {:.15g} to {:.15g}", low, high), text);
}

Result<std::int64_t> parse_count(std::string_view text, std::int64_t high) {
  if (const auto value = number_in<std::int64_t>(text, 1, high)) return *value;
  return expected(std::format("a whole number from 1 to {}", high), text);
}

Result<Size> parse_size(std::string_view text, int max_side) {
  if (const auto sides = split(text, "xX"); sides.size() == 2) {
    const auto width = number_in(sides[0], 1, max_side), height = number_in(sides[1], 1, max_side);
    if (width && height) return Size{*width, *height};
  }
  return expected(std::format("a size such as 80x24, with each side from 1 to {}", max_side), text);
}

Result<glm::dvec3> parse_vector(std::string_view text) {
  const auto parts = split(text, ",");
  glm::dvec3 vector{0};
  for (int i = 0; i < 3; ++i) {
    const auto value = parts.size() == 3 ? number_in(parts[i], -1e30, 1e30) : std::nullopt;
    if (!value) return expected("three numbers such as 1,0.5,-2", text);
    vector[i] = *value;
  }
  return vector;
}

Result<int> parse_choice(std::string_view text, std::string_view choices) {
  const auto words = split(choices, "|");
  const auto found = std::ranges::find(words, lower_case(text));
  if (found == words.end()) return expected(choices, text);
  return static_cast<int>(found - words.begin());
}

std::string mode_names() {
  std::string names = "auto";
  for (const ModeInfo& mode : modes) names.append("|").append(mode.name);
  return names;
}

Result<std::vector<std::string>> parse_columns(std::string_view text, bool allows_rgb) {
  // gnuplot's users write 1:2:3.
  const Excerpt list(text);
  std::vector<std::string> columns;
  for (const Excerpt& column : list.split(list.split(",").size() > 1 ? "," : ":")) columns.emplace_back(column.text());
  const bool has_valid_count = columns.size() == 3 || columns.size() == 4 || (allows_rgb && columns.size() == 6);
  if (has_valid_count && std::ranges::none_of(columns, &std::string::empty)) return columns;
  return fail(ErrorKind::invalid_options,
              std::format("takes three columns, for x, y and z, and optionally one{} for the color, not '{}'",
                          allows_rgb ? " or three" : "", printable(text)));
}

Result<Mode> parse_mode(std::string_view text) {
  return parse_choice(text, mode_names()).transform([](int place) { return static_cast<Mode>(place); });
}

Result<LightDirection> parse_light(std::string_view text) {
  std::string name = lower_case(text);
  std::ranges::replace_if(name, [](char letter) { return letter == ' ' || letter == '_'; }, '-');
  std::string names;
  for (const LightPreset& preset : light_presets) {
    if (preset.name == name) return LightDirection{preset.toward, true};
    names.append(preset.name).append(", ");
  }
  if (const auto vector = parse_vector(text); vector && Vec3(*vector) != Vec3{0}) return LightDirection{*vector, false};
  return expected(names + "or a direction X,Y,Z", text);
}

Result<OutputFile> parse_output(std::string_view text) {
  const std::filesystem::path path = text;
  const auto kind = parse_choice(path.extension().string(), ".txt|.ans|.png|.svg|.gif|.stl|.obj|.ply|.vert");
  if (!kind)
    return expected(
        "a name that ends in .txt, .ans, .png, .svg or .gif, or for a plot's mesh in .stl, .obj, .ply or .vert", text);
  return OutputFile{path, std::min(static_cast<FileKind>(*kind), FileKind::mesh)};
}

}  // namespace diorama::app
