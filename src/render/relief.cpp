#include "render/relief.hpp"

#include "base/parallel.hpp"
#include "render/kernels.hpp"

namespace diorama {

void Relief::place_taps(const View& view) {
  // Samples need not be square, and a step is as long as their longer side.
  Vec2 sample = 1.0F / glm::abs(Vec2{view.screen_from_view[0][0], view.screen_from_view[1][1]});
  sample = is_finite(Vec3(sample, 0)) ? glm::max(sample / std::max(sample.x, sample.y), 0.02F) : Vec2{1};
  const Vec2 extent = Vec2(view.size.width, view.size.height) * sample / static_cast<float>(view.supersampling);
  const float radius = std::max(0.07F * std::min(extent.x, extent.y), 2.0F);
  margin_ = static_cast<int>(radius / std::min(sample.x, sample.y)) + 2;
  stride_ = area.width() + 2 * margin_;

  const auto tap_at = [&](glm::ivec2 place) {
    const float length = glm::length(Vec2(place) * sample);
    return Tap{place.y * stride_ + place.x, 1 / length, length / (2 * radius)};
  };
  sides = {tap_at({1, 0}), tap_at({0, 1})};
  for (std::size_t i = 0; i < taps.size(); ++i) {
    const float share = (static_cast<float>(i) + 1) / static_cast<float>(taps.size());
    const float turn = static_cast<float>(i) * pi * std::numbers::phi_v<float>;
    taps[i] = tap_at(glm::round(Vec2{std::cos(turn), std::sin(turn)} * std::max(radius * share, 1.0F) / sample));
  }
}

void Relief::draw(const DrawList& list, const Rect& covered, Samples& samples) {
  constexpr float nothing = -1e30F;
  area = covered;
  place_taps(list.view);
  // Room for the whole picture, so that it does not grow as shapes move.
  nearness_.reserve(static_cast<std::size_t>(samples.stride() + 2 * margin_) * (samples.size().height + 2 * margin_));
  nearness_.assign(static_cast<std::size_t>(stride_) * (area.height() + 2 * margin_), nothing);
  for (int y = area.top; y < area.bottom; ++y) {
    const std::size_t from = static_cast<std::size_t>(y) * samples.stride() + area.left;
    const float* const nearness = &samples.nearness()[from];
    const Color* const colors = &samples.colors()[from];
    float* const to = &nearness_[index_of({area.left, y})];
    for (int x = 0; x < area.width(); ++x) to[x] = colors[x].a == 255 ? nearness[x] : nothing;
  }
  parallel_ranges(area.height(), 1 + (1 << 14) / area.width(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row)
      shade_relief(*this, list, area.top + static_cast<int>(row), samples);
  });
}

}  // namespace diorama
