#pragma once

#include <diorama/runtime/loop.hpp>
#include <diorama/runtime/mouse_orbit.hpp>

#include "destination.hpp"
#include "detail.hpp"
#include "inspect/ruler.hpp"
#include "inspect/watch.hpp"
#include "stage.hpp"
#include "stats.hpp"

namespace diorama::app {

/// What the interactive view holds, beside its stage.
struct Viewer {
  Stage& stage;
  const Request& request;
  Mode first_mode = stage.options.mode;

  std::optional<int> help_page{};
  std::optional<std::size_t> part{};  ///< The selected one, while they are listed.
  std::optional<std::size_t> file{};  ///< The one that is shown, unless all are.
  Ruler ruler{};
  std::string notice{};   ///< Shown until the next key or reload.
  std::string at_exit{};  ///< Printed once the terminal is given back.
  bool shows_status = true;
  bool quits = false;
  Size terminal{};

  /// Connects the viewer to a loop. A hook that fails throws.
  Hooks hooks();

  void reset_view();
  void lay_out();
  bool has_status_row() const { return shows_status && terminal.height > 2; }
  bool inspects() const { return request.command == Command::view; }

  std::span<const std::string> shown_files() const;
  /// Loads one of the request's files, or all of them, and frames it.
  void show_file(std::optional<std::size_t> index);

  // What the hooks keep.
  MouseOrbit mouse{};
  Clicks clicks{};
  Ruler ruler_before_click{};
  Renderer picker{};
  std::optional<Watch> watch{};
  std::optional<Camera> home{};  ///< The camera that the stage started with.
  std::optional<DetailBuilder> detail{};
  std::vector<bool> hidden_from_detail{};
  Camera drawn_camera{};
  std::uint64_t drawn_revision = 0;
};

/// Shows the stage until the user quits.
Result<> view(Stage& stage, const Request& request, const Destination& to, Stats& stats);

/// Throws the error of a result, to end a loop from one of its hooks.
void require(const Result<>& result);

}  // namespace diorama::app
