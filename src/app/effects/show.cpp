#include "show.hpp"

namespace diorama::app {
namespace {

constexpr double flight_seconds = 1.3;

/// How far along its flight one of `count` letters is. They leave in reading order, and are in the air together.
float flown(float progress, std::size_t index, std::size_t count) {
  constexpr float stagger = 0.4F;
  const float delay = stagger * static_cast<float>(index) / static_cast<float>(count);
  return ease::in_out(ease::cubic)((progress - delay) / (1 - stagger));
}

}  // namespace

std::shared_ptr<const std::vector<Appearance>> shades_of(const Gradient& gradient) {
  constexpr int steps = 16;
  auto shades = std::make_shared<std::vector<Appearance>>();
  for (int i = 0; i < steps; ++i) shades->push_back({.color = gradient.at(static_cast<float>(i) / (steps - 1))});
  return shades;
}

Show::Show(const Text& input, const RenderOptions& canvas, EffectSettings chosen)
    : settings(std::move(chosen)),
      options(canvas),
      text(input.wrapped(canvas.size)),
      row_scale(canvas.cell_aspect.value_or(2)),
      room(canvas.size.width, static_cast<float>(canvas.size.height) * row_scale),
      unit(std::min(room.x / 80, room.y / 48)),
      camera(text_camera(canvas, 1.5F * std::max({80.0F, room.x, room.y}))) {}

Point Show::corner() const {
  const Vec2 spare(options.size.width - text.size().width, options.size.height - text.size().height);
  return {static_cast<int>(spare.x * settings.anchor.x), static_cast<int>(spare.y * settings.anchor.y)};
}

Vec3 Show::aligned(Size block) const {
  return Vec3(-((options.size.width + block.width) % 2), (options.size.height + block.height) % 2, 0) *
         Vec3{0.5F, row_scale / 2, 0};
}

std::vector<Character> Show::sign(const Text& layout, const Gradient& colors, float z) const {
  const auto by_light = shades_of(colors);
  std::vector<Character> letters = characters_of(layout);
  attach_to_plane(letters, row_scale, z);
  for (Character& each : letters) {
    if (each.letter.color.a == 0) each.by_light = by_light;
  }
  return letters;
}

void Show::caption(const Text& words, float x) {
  const float left = (room.x - static_cast<float>(words.size().width)) / 2 + x;
  std::vector<Character> letters = characters_of(words, {static_cast<int>(left), options.size.height - 1});
  for (Character& each : letters) each.letter.color = 0x80868e;
  captions_.add({.characters = std::move(letters)});
}

void Show::fly_home(Node source, Timeline::Queue& queue) {
  const std::vector<Character> homes = characters_of(text, corner());
  std::vector<Character> waiting = source.get()->characters;
  const std::size_t own = std::min(waiting.size(), homes.size());
  waiting.resize(homes.size(), {.visible = false});
  attach_to_surface(std::span(waiting).subspan(own), source.get()->mesh);
  for (std::size_t i = 0; i < homes.size(); ++i) waiting[i].cell = homes[i].cell;
  source.edit([&](NodeData& data) { data.characters = waiting; });

  const auto fly = [this, source, homes, waiting, last = 0.0F](float progress) mutable {
    if (std::exchange(last, progress) == progress) return;
    source.edit([&](NodeData& data) {
      for (std::size_t i = 0; i < homes.size(); ++i) {
        const float share = flown(progress, i, homes.size());
        Character& letter = data.characters[i] = waiting[i];
        if (share == 0) continue;
        letter.letter = homes[i].letter;
        letter.attachment = 1 - share;
        letter.visible = true;
        letter.by_light = nullptr;
        if (share < 1 && letter.letter.color.a == 0) letter.letter.color = gradient.at(1 - share * share);
      }
    });
  };
  queue.run(fly, {flight_seconds});
}

Timeline::Queue& Show::wait_until(const Node& node, double seconds) {
  Timeline::Queue& queue = timeline.of(node);
  return queue.hold(seconds - queue.end());
}

void Show::end_with(const Node& source) {
  if (settings.loop) return;
  const double start = timeline.duration();
  const double shrunk = start + 0.75 * flight_seconds;
  fly_home(source, timeline.add_queue().hold(start));
  for (const Node& body : bodies_.children()) {
    wait_until(body, start).scale_to(Vec3{0}, {shrunk - start, ease::in(ease::back)});
    // Characters do not shrink, so all but those in flight must be hidden.
    const bool carries_source = body == source || body == source.parent();
    for (const Node& part : carries_source ? body.children() : std::vector{body}) {
      if (part != source) wait_until(part, shrunk).set_visible(false);
    }
  }
  wait_until(captions_, start).set_visible(false);
  wait_until(bodies_, start + flight_seconds).set_visible(false);
  const Node ending = scene.add({.characters = characters_of(text, corner()), .visible = false});
  wait_until(ending, start + flight_seconds).set_visible(true);
}

void Show::seek(double seconds) {
  const double length = timeline.duration();
  timeline.seek(settings.loop ? seconds - length * std::floor(seconds / length) : std::max(seconds, 0.0));
}

Lettering Show::get_fallback_lettering(CharacterLook look) const {
  if (has_blocks()) return {};
  return {{std::move(look)}};
}

}  // namespace diorama::app
