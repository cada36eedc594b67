#pragma once

#include <diorama/cells/encoder.hpp>

#include "cells/blend.hpp"
#include "cells/fit.hpp"

namespace diorama {

/// What one cell of a block mode should show, and how near to that a glyph in given colours comes.
///
/// An error is the mean, over the samples, of the squared distance between colours whose channels run to 255. Covering
/// a sample that should be clear, or the reverse, is an error beyond any price.
class Patch {
 public:
  static constexpr float forbidden = 1e6F;

  /// For each sample, its share of the error if it is given one colour.
  using Errors = std::array<float, 8>;

  Patch(const Samples& samples, const Encoder& encoder, Point cell) {
    // So that no trace of a model is left where it has been.
    constexpr float background_weight = 8;
    const auto [width, height] = encoder.samples_per_cell();
    count_ = width * height;
    const Color* row = &samples.colors()[static_cast<std::size_t>(cell.y) * height * samples.stride() + cell.x * width];
    for (int i = 0; i < count_; row += samples.stride()) {
      for (const Color sample : std::span(row, width)) {
        const bool covered = sample.a >= min_coverage;
        covered_ |= static_cast<unsigned>(covered) << i;
        const Color shown = covered || encoder.background().a != 0 ? over(sample, encoder.background()) : Color{};
        set(i++, place_of(shown), covered ? 1 : background_weight);
      }
    }
  }

  /// What a glyph shows, with `count` samples in all.
  Patch(int count, unsigned mask, Color foreground, Color background) : count_(count), covered_(full_mask()) {
    for (int i = 0; i < count; ++i) set(i, place_of((mask >> i & 1) != 0 ? foreground : background), 1);
  }

  unsigned full_mask() const { return (1U << count_) - 1; }
  bool is_empty() const { return covered_ == 0; }

  /// A clear background lets the terminal's own show.
  Errors as_background(Color color) const { return errors_of(place_of(color)); }
  /// A clear foreground is the colour of the terminal's text, which suits no sample.
  Errors as_foreground(Color color) const { return errors_of(color.a == 0 ? Vec3{-clear} : place_of(color)); }

  static float total(const Errors& e) { return ((e[0] + e[4]) + (e[2] + e[6])) + ((e[1] + e[5]) + (e[3] + e[7])); }

  static float error_of(unsigned mask, const Errors& foreground, const Errors& background) {
    Errors chosen;
    for (int i = 0; i < 8; ++i) chosen[i] = (mask & bits[i]) != 0 ? foreground[i] : background[i];
    return total(chosen);
  }

  /// The error of `best_mask`.
  static float least_error(const Errors& foreground, const Errors& background) {
    Errors least;
    for (int i = 0; i < 8; ++i) least[i] = std::min(foreground[i], background[i]);
    return total(least);
  }

  static unsigned best_mask(const Errors& foreground, const Errors& background) {
    unsigned mask = 0;
    for (int i = 0; i < 8; ++i) mask |= foreground[i] < background[i] ? bits[i] : 0;
    return mask;
  }

  /// The one colour that suits some samples best.
  Color mean(unsigned mask) const {
    Errors weights, red, green, blue;
    for (int i = 0; i < 8; ++i) {
      weights[i] = (mask & bits[i]) != 0 ? weights_[i] : 0;
      red[i] = red_[i] * weights[i];
      green[i] = green_[i] * weights[i];
      blue[i] = blue_[i] * weights[i];
    }
    const Vec3 sum{total(red), total(green), total(blue)};
    return sum.r < 0 ? Color{} : color_from(sum / std::max(total(weights), 1e-6F));
  }

 private:
  static constexpr float clear = -1e4F;
  static constexpr std::array<unsigned, 8> bits{1, 2, 4, 8, 16, 32, 64, 128};

  static Vec3 place_of(Color color) { return color.a == 0 ? Vec3{clear} : channels_of(color); }

  void set(int i, Vec3 place, float weight) {
    red_[i] = place.r;
    green_[i] = place.g;
    blue_[i] = place.b;
    weights_[i] = weight / static_cast<float>(count_);
  }

  Errors errors_of(Vec3 color) const {
    Errors errors;
    for (int i = 0; i < 8; ++i) {
      const float r = red_[i] - color.r, g = green_[i] - color.g, b = blue_[i] - color.b;
      errors[i] = (r * r + g * g + b * b) * weights_[i];
    }
    return errors;
  }

  int count_;
  unsigned covered_ = 0;
  Errors red_{}, green_{}, blue_{}, weights_{};
};

}  // namespace diorama
