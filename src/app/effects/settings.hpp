#pragma once

#include <diorama/base/text_block.hpp>
#include <optional>

namespace diorama::app {

/// What the command line says about an effect.
struct EffectSettings {
  Vec2 anchor{0};  ///< The shares of the spare columns and rows that lie left of the text and above it.
  bool loop = false;
  bool unicode = true;

  bool wrap_text = false;         ///< texture
  std::optional<bool> torus{};    ///< light
  std::optional<Text> symbols{};  ///< light
  std::optional<int> lesson{};    ///< camera: a place in `lesson_names()`
};

/// Joined by `|`.
std::string lesson_names();

}  // namespace diorama::app
