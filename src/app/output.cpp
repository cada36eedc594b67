#include "output.hpp"

#include "viewer.hpp"

namespace diorama::app {
namespace {

/// A GIF holds a clip, or else one turn: even of a model that would stand still.
Film film_of(Stage& stage, const Request& request) {
  constexpr double turntable_seconds = 4, usual_spin_seconds = 12;
  Film film{stage.model.scene,
            stage.camera,
            stage.options,
            [&](double seconds) { return stage.start_later(seconds); },
            2 * pi,
            [&](Frame& frame) { stage.annotate(frame); }};
  if (stage.spinning) film.length = 360 / std::abs(*request.spin_degrees);
  if (stage.clip) film.length = stage.model.clips[*stage.clip].duration();
  if (request.writes(FileKind::gif) && !stage.moves() && !request.spin_degrees) {
    stage.spinning = true;
    film.length = turntable_seconds;
    film.seek = [&](double seconds) {
      return stage.start_later(0).and_then(
          [&] { return stage.advance(seconds * usual_spin_seconds / turntable_seconds); });
    };
  } else if (!stage.moves()) {
    film.length = 0;
  }
  return film;
}

}  // namespace

Result<> present(Stage& stage, const Request& request, Stats& stats) {
  const Destination to = destination_for(request);
  stage.screen = to.capabilities;
  stage.options.mode = prefer_pixels(to.capabilities, stage.model.scene, stage.options);
  if (auto fitted = to.fit(stage.options); !fitted) return fitted;
  stage.choose_colors();
  if (to.reads_keys) return view(stage, request, to, stats);

  if (auto started = stage.start(viewport_aspect(stage.options)); !started) return started;
  const Film film = film_of(stage, request);
  if (!request.frames || request.output) return save_or_print(film, request, to, stats);
  if (*request.frames > 1 && film.length > 0 && stage.wants_detail_levels()) add_detail_levels(stage.model.scene);
  return play_frames(film, request, to, stats);
}

}  // namespace diorama::app
