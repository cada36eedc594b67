#include "film.hpp"

#include <diorama/formats/pictures.hpp>
#include <diorama/formats/write.hpp>

#include "image_files.hpp"
#include "output.hpp"
#include "viewer.hpp"

namespace diorama::app {

Result<> save_or_print(const Film& film, const Request& request, const Destination& to, Stats& stats) {
  const auto store = [&](const std::string& bytes) {
    return timed(stats.write, [&] { return deliver(bytes, request, stats); });
  };
  if (request.writes(FileKind::gif)) return make_gif(film, request, to, stats).and_then(store);
  if (request.writes(FileKind::png)) return make_png(film, to, stats).and_then(store);

  TimedRenderer renderer(stats);
  const RenderOptions& options = film.options;
  const auto picture = film.seek(0).and_then([&] { return renderer.render(film.scene, film.camera, options); });
  if (!picture) return fail(picture.error());
  film.annotate((*picture)->frame());
  return store(timed(stats.write, [&] {
    return request.writes(FileKind::svg)
               ? encode_svg((*picture)->frame(), {*options.colors, options.background}, options.cell_aspect.value_or(2))
               : to_still(**picture, to.capabilities);
  }));
}

Result<> play_frames(const Film& film, const Request& request, const Destination& to, Stats& stats) {
  const int rows = rows_for(film.options);
  const auto terminal = to.is_terminal ? open_terminal({rows, to.capabilities})
                                       : open_stream(stdout, {to.size.width, rows}, to.capabilities);
  if (!terminal) return fail(terminal.error());
  TimedRenderer renderer(stats);
  TimedSink sink(stats, **terminal, true);
  SteadyClock paced;
  ManualClock at_once;
  const auto tick = [&](Tick now) {
    require(film.seek(now.time));
    return Motion::moving;
  };
  return Loop{renderer, **terminal, sink, to.is_terminal ? static_cast<Clock&>(paced) : at_once}.run(
      film.scene, film.camera, film.options, {.resize = [](Size) {}, .tick = tick, .overlay = film.annotate},
      pace_of(request));
}

Result<> deliver(std::string_view bytes, const Request& request, Stats& stats) {
  stats.bytes = bytes.size();
  return request.output ? write_file(request.output->path, bytes) : print(bytes);
}

Pace pace_of(const Request& request) { return {request.fps.value_or(Pace{}.fps), request.frames}; }

int rows_for(const RenderOptions& options) { return options.size.height + (info(options.mode).pixels ? 1 : 0); }

}  // namespace diorama::app
