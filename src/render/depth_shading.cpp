#include "render/depth_shading.hpp"

#include <array>

#include "base/parallel.hpp"

namespace diorama {

void shade_by_depth(const View& view, const Rect& area, Samples& samples) {
  struct Neighbour {
    int right, down;
    float weight;
  };
  constexpr std::array<Neighbour, 6> neighbours{
      {{-1, 0, 1.5F}, {0, -1, 1.5F}, {-1, -1, 1}, {1, 0, 0.5F}, {0, 1, 0.5F}, {1, 1, 0.2F}}};
  constexpr float darkest = 0.4F;
  const int reach = 1 + view.size.height / 500;
  const std::span<const float> nearness = samples.nearness();
  const int stride = samples.stride();

  parallel_ranges(area.height(), 1 + (1 << 16) / (area.width() + 1), [&](std::size_t begin, std::size_t end) {
    for (int y = area.top + static_cast<int>(begin); y < area.top + static_cast<int>(end); ++y) {
      for (int x = area.left; x < area.right; ++x) {
        const int own = y * stride + x;
        if (samples.colors()[own].a == 0) continue;
        float rise = 0;
        for (const auto& [right, down, weight] : neighbours) {
          const int other = std::clamp(y + down * reach, area.top, area.bottom - 1) * stride +
                            std::clamp(x + right * reach, area.left, area.right - 1);
          rise += weight * std::max(nearness[other] - nearness[own], 0.0F);
        }
        // A rise of this many samples' widths takes a sample halfway to the darkest.
        const float half = 5 * static_cast<float>(reach) * (nearness[own] * view.step_scale + view.step_offset);
        const int light =
            rise > 0 ? static_cast<int>(256 * (darkest + (1 - darkest) * std::max(0.0F, half / (half + rise)))) : 256;
        Color& color = samples.colors()[own];
        for (std::uint8_t* value : {&color.r, &color.g, &color.b, &samples.brightness()[own]})
          *value = static_cast<std::uint8_t>(*value * light / 256);
      }
    }
  });
}

void show_depth(const View& view, const Rect& area, Samples& samples) {
  const auto each_covered = [&](const auto& visit) {
    for (int y = area.top; y < area.bottom; ++y) {
      for (int i = y * samples.stride() + area.left; i < y * samples.stride() + area.right; ++i) {
        if (samples.colors()[i].a != 0) visit(i, samples.nearness()[i]);
      }
    }
  };
  float nearest = 0, farthest = 1;
  each_covered([&](int /*index*/, float nearness) {
    nearest = std::max(nearest, nearness);
    farthest = std::min(farthest, nearness);
  });
  const Mat4& m = view.screen_from_view;
  const auto distance = [&](double nearness) {
    return (nearness * m[3][3] - m[3][2]) / (nearness * m[2][3] - m[2][2]);
  };
  constexpr double darkest = 48;
  const double start = distance(nearest);
  // A flat face seen squarely differs only by rounding, which must not be stretched over every grey.
  const double range = std::max(distance(farthest) - start, std::abs(start) * 1e-4);
  each_covered([&](int i, float nearness) {
    const double share = std::min(1.0, std::max(0.0, (distance(nearness) - start) / range));
    const auto grey = static_cast<std::uint8_t>(255.5 - (255 - darkest) * share);
    samples.colors()[i] = {grey, grey, grey, samples.colors()[i].a};
    samples.brightness()[i] = grey;
  });
}

}  // namespace diorama
