#pragma once

#include <diorama/base/image.hpp>
#include <ostream>
#include <span>
#include <string_view>

namespace diorama::test {

/// A scene that shows one feature of the renderer. Its expected picture is `images/NAME.png`.
struct ReferenceScene {
  std::string_view name;
  Image (*render)();

  friend void PrintTo(const ReferenceScene& scene, std::ostream* out) { *out << scene.name; }
};

std::span<const ReferenceScene> get_reference_scenes();

}  // namespace diorama::test
