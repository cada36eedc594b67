#include "options.hpp"

#include <algorithm>
#include <diorama/base/text.hpp>
#include <format>

#include "../option_kit.hpp"
#include "../wording.hpp"

namespace diorama::app {
namespace {

constexpr std::string_view inspect_group = "Inspect";

Result<Section> parse_section(std::string_view typed) {
  std::string text(typed);
  std::erase(text, ' ');
  const std::size_t number = std::min(text.find_first_not_of("<=>", 1), text.size());
  const auto axis = parse_choice(text.substr(0, 1), "x|y|z");
  const auto relation = parse_choice(axis ? text.substr(1, number - 1) : "", "=|<=|<|>=|>");
  const auto value = parse_number(text.substr(number), -1e30, 1e30);
  if (axis && relation && value) return Section{*axis, *value, *relation >= 3};
  return fail(ErrorKind::invalid_options,
              std::format("expected an axis and a value, such as z=1 or 'x>=-2.5', not '{}'", printable(typed)));
}

template <class Field>
Option inspect_flag(std::string_view name, std::string_view help, Field field) {
  return {inspect_group, name, "", help,
          [=](Request& r, Typed) { return store(*field(r.inspect), Result<bool>(true)); }};
}

Option make_columns_option() {
  return {"Input", "--columns", "X,Y,Z[,COLOR]", "of a table, by name or by number from 1",
          [](Request& r, Typed t) { return store(r.columns, parse_columns(t, true)); }};
}

Result<std::string> parse_directory(const std::string& text) {
  if (std::error_code error; std::filesystem::is_directory(text, error)) return text;
  return fail(ErrorKind::invalid_options, std::format("expected a directory, not '{}'", printable(text)));
}

Option make_asset_root_option() {
  return {"Input", "--asset-root", "DIR", "another directory that references may reach",
          [](Request& r, Typed t) { return store(r.asset_root, parse_directory(t)); }};
}

}  // namespace

std::vector<Option> view_options() {
  constexpr std::string_view group = inspect_group;
  return {
      make_columns_option(),
      make_asset_root_option(),
      {group, "--section", "AXIS=V", "keep what is at or below V; 'z>=V' keeps the rest",
       [](Request& r, Typed t) { return store(r.inspect.aids.section, parse_section(t)); }},
      inspect_flag("--flaws", "mark open and non-manifold edges", [](InspectSettings& s) { return &s.aids.flaws; }),
      {group, "--hide", "PARTS", "names or numbers from info, such as lid,3-5",
       [](Request& r, Typed t) { return store(r.inspect.hide, Result<std::string>(t)); }},
      {group, "--only", "PARTS", "hide all the others",
       [](Request& r, Typed t) { return store(r.inspect.only, Result<std::string>(t)); }},
      inspect_flag("--grid", "a ground grid", [](InspectSettings& s) { return &s.aids.grid; }),
      inspect_flag("--axes", "an axis marker", [](InspectSettings& s) { return &s.aids.axes; }),
      choice(group, "--sides", "auto|both", "auto follows the file's materials",
             [](Request& r, int i) { r.inspect.aids.double_sided = i == 1; }),
      choice(group, "--shading", "lit|normals|depth|uvs", "what colours show",
             [](Request& r, int i) { r.render.channel = static_cast<Channel>(i); }),
      choice(group, "--outlines", "auto|on|off", "auto is on for a model with no colours",
             [](Request& r, int i) {
               if (i > 0) r.inspect.outlines = i == 1;
             }),
      choice(group, "--occlusion", "auto|on|off", "darker hollows; auto as for outlines",
             [](Request& r, int i) {
               if (i > 0) r.inspect.occlusion = i == 1;
             }),
      {group, "--roll", "DEG", "tilt the camera clockwise",
       [](Request& r, Typed t) { return store(r.inspect.roll_degrees, parse_number(t, -360, 360)); }},
      inspect_flag("--watch", "reload when a file changes", [](InspectSettings& s) { return &s.watch; }),
      inspect_flag("--step", "one file at a time; n shows the next", [](InspectSettings& s) { return &s.step; }),
  };
}

std::vector<Option> info_options() {
  return {make_columns_option(), make_asset_root_option(), flag("Output", "--json", "for scripts", &Request::json)};
}

Result<> check_view_options(const Request& request) {
  if (!request.inspect.watch && !request.inspect.step) return {};
  const auto clash = [&](std::string_view cause) {
    return fail(ErrorKind::invalid_options, std::format("{} {}", request.inspect.watch ? "--watch" : "--step", cause));
  };
  if (std::ranges::count(request.files, "-") > 0) return clash("needs files, not standard input");
  if (request.still || request.frames || request.output)
    return clash("is for the viewer, so it does not go with --still, --frames or -o");
  return {};
}

std::string to_string(const Section& section) {
  return std::format("{}{}{}", "xyz"[section.axis], section.keeps_above ? ">=" : "=",
                     format_shortest(section.value + 0.0));
}

std::string_view name_of(Channel channel) {
  return std::array{"lit", "normals", "depth", "uvs"}.at(static_cast<std::size_t>(channel));
}

}  // namespace diorama::app
