#include <diorama/geometry/surfaces.hpp>
#include <utility>

#include "../option_kit.hpp"
#include "excerpt.hpp"
#include "plot.hpp"

namespace diorama::app {
namespace {

bool takes_value(std::string_view argument) {
  for (const auto& table : {plot_options(), drawing_options()}) {
    for (const Option& option : table) {
      for (const Excerpt& name : Excerpt(option.names).split(",")) {
        if (name.text() == argument) return !option.value.empty();
      }
    }
  }
  return false;
}

/// No name in a formula starts with an o.
bool is_option(std::string_view argument) {
  return argument.starts_with("--") || argument.starts_with("-o") || argument == "-h";
}

/// Such as `y=0:1`, which may follow the value of --range.
bool is_range(std::string_view argument) {
  return argument.find('=') == 1 && argument.contains(':') && !argument.contains('?');
}

}  // namespace

std::string_view plot_introduction() {
  return R"(Draws surfaces, curves and data.

  diorama plot 'sin(x)cos(y)'                    a height over x and y
  diorama plot 'sin(x^2+y^2-3t)' --range -2:2    t is time
  diorama plot 'v cos(u)' 'v sin(u)' 'u/3'       a surface in u and v; in u alone, a curve
  diorama plot 'x^4+y^4+z^4=1' -o part.stl       an equation, saved as a mesh
  diorama plot data.csv --columns lon,lat,5      points, a path or a grid; - is standard input
)";
}

std::vector<Option> plot_options() {
  constexpr std::string_view group = "Plot";
  return {
      {group, "--range", "x=LOW:HIGH", "of x, y, z, u or v; without a name, of all the formula's own",
       [](Request& r, Typed t) { return store(r.plot.ranges, Result<std::string>(t)); }},
      {group, "--steps", "N", "the parts that each range is divided into",
       [](Request& r, Typed t) { return store(r.plot.steps, parse_count(t, surfaces::Curve::max_steps)); }},
      {group, "--columns", "X,Y,Z[,COLOR]", "of a table, by name or by number from 1",
       [](Request& r, Typed t) { return store(r.plot.columns, parse_columns(t, false)); }},
      choice(group, "--as", "auto|points|path|surface", "what the rows of a table are",
             [](Request& r, int i) { r.plot.shape = static_cast<DataShape>(i); }),
      {group, "--grid", "", "grid lines on the surface and on the box",
       [](Request& r, Typed) { return store(r.plot.grid, Result<bool>(true)); }},
      {group, "--equal", "", "the same scale on every axis",
       [](Request& r, Typed) { return store(r.plot.equal, Result<bool>(true)); }},
      {group, "--no-axes", "", "no box, labels or colour bar",
       [](Request& r, Typed) { return store(r.plot.axes, Result<bool>(false)); }},
  };
}

std::vector<std::string> take_plot_inputs(std::vector<std::string>& arguments) {
  constexpr std::string_view range_option = "--range=";
  std::vector<std::string> inputs, options{arguments.front()};
  // An option that is repeated keeps only its last value, so the ranges are joined into one.
  std::string ranges;
  bool follows_range = false;
  for (auto next = arguments.begin() + 1; next != arguments.end();) {
    const std::string& argument = *next++;
    const bool has_value = next != arguments.end() && is_option(argument) && takes_value(argument);
    const std::size_t known_ranges = ranges.size();
    if (argument == "--") {
      inputs.insert(inputs.end(), std::exchange(next, arguments.end()), arguments.end());
    } else if (argument == "--range" && has_value) {
      ranges.append(",").append(*next++);
    } else if (argument.starts_with(range_option)) {
      ranges.append(",").append(argument, range_option.size());
    } else if (follows_range && is_range(argument)) {
      ranges.append(",").append(argument);
    } else {
      (is_option(argument) ? options : inputs).push_back(argument);
      if (has_value) options.push_back(*next++);
    }
    follows_range = ranges.size() > known_ranges;
  }
  if (!ranges.empty()) options.insert(options.begin() + 1, {"--range", ranges.substr(1)});
  arguments = std::move(options);
  return inputs;
}

}  // namespace diorama::app
