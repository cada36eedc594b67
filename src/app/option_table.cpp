#include "option_table.hpp"

#include "effects/effects.hpp"
#include "option_kit.hpp"

namespace diorama::app {
namespace {

Result<> set_glyphs(Request& request, std::string& field, Typed text) {
  field = text;
  return validate(request.render);
}

std::vector<Option> picture_options() {
  constexpr std::string_view group = "Picture";
  return {
      {group, "--size", "COLSxROWS", "default: the terminal, else 80x24",
       [](Request& r, Typed t) { return store(r.size, parse_size(t, Frame::max_side)); }},
      {group, "--mode", mode_names(), "how cells are drawn",
       [](Request& r, Typed t) { return store(r.render.mode, parse_mode(t)); }},
      choice(group, "--color", "auto|none|16|256|truecolor", "auto is none with NO_COLOR, or into a pipe",
             [](Request& r, int i) {
               if (i > 0) r.render.colors = static_cast<ColorDepth>(i - 1);
             }),
      {group, "--background", "none|#rrggbb", "default: none, so the terminal's own shows",
       [](Request& r, Typed t) {
         return store(r.render.background, parse_choice(t, "none") ? Color{} : parse_color(t));
       }},
      choice(group, "--draw", "faces|wire|both", "wire is silhouettes, boundaries and creases",
             [](Request& r, int i) {
               r.render.faces = i != 1;
               r.render.wireframe = i != 0;
             }),
      {group, "--crease", "DEG", "the least bend that wire shows; default 30",
       [](Request& r, Typed t) { return store(r.render.wire.crease_degrees, parse_number(t, 0, 180)); }},
      {group, "--ramp", "TEXT", "the glyphs of shade and ascii, from empty to bright",
       [](Request& r, Typed t) { return set_glyphs(r, r.render.ramp, t); }},
      {group, "--char", "C", "the glyph of fixed",
       [](Request& r, Typed t) { return set_glyphs(r, r.render.character, t); }},
      {group, "--light", "PRESET|X,Y,Z", "one light: upper-left, upper-right, front, above, left, right",
       [](Request& r, Typed t) { return store(r.light, parse_light(t)); }},
      choice(group, "--light-space", "world|camera", "what that light is fixed to",
             [](Request& r, int i) { r.light_space = static_cast<Space>(i); }),
      {group, "--cell-aspect", "R", "a cell's height over its width",
       [](Request& r, Typed t) { return store(r.render.cell_aspect, parse_number(t, 0.1, 10)); }},
      choice(group, "--antialias", "auto|on|off", "auto is on for stills and at rest",
             [](Request& r, int i) {
               if (i > 0) r.render.antialias = i == 1;
             }),
      choice(group, "--dither", "on|off", "patterns for shading, in braille and with few colours",
             [](Request& r, int i) { r.render.dither = i == 0; }),
      {group, "--exact", "", "every triangle and every changed cell in every frame",
       [](Request& r, Typed) { return store(r.render.exact, Result<bool>(true)); }},
  };
}

std::vector<Option> camera_options() {
  constexpr std::string_view group = "Camera";
  return {
      {group, "--eye", "X,Y,Z", "in the file's own coordinates",
       [](Request& r, Typed t) { return store(r.eye, parse_vector(t)); }},
      {group, "--target", "X,Y,Z", "default: the middle of the model",
       [](Request& r, Typed t) { return store(r.target, parse_vector(t)); }},
      choice(group, "--up", "x|y|z", "default: by format", [](Request& r, int i) { r.up = Mat3{1}[i]; }),
      {group, "--fov", "DEG", "vertical field of view; default 35",
       [](Request& r, Typed t) { return store(r.fov_degrees, parse_number(t, 0.1, 179)); }},
      flag(group, "--ortho", "parallel projection", &Request::orthographic),
  };
}

std::vector<Option> time_and_output_options() {
  constexpr std::string_view time = "Time", output = "Output";
  return {
      flag(time, "--still", "one frame, left in the scrollback", &Request::still),
      {time, "--time", "S", "start at this second",
       [](Request& r, Typed t) { return store(r.time, parse_number(t, -1e9, 1e9)); }},
      {time, "--frames", "N", "exactly N frames, with no keys",
       [](Request& r, Typed t) { return store(r.frames, parse_count(t, 1'000'000'000)); }},
      {time, "--fps", "N", "default 60; for a GIF, 25",
       [](Request& r, Typed t) { return store(r.fps, parse_number(t, 0.01, 1000)); }},
      {time, "--spin", "DEG", "degrees a second about the up axis",
       [](Request& r, Typed t) { return store(r.spin_degrees, parse_number(t, -1e6, 1e6)); }},
      {time, "--animation", "NAME", "a clip's name or number, or none",
       [](Request& r, Typed t) { return store(r.animation, Result<std::string>(t)); }},
      {output, "-o,--output", "FILE", ".txt, .ans, .png, .svg or .gif",
       [](Request& r, Typed t) { return store(r.output, parse_output(t)); }},
      {output, "--pixels", "WxH", "of a PNG or GIF; default 1280x720",
       [](Request& r, Typed t) { return store(r.pixels, parse_size(t, Samples::max_side)); }},
      {output, "--threads", "N", "default: all cores",
       [](Request& r, Typed t) { return store(r.threads, parse_count(t, 4096)); }},
      flag(output, "--stats", "times and bytes, on standard error", &Request::stats),
  };
}

Result<> set_effect(Request& request, Typed name) {
  std::string names;
  for (const Effect& effect : all_effects) names.append(names.empty() ? "" : "|").append(effect.name);
  return store(request.effect, parse_choice(name, names));
}

Result<> set_symbols(Request& request, Typed symbols) {
  request.effect_settings.symbols = symbols;
  return Encoder::create({.ramp = symbols}).transform([](const Encoder&) {});
}

Result<> check_effect(const Request& request) {
  const EffectSettings& settings = request.effect_settings;
  const std::string_view name = all_effects.at(*request.effect).name;
  const auto clash = [](const char* message) { return fail(ErrorKind::invalid_options, message); };
  if (settings.wrap_text && name != "texture") return clash("--text is for the effect texture");
  if ((settings.torus || settings.symbols) && name != "light")
    return clash("--shape and --symbols are for the effect light");
  if (settings.lesson && name != "camera") return clash("--lesson is for the effect camera");
  if (request.animation) return clash("--animation is for models; an effect has no clips");
  return {};
}

}  // namespace

std::vector<Option> effect_options() {
  constexpr std::string_view group = "Effect";
  return {
      {"Positionals", "NAME", " ", "with none, the effects are listed", set_effect},
      {group, "-i,--input", "FILE", "default: standard input, or a sample if that is a terminal",
       [](Request& r, Typed t) { return store(r.input, Result<std::string>(t)); }},
      flag(group, "--keep-colors", "keep the colours that the text has", &Request::keep_colors),
      choice(group, "--anchor", "nw|n|ne|w|c|e|sw|s|se", "where the text ends up; default nw",
             [](Request& r, int i) { r.effect_settings.anchor = Vec2(i % 3, i / 3) / 2.0F; }),
      {group, "--loop", "", "go on until a key is pressed",
       [](Request& r, Typed) { return store(r.effect_settings.loop, Result<bool>(true)); }},
      {group, "--text", "", "texture: wrap the text, not a grid",
       [](Request& r, Typed) { return store(r.effect_settings.wrap_text, Result<bool>(true)); }},
      choice(group, "--shape", "sphere|torus", "light: what is lit",
             [](Request& r, int i) { r.effect_settings.torus = i == 1; }),
      {group, "--symbols", "TEXT", "light: the symbols, from unlit to fully lit", set_symbols},
      {group, "--lesson", lesson_names(), "camera: what is shown",
       [](Request& r, Typed t) { return store(r.effect_settings.lesson, parse_choice(t, lesson_names())); }},
  };
}

std::vector<Option> drawing_options() {
  std::vector<Option> all;
  for (const auto& group : {picture_options(), camera_options(), time_and_output_options()})
    all.insert(all.end(), group.begin(), group.end());
  return all;
}

Result<> check_together(const Request& request) {
  const auto clash = [](const char* message) { return fail(ErrorKind::invalid_options, message); };
  if (request.eye && request.eye == request.target) return clash("--eye and --target are the same point");
  if (request.frames && (request.still || (request.output && !request.writes(FileKind::gif))))
    return clash("--frames does not go with --still, or with -o but for a .gif: they make one picture");
  if (info(request.render.mode).pixels && (request.writes(FileKind::text) || request.writes(FileKind::svg)))
    return clash("a .txt or .svg file holds glyphs, so it takes no pixel --mode");
  if (request.output && request.output->kind == FileKind::mesh && request.command != Command::plot)
    return clash("only plot writes meshes");
  if (request.effect) return check_effect(request);
  return {};
}

}  // namespace diorama::app
