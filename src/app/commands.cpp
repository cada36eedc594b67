#include "commands.hpp"

#include <algorithm>

#include "doctor.hpp"
#include "effect.hpp"
#include "effects/effects.hpp"
#include "inspect/options.hpp"
#include "models.hpp"
#include "plot/plot.hpp"

namespace diorama::app {
namespace {

constexpr std::string_view view_introduction = R"(Draws 3D models in the terminal.

  diorama bunny.obj                 turn it with the mouse; ? lists the keys
  diorama part.stl --section z=5    look inside; --watch follows your edits
  diorama scan.ply -o scan.png      save a picture; --still prints one
  diorama info part.stl             its size and volume, and if it is watertight
  diorama plot 'sin(x)*cos(y)'      surfaces, curves and data
  fortune | diorama effect globe    3D effects on text
)";

constexpr std::string_view info_introduction = R"(Says what is in a file.

  diorama info part.stl             size, area, volume, watertightness, parts
  diorama info --json part.3mf      the same for scripts
)";

constexpr std::string_view effect_introduction = R"(Plays a 3D effect on text, and leaves the text.

  diorama effect                    list the effects
  fortune | diorama effect globe    play one
)";

std::string effect_words() {
  std::string words;
  for (const Effect& effect : all_effects) words.append(words.empty() ? "" : "|").append(effect.name);
  return words;
}

}  // namespace

std::vector<Option> CommandInfo::options() const {
  std::vector<Option> all = own_options();
  if (draws) std::ranges::move(drawing_options(), std::back_inserter(all));
  return all;
}

const std::vector<CommandInfo>& commands() {
  using Files = CommandInfo::Files;
  static const std::vector<CommandInfo> table{
      {.command = Command::view,
       .name = "view",
       .operands = "FILE...",
       .summary = "look at models; - is standard input",
       .run = run_view,
       .introduction = view_introduction,
       .files = Files::many,
       .own_options = view_options},
      {.command = Command::info,
       .name = "info",
       .operands = "FILE",
       .summary = "what is in a file",
       .run = run_info,
       .introduction = info_introduction,
       .files = Files::one,
       .own_options = info_options,
       .draws = false},
      {.command = Command::plot,
       .name = "plot",
       .operands = "FORMULA...",
       .summary = "surfaces, curves and data",
       .run = run_plot,
       .introduction = plot_introduction(),
       .own_options = plot_options,
       .take_operands = take_plot_inputs},
      {.command = Command::effect,
       .name = "effect",
       .operands = "[NAME]",
       .summary = "3D effects on text",
       .run = run_effect,
       .introduction = effect_introduction,
       .own_options = effect_options,
       .words = effect_words()},
      {.command = Command::demo,
       .name = "demo",
       .operands = "",
       .summary = "a tour that needs no file",
       .run = run_demo,
       .introduction = "A tour that needs no file. Left and Right change the mode."},
      {.command = Command::doctor,
       .name = "doctor",
       .operands = "",
       .summary = "what this terminal can show",
       .run = [](const Request&, Stats&) { return run_doctor(); },
       .introduction = "Says what this terminal can show, with a test card.",
       .draws = false},
  };
  return table;
}

const CommandInfo& info_of(Command command) { return *std::ranges::find(commands(), command, &CommandInfo::command); }

}  // namespace diorama::app
