#include <cstring>
#include <diorama/cells/samples.hpp>

#include "cells/blend.hpp"
#include "cells/line.hpp"

namespace diorama {

void Samples::reset(Size size) {
  size_ = {std::clamp(size.width, 0, max_side), std::clamp(size.height, 0, max_side)};
  const std::size_t count = index_of({0, size_.height});
  colors_.resize(count);
  brightness_.resize(count);
  nearness_.resize(count);
  for (int y = 0; y < size_.height; ++y) clear_span(y, 0, stride());
}

void Samples::clear_span(int y, int begin, int end) {
  begin = std::max(begin, 0);
  end = std::min(end, stride());
  if (begin >= end || !contains(size(), {0, y})) return;
  const auto zero = [&](auto& plane) {
    std::memset(&plane[index_of({begin, y})], 0, (end - begin) * sizeof(plane[0]));
  };
  zero(colors_);
  zero(brightness_);
  zero(nearness_);
}

Sample Samples::at(Point point) const {
  if (!contains(size(), point)) return {};
  const std::size_t i = index_of(point);
  return {colors_[i], brightness_[i] / 255.0F, nearness_[i]};
}

void Samples::plot(Point point, const Sample& sample) {
  if (!contains(size(), point) || !(sample.nearness >= nearness_[index_of(point)])) return;
  const std::size_t i = index_of(point);
  colors_[i] = sample.color;
  brightness_[i] = scaled(Color{0xffffff}, sample.brightness).r;
  nearness_[i] = sample.nearness;
}

void Samples::draw_line(Point from, Point to, const Sample& sample, float end_nearness) {
  walk_line(size(), from, to, [&](Point point, float t) {
    plot(point, {sample.color, sample.brightness, std::lerp(sample.nearness, end_nearness, t)});
  });
}

Image Samples::to_image(Color background) const {
  Image image{size_.width, size_.height, Array<Color>(static_cast<std::size_t>(size_.width) * size_.height)};
  for (int y = 0; y < size_.height && size_.width > 0; ++y)
    std::copy_n(&colors_[index_of({0, y})], size_.width, &image.at(0, y));
  if (background.a == 0) return image;
  for (Color& pixel : image.pixels) pixel = over(pixel, background);
  return image;
}

}  // namespace diorama
