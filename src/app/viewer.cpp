#include "viewer.hpp"

#include <algorithm>
#include <stdexcept>

#include "inspect/part_panel.hpp"
#include "keys.hpp"
#include "models.hpp"
#include "output.hpp"
#include "overlay.hpp"

namespace diorama::app {
namespace {

void start_watching(Viewer& viewer) {
  if (viewer.request.inspect.watch)
    viewer.watch.emplace(viewer.shown_files(), make_load_options(viewer.request), viewer.stage.model);
}

void put_on_stage(Viewer& viewer, Model model) {
  viewer.notice = model.warnings.empty() ? "" : "warning: " + model.warnings[0];
  viewer.detail.reset();
  viewer.stage.replace(std::move(model));
  viewer.ruler = {};
  if (viewer.part >= viewer.stage.inspection.parts.all.size()) viewer.part.reset();
}

/// The meshes of hidden parts are out of the scene, so the work starts again whenever other parts show.
void start_detail_levels(Viewer& viewer) {
  const std::vector<bool>& hidden = viewer.stage.inspection.parts.hidden;
  if (!viewer.stage.wants_detail_levels() || (viewer.detail && viewer.hidden_from_detail == hidden)) return;
  viewer.detail.emplace(viewer.stage.model.scene);
  viewer.hidden_from_detail = hidden;
}

/// False if there is no news.
bool reload(Viewer& viewer, double now) {
  auto model = viewer.watch ? viewer.watch->poll(now) : std::nullopt;
  if (!model) return false;
  if (*model) {
    put_on_stage(viewer, std::move(**model));
  } else {
    viewer.notice = "not reloaded: " + model->error().message;
  }
  return true;
}

void select_part_at(Viewer& viewer, const Spot& spot) {
  const std::vector<NamedPart>& parts = viewer.stage.inspection.parts.all;
  const auto found =
      std::ranges::find_if(parts, [&](const NamedPart& part) { return std::ranges::count(part.nodes, spot.node) > 0; });
  if (found != parts.end()) viewer.part = found - parts.begin();
}

Response point_at(Viewer& viewer, const MouseEvent& event) {
  viewer.mouse.handle(event, viewer.stage.options, viewer.stage.camera);
  const int clicks = viewer.clicks.handle(event, SteadyClock{}.now());
  if (clicks == 0) return Response::none;
  const auto spot = spot_at(event.cell, viewer.stage, viewer.picker);
  if (!spot) require(fail(spot.error()));
  if (clicks == 2) {
    viewer.ruler = viewer.ruler_before_click;
    if (*spot) center_on(viewer.stage.camera, (*spot)->point);
    return Response::redraw;
  }
  viewer.ruler_before_click = viewer.ruler;
  if (viewer.part && *spot) select_part_at(viewer, **spot);
  if (!viewer.part && viewer.inspects()) viewer.ruler.click(*spot);
  return Response::redraw;
}

/// The terminal is given back before this returns.
Result<> interact(Viewer& viewer, const Destination& to, Stats& stats) {
  Stage& stage = viewer.stage;
  const auto terminal = open_terminal({.capabilities = stage.screen, .typed = to.typed});
  if (!terminal) return fail(terminal.error());
  TimedRenderer renderer(stats);
  TimedSink sink(stats, **terminal, false);
  SteadyClock clock;
  if (!stage.screen.unicode) stage.options.character = "#";
  return Loop{renderer, **terminal, sink, clock}.run(stage.model.scene, stage.camera, stage.options, viewer.hooks(),
                                                     pace_of(viewer.request));
}

}  // namespace

void require(const Result<>& result) {
  if (!result) throw std::runtime_error(result.error().message);
}

void Viewer::reset_view() {
  require(stage.start(viewport_aspect(stage.options)));
  home = stage.camera;
}

void Viewer::lay_out() {
  const Size most = request.size.value_or(Size{Frame::max_side, Frame::max_side - 1});
  stage.options.size = {std::min(terminal.width, most.width),
                        std::min(terminal.height - (has_status_row() ? 1 : 0), most.height)};
  // Until the user moves the camera, it keeps the model in view.
  if (!home || stage.camera == home) reset_view();
}

std::span<const std::string> Viewer::shown_files() const {
  return file ? std::span(request.files).subspan(*file, 1) : request.files;
}

void Viewer::show_file(std::optional<std::size_t> index) {
  file = index;
  auto model = (request.inspect.watch ? load_regular_files : load_together)(shown_files(), make_load_options(request));
  stage.name = title_of(shown_files());
  stage.inspection.parts = {};
  put_on_stage(*this, model ? std::move(*model) : Model{});
  if (!model) notice = model.error().message;
  reset_view();
  start_watching(*this);
}

Hooks Viewer::hooks() {
  const auto resize = [this](Size size) {
    terminal = size;
    lay_out();
  };
  const auto event = [this](const Event& input) {
    if (const auto* pointer = std::get_if<MouseEvent>(&input)) return point_at(*this, *pointer);
    if (!press(*this, std::get<KeyEvent>(input))) return Response::none;
    return quits ? Response::quit : Response::redraw;
  };
  const auto tick = [this](Tick now) {
    const bool has_news = reload(*this, now.time);
    require(stage.advance(now.delta));
    if (detail && (stage.camera != drawn_camera || stage.model.scene.revision() != drawn_revision))
      detail->poll(stage.model.scene);  // Only in motion, since new meshes count as motion.
    if (stage.moves()) return Motion::moving;
    return has_news ? Motion::noticed : watch ? Motion::watching : Motion::at_rest;
  };
  const auto overlay = [this](Frame& frame) {
    drawn_camera = stage.camera;
    drawn_revision = stage.model.scene.revision();
    start_detail_levels(*this);  // Only now, so that the first picture does not have to share the processor.
    stage.annotate(frame);
    ruler.draw(frame, stage);
    draw_readouts(*this, frame, part ? draw_parts(*this, frame) + 1 : 0);
    if (help_page) draw_help(*this, frame);
    if (has_status_row()) add_status_row(*this, frame);
  };
  return {resize, event, tick, overlay};
}

Result<> view(Stage& stage, const Request& request, const Destination& to, Stats& stats) {
  Viewer viewer{stage, request};
  if (request.inspect.step) viewer.file = 0;
  start_watching(viewer);
  return interact(viewer, to, stats).and_then([&] { return print(viewer.at_exit); });
}

}  // namespace diorama::app
