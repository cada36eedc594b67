// Splits colours by their variance, as in Wan, Prusinkiewicz and Wong, "Variance-based color image quantization"
// (1990).

#include "cells/color_table.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "cells/blend.hpp"

namespace diorama {
namespace {

constexpr std::size_t bin_count = 1 << 18;

/// The pixels that fell in one bin.
struct Lot {
  Vec3 sum{0};
  float count = 0;
  std::size_t bin = 0;

  Vec3 mean() const { return sum / count; }
};

/// Lots that will share a colour.
struct Bunch {
  std::span<Lot> lots;
  Vec3 mean{0};
  Vec3 spread{0};  ///< The sum of squares about the mean.

  explicit Bunch(std::span<Lot> members) : lots(members) {
    float count = 0;
    for (const Lot& lot : lots) {
      mean += lot.sum;
      count += lot.count;
    }
    mean /= count;
    for (const Lot& lot : lots) spread += (lot.mean() - mean) * (lot.mean() - mean) * lot.count;
  }

  float error() const { return spread.r + spread.g + spread.b; }
};

/// Halves the worst bunch until there are `most`, or their errors add up to less than `tolerance`.
std::vector<Bunch> split_into_bunches(std::span<Lot> lots, std::size_t most, float tolerance) {
  std::vector<Bunch> bunches{Bunch(lots)};
  for (float error = bunches[0].error(); bunches.size() < most && error > tolerance;) {
    Bunch& worst = *std::ranges::max_element(bunches, {}, &Bunch::error);
    const int axis =
        worst.spread.r > std::max(worst.spread.g, worst.spread.b) ? 0 : 1 + (worst.spread.b > worst.spread.g);
    const std::size_t upper =
        std::ranges::partition(worst.lots, [&](const Lot& lot) { return lot.mean()[axis] < worst.mean[axis]; }).size();
    if (upper == 0 || upper == worst.lots.size()) break;
    const Bunch low(worst.lots.first(worst.lots.size() - upper)), high(worst.lots.last(upper));
    error += low.error() + high.error() - worst.error();
    worst = low;
    bunches.push_back(high);
  }
  return bunches;
}

}  // namespace

void ColorTable::reset(int capacity, int levels) {
  capacity_ = std::clamp(capacity, 1, 255);
  levels_ = levels;
  colors_.clear();
  entries_.assign(bin_count, transparent);
  places_.resize(bin_count);
}

void ColorTable::pin(Color color) {
  entries_[bin_of(color)] = static_cast<std::uint8_t>(colors_.size());
  colors_.push_back(color);
}

bool ColorTable::learn(std::span<const Color> pixels, int most) {
  // The squared error that is not worth another colour, and that from which a pixel wants one.
  constexpr float good_enough = 1.5F, too_far = 75;
  // A run of one colour costs the same however long it is, so a small detail is not outvoted by a plain background.
  std::vector<Lot> lots;
  Color previous{};
  const std::size_t stride = pixels.size() > 200'000 ? 7 : 1;
  for (std::size_t i = 0; i < pixels.size(); i += stride) {
    const Color pixel = pixels[i];
    if (std::exchange(previous, pixel) == pixel || pixel.a < 128) continue;
    std::uint32_t& place = places_[bin_of(pixel)];
    if (place == 0) {
      lots.push_back({.bin = bin_of(pixel)});
      place = lots.size();
    }
    lots[place - 1].sum += channels_of(pixel);
    lots[place - 1].count += 1;
  }
  const auto count_lots = [&] {
    return std::accumulate(lots.begin(), lots.end(), 0.0F, [](float sum, const Lot& lot) { return sum + lot.count; });
  };
  const float count = count_lots();
  for (const Lot& lot : lots) places_[lot.bin] = 0;
  std::erase_if(lots, [&](const Lot& lot) {
    return !colors_.empty() &&
           squared_distance(channels_of(colors_[entry_of(color_from(lot.mean()))]), lot.mean()) < too_far;
  });
  const int room = std::min<int>(most, capacity_ - static_cast<int>(colors_.size()));
  if (lots.empty() || room <= 0) return count_lots() <= count / 4;

  const float step = 255.0F / static_cast<float>(levels_ - 1);
  for (const Bunch& bunch : split_into_bunches(lots, room, good_enough * count))
    colors_.push_back(color_from(glm::round(bunch.mean / step) * step));
  for (const Lot& lot : lots) entries_[lot.bin] = transparent;
  return true;
}

std::uint8_t ColorTable::find_entry(std::size_t bin) {
  if (colors_.empty()) return transparent;
  const auto middle = [&](int shift) { return static_cast<int>(bin >> shift & 63) * 255 / 63; };
  const int red = middle(12), green = middle(6), blue = middle(0);
  // The entry rides in the low byte, so that this is a plain minimum, which the compiler can make wide.
  int least = std::numeric_limits<int>::max();
  for (int i = 0; const Color& color : colors_) {
    int bits = 0;
    std::memcpy(&bits, &color, sizeof bits);
    const auto r = static_cast<float>((bits & 255) - red), g = static_cast<float>((bits >> 8 & 255) - green),
               b = static_cast<float>((bits >> 16 & 255) - blue);
    least = std::min(least, static_cast<int>(r * r + g * g + b * b) << 8 | i++);
  }
  const auto entry = static_cast<std::uint8_t>(least);
  std::atomic_ref(entries_[bin]).store(entry, std::memory_order_relaxed);
  return entry;
}

}  // namespace diorama
