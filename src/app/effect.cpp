#include "effect.hpp"

#include <unistd.h>

#include <cstring>
#include <diorama/base/text.hpp>
#include <diorama/motion/orbit.hpp>
#include <diorama/runtime/loop.hpp>
#include <format>

#include "effects/effects.hpp"
#include "film.hpp"
#include "output.hpp"

namespace diorama::app {
namespace {

/// In place, an effect takes this many rows unless its text needs more, so that it does not clear a tall terminal.
constexpr int usual_rows = 24;

std::string list_effects() {
  std::string list = "Usage: diorama effect NAME [--input FILE], or pipe text into it\n\n";
  for (const Effect& effect : all_effects) list += std::format("  {:<11}{}\n", effect.name, effect.summary);
  return list;
}

/// Stops just past the limit, so that an endless pipe is refused too.
Result<std::string> read_bytes(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"),
                                                               std::fclose);
  std::FILE* const file = path == "-" ? stdin : opened.get();
  std::string bytes;
  for (std::array<char, 1 << 16> chunk; file && bytes.size() <= Text::max_bytes;) {
    const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file);
    bytes.append(chunk.data(), count);
    if (count < chunk.size()) break;
  }
  if (!file || std::ferror(file) != 0) return fail(ErrorKind::io, std::strerror(errno));
  return bytes;
}

Result<Text> read_input(const Request& request) {
  if (!request.input && isatty(STDIN_FILENO) != 0) return sample_text;
  const std::string path = request.input.value_or("-");
  return read_bytes(path)
      .and_then([&](const std::string& bytes) {
        return Text::read(bytes, request.keep_colors ? Text::Colors::keep : Text::Colors::drop);
      })
      .and_then([](const Text& read) -> Result<Text> {
        if (Text text = read.trimmed(); text.size().height > 0) return text;
        return fail(ErrorKind::bad_file, "the input is empty, so there is no text to show");
      })
      .transform_error([&](const Error& error) {
        return Error{error.kind,
                     std::format("{}: {}", path == "-" ? "standard input" : printable(path), error.message)};
      });
}

/// An effect, seen as the request asks.
class Player {
 public:
  Player(const Request& request, const Destination& to, const RenderOptions& options, Text text, Stats& stats)
      : request_(request), to_(to), stats_(stats), text_(std::move(text)), show_(text_, options, [&] {
          EffectSettings settings = request.effect_settings;
          settings.unicode = to.capabilities.unicode;
          return settings;
        }()) {
    Camera& camera = show_.camera;
    if (request.eye) camera.eye = *request.eye;
    if (request.target) camera.target = *request.target;
    if (request.up) camera.up = *request.up;
    if (request.fov_degrees) camera.lens = Perspective{*request.fov_degrees};
    if (request.orthographic) camera.lens = Orthographic{view_height(camera)};
    all_effects.at(*request.effect).build(show_);
  }

  /// One picture, or a file. Past the end a picture in text is the text, and all of it.
  Result<> save_or_print() {
    if (show_.has_ended(request_.time) && !fits() && !makes_image(request_))
      return deliver(whole_text(), request_, stats_);
    return app::save_or_print(film(), request_, to_, stats_);
  }

  Result<> play_frames() {
    auto played = app::play_frames(film(), request_, to_, stats_);
    const double last = request_.time + static_cast<double>(*request_.frames - 1) / pace_of(request_).fps;
    return played && show_.has_ended(last) && !fits() ? print(whole_text()) : played;
  }

  /// However this ends, the terminal itself leaves the text.
  Result<> play_in_place() {
    if (show_.has_ended(request_.time)) return print(whole_text());
    const Size canvas = show_.options.size;
    const auto terminal = open_terminal({.rows_in_place = rows_for(show_.options),
                                         .capabilities = to_.capabilities,
                                         .last_words = whole_text(),
                                         .close_on_input = true});
    if (!terminal) return fail(terminal.error());
    std::stop_source end;
    const Hooks hooks{.resize =
                          [&](Size size) {
                            if (size.width < canvas.width || size.height < canvas.height) end.request_stop();
                          },
                      .tick =
                          [&](Tick now) {
                            seek(request_.time + now.time);
                            if (show_.has_ended(request_.time + now.time)) end.request_stop();
                            return Motion::moving;
                          }};
    TimedRenderer renderer(stats_);
    TimedSink sink(stats_, **terminal, false);
    SteadyClock clock;
    return Loop{renderer, **terminal, sink, clock}.run(show_.scene, camera_, show_.options, hooks, pace_of(request_),
                                                       end.get_token());
  }

  std::string whole_text() const { return to_ansi(text_, *show_.options.colors, fits() ? show_.corner() : Point{}); }

 private:
  Film film() {
    constexpr double time_to_read = 2;
    return {show_.scene, camera_, show_.options,
            [this](double seconds) {
              seek(request_.time + seconds);
              return Result<>{};
            },
            std::max(show_.timeline.duration() - request_.time, 0.0) + (show_.settings.loop ? 0 : time_to_read)};
  }

  bool fits() const {
    return text_.size().width <= show_.options.size.width && text_.size().height <= show_.options.size.height;
  }

  void seek(double time) {
    show_.seek(time);
    camera_ = show_.camera;
    orbit(camera_, -glm::radians(request_.spin_degrees.value_or(0) * time));
  }

  const Request& request_;
  const Destination& to_;
  Stats& stats_;
  Text text_;
  Show show_;
  Camera camera_;
};

}  // namespace

Result<> run_effect(const Request& request, Stats& stats) {
  if (!request.effect) return print(list_effects());
  const auto text = timed(stats.load, [&] { return read_input(request); });
  if (!text) return fail(text.error());

  Destination to = destination_for(request);
  const bool plays = to.reads_keys;
  if (to.is_terminal && !request.size)
    to.size.height = std::min(to.size.height, std::max(usual_rows, text->size().height + 4));
  if (plays) {
    const Size window = window_of(STDOUT_FILENO).size;
    to.size = {std::min(to.size.width, window.width), std::min(to.size.height, window.height)};
  }
  RenderOptions options = request.render;
  if (request.light)
    options.lighting =
        std::vector<Light>{DirectionalLight{.toward = request.light->toward, .space = request.light_space}};
  if (auto fitted = to.fit(options); !fitted) return fitted;

  Player player(request, to, options, *text, stats);
  if (request.frames && !request.output) return player.play_frames();
  if (plays) return player.play_in_place();
  if (request.still || request.output) return player.save_or_print();
  // A terminal that cannot play still gets its text, and so does a pipe unless a frame is selected.
  if (to.is_terminal) return print(player.whole_text());
  if (request.inspect.given.contains("--time")) return player.save_or_print();
  return deliver(to_ansi(*text, *options.colors, {}), request, stats);
}

}  // namespace diorama::app
