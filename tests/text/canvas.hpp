#pragma once

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <diorama/diorama.hpp>

#include "support/drawing.hpp"

namespace diorama::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Lines = std::vector<std::string>;

/// Without the spaces at their ends.
inline Lines lines_of(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    lines.emplace_back(line.substr(0, line.find_last_not_of(' ') + 1));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

inline Lines lines_of(const Text& text) { return lines_of(std::string_view(to_ansi(text, ColorDepth::none))); }

inline Quat turn(float degrees, Vec3 about) { return glm::angleAxis(glm::radians(degrees), about); }

/// A scene under the text camera with parallel projection.
struct Canvas {
  RenderOptions options;
  Camera camera = flat_text_camera(options);
  Scene scene;
  Renderer renderer;

  explicit Canvas(Size size, float row_scale = 2) : options{.size = size, .cell_aspect = row_scale} {}

  Result<Picture*> render() { return renderer.render(scene, camera, options); }
  Frame frame() { return must(render())->frame(); }
  Lines lines() { return lines_of(std::string_view(frame().to_string())); }
  Cell middle() { return frame().at({options.size.width / 2, options.size.height / 2}); }
};

}  // namespace diorama::test
