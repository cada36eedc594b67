#include <algorithm>
#include <diorama/runtime/loop.hpp>
#include <diorama/runtime/redraws.hpp>
#include <format>

#include "base/try.hpp"
#include "runtime/caught.hpp"

namespace diorama {
namespace {

constexpr Seconds watching_time{0.1};

Response quit_on_q(const Event& event) {
  return event == Event{KeyEvent{U'q'}} || event == Event{KeyEvent{key::escape}} ? Response::quit : Response::none;
}

/// Draws fewer pixels by a factor on each side, and no more than a frame has time for on a dense screen.
void coarsen(RenderOptions& options, int factor) {
  constexpr double most_pixels = 2.5e6;
  const Size cell = cell_pixels_of(options);
  const double pixels = static_cast<double>(cell.width * options.size.width) * cell.height * options.size.height;
  factor = std::max(factor, static_cast<int>(std::ceil(std::sqrt(pixels / most_pixels))));
  options.cell_pixels = {(cell.width + factor - 1) / factor, (cell.height + factor - 1) / factor};
}

/// One run of a loop.
class Run {
 public:
  Run(const Loop& loop, const Scene& scene, const Camera& camera, const RenderOptions& options, const Hooks& hooks,
      const Pace& pace)
      : loop_(loop), scene_(scene), camera_(camera), options_(options), hooks_(hooks), pace_(pace) {}

  Result<> go(const std::stop_token& stop) {
    if (hooks_.resize) hooks_.resize(size_);
    while (!stop.stop_requested() && !quit_) {
      if (loop_.terminal.ready()) {
        if (pace_.frames && next_.index == *pace_.frames) break;
        if (const auto time = due(); time && *time <= loop_.clock.now()) DIORAMA_TRY(step());
      }
      DIORAMA_TRY(wait(stop));
    }
    return {};
  }

 private:
  /// When there is next something to do, if ever.
  std::optional<Seconds> due() const {
    if (pace_.frames && next_.index == *pace_.frames) return start_;
    if (awake_ || pace_.frames || !loop_.sink.finished()) return next_tick_;
    if (const auto time = redraws_.settles_at()) return std::max(next_tick_, *time);
    if (watching_) return next_tick_ + watching_time;
    return std::nullopt;
  }

  Result<> wait(const std::stop_token& stop) {
    const bool was_ready = loop_.terminal.ready();
    const std::optional<Seconds> until = was_ready ? due() : std::nullopt;
    const Seconds before = loop_.clock.now();
    events_.clear();
    DIORAMA_TRY(loop_.terminal.wait(until ? std::optional(std::max(*until - before, Seconds{0})) : std::nullopt, stop,
                                    events_));
    // A terminal that cannot wait leaves that to the clock.
    if (until && events_.empty() && !loop_.terminal.waits()) loop_.clock.sleep_until(*until, stop);
    for (const Event& event : events_) handle(event);
    return {};
  }

  void handle(const Event& event) {
    if (quit_) return;
    awake_ = true;
    if (std::holds_alternative<Closed>(event)) {
      quit_ = true;
    } else if (std::holds_alternative<ScreenLost>(event)) {
      loop_.sink.forget();
      stale_ = true;
      if (std::exchange(size_, loop_.terminal.size()) != size_ && hooks_.resize) hooks_.resize(size_);
    } else {
      const Response response = hooks_.event ? hooks_.event(event) : quit_on_q(event);
      stale_ |= response == Response::redraw;
      quit_ = response == Response::quit;
    }
  }

  Result<> step() {
    const Seconds now = loop_.clock.now();
    const Seconds interval{1 / pace_.fps};
    // Ticks keep to their deadlines, but time that was lost is not made up.
    next_tick_ = now - next_tick_ < interval ? next_tick_ + interval : now + interval;
    const double time = pace_.frames ? static_cast<double>(next_.index) / pace_.fps : (now - start_).count();
    const Tick tick{time, moving_ ? time - next_.time : 0, next_.index};
    next_ = {time, 0, tick.index + 1};
    const Motion motion = hooks_.tick ? hooks_.tick(tick) : Motion::moving;
    awake_ = motion == Motion::moving;
    watching_ = motion == Motion::watching || motion == Motion::noticed;
    stale_ |= motion == Motion::noticed;
    moving_ = awake_ || pace_.frames;

    wanted_ = options_;
    if (!hooks_.resize)
      wanted_.size = {std::min(size_.width, Frame::max_side), std::min(size_.height, Frame::max_side)};
    DIORAMA_TRY(fit_to(loop_.terminal.capabilities(), wanted_));
    if (!stale_ && !pace_.frames && !redraws_.is_due(scene_, camera_, wanted_, now))
      return loop_.sink.finished() || !picture_ ? Result<>{} : show();
    stale_ = false;
    redraws_.begin(scene_, camera_, wanted_, now, next_.index == pace_.frames);
    if (wanted_.in_motion && !wanted_.exact && info(wanted_.mode).pixels) coarsen(wanted_, loop_.sink.coarseness());
    return draw();
  }

  Result<> draw() {
    const auto picture =
        caught(ErrorKind::render_failed, [&] { return loop_.renderer.render(scene_, camera_, wanted_); });
    DIORAMA_TRY(picture);
    picture_ = *picture;
    if (hooks_.overlay) hooks_.overlay(picture_->frame());
    return show();
  }

  Result<> show() {
    return caught(ErrorKind::sink_failed, [&] { return loop_.sink.show(*picture_); }).transform_error([](Error error) {
      error.kind = ErrorKind::sink_failed;
      return error;
    });
  }

  const Loop& loop_;
  const Scene& scene_;
  const Camera& camera_;
  const RenderOptions& options_;
  const Hooks& hooks_;
  const Pace& pace_;

  std::vector<Event> events_;
  Size size_ = loop_.terminal.size();
  Seconds start_ = loop_.clock.now();
  Seconds next_tick_ = start_;
  Tick next_;  ///< The next index, with the time of the last tick.
  bool awake_ = true, moving_ = false, watching_ = false, stale_ = true, quit_ = false;
  Redraws redraws_ = pace_.frames ? Redraws(Seconds{0}) : Redraws();
  RenderOptions wanted_;
  Picture* picture_ = nullptr;
};

}  // namespace

Result<> validate(const Pace& pace) {
  if (!(pace.fps >= 0.01 && pace.fps <= 1000)) {
    return fail(ErrorKind::invalid_options,
                std::format("the frame rate is {:.15g}, but must be from 0.01 to 1000", pace.fps));
  }
  if (pace.frames.value_or(0) < 0) return fail(ErrorKind::invalid_options, "the number of frames is negative");
  return {};
}

Result<> Loop::run(const Scene& scene, const Camera& camera, const RenderOptions& options, const Hooks& hooks,
                   const Pace& pace, const std::stop_token& stop) const {
  DIORAMA_TRY(validate(pace));
  return caught(ErrorKind::loop_failed, [&] { return Run(*this, scene, camera, options, hooks, pace).go(stop); });
}

}  // namespace diorama
