#pragma once

#include <diorama/base/image.hpp>
#include <diorama/base/size.hpp>
#include <span>

namespace diorama {

struct Sample {
  Color color{};         ///< Already lit. Its alpha is how much of the sample is covered.
  float brightness = 0;  ///< The light on the surface, from 0 to 1, whatever the surface's colour.
  float nearness = 0;    ///< Depth, from 0 at the far plane to 1 at the near one.

  bool operator==(const Sample&) const = default;
};

/// The picture before it becomes cells. Writes outside it are ignored, and reads there give an empty sample.
class Samples {
 public:
  static constexpr int max_side = 8192;
  static constexpr int row_step = 16;  ///< Rows are padded to a multiple of this.

  /// Each side is clamped to 0 to `max_side`.
  explicit Samples(Size size = {}) { reset(size); }

  /// Empties every sample, at a new size.
  void reset(Size size);
  void clear() { reset(size()); }
  /// Empties the samples of one row from column `begin` up to `end`.
  void clear_span(int y, int begin, int end);

  Size size() const { return size_; }
  Sample at(Point point) const;

  /// Writes the sample unless a nearer one is there.
  void plot(Point point, const Sample& sample);
  /// Plots a line whose nearness runs from that of `sample` to `end_nearness`.
  void draw_line(Point from, Point to, const Sample& sample, float end_nearness);

  /// The colours, laid over `background` unless that is clear.
  Image to_image(Color background = {}) const;

  /// Each part of the samples by itself, in rows that start `stride()` apart. Brightness runs from 0 to 255 here.
  int stride() const { return (size_.width + row_step - 1) / row_step * row_step; }
  std::span<Color> colors() { return colors_; }
  std::span<const Color> colors() const { return colors_; }
  std::span<std::uint8_t> brightness() { return brightness_; }
  std::span<const std::uint8_t> brightness() const { return brightness_; }
  std::span<float> nearness() { return nearness_; }
  std::span<const float> nearness() const { return nearness_; }

 private:
  std::size_t index_of(Point point) const { return static_cast<std::size_t>(point.y) * stride() + point.x; }

  Size size_;
  Array<Color> colors_;
  Array<std::uint8_t> brightness_;
  Array<float> nearness_;
};

}  // namespace diorama
