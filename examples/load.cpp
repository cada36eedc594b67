// A model from a file, playing its first clip if it has one.

#include <diorama/diorama.hpp>
#include <diorama/formats/model.hpp>
#include <iostream>

int main(int argc, char** argv) {
  using namespace diorama;
  const auto done = load(argc > 1 ? argv[1] : "-").and_then([](Model model) {
    const auto play = [&](Tick tick) {
      if (!model.clips.empty()) model.clips[0].apply_looped(model.scene, tick.time);
    };
    return run(model.scene, Camera::framing(model.scene, {.from = Vec3{1}, .up = model.up}), play);
  });
  if (!done) std::cerr << done.error().message << '\n';
  return done ? 0 : 1;
}
