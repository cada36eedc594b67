#pragma once

#include <atomic>
#include <diorama/base/image.hpp>
#include <span>

namespace diorama {

/// A palette for the pictures of a series. It only grows, and a colour always gets the same entry, so nothing shimmers.
class ColorTable {
 public:
  /// What a pixel that is less than half opaque gets. No colour has this entry.
  static constexpr std::uint8_t transparent = 255;

  /// Forgets all colours. There will be at most `capacity`, up to 255, with channels in `levels` even steps.
  void reset(int capacity, int levels = 256);

  /// Adds a colour that must be there as it is.
  void pin(Color color);

  /// Adds colours, up to `most` of them, for the pixels that have none near. False if many are left without.
  bool learn(std::span<const Color> pixels, int most = 255);

  std::span<const Color> colors() const { return colors_; }

  /// Any number of threads may call this at once.
  std::uint8_t entry_of(Color pixel);

 private:
  /// Pixels are told apart by the top six bits of each channel.
  static std::size_t bin_of(Color pixel) { return (pixel.r >> 2) << 12 | (pixel.g >> 2) << 6 | pixel.b >> 2; }
  std::uint8_t find_entry(std::size_t bin);

  int capacity_ = 0, levels_ = 0;
  std::vector<Color> colors_;
  std::vector<std::uint8_t> entries_;  ///< For each bin; `transparent` until it is first asked for.
  std::vector<std::uint32_t> places_;  ///< For each bin, while learning: one more than its place among the lots.
};

inline std::uint8_t ColorTable::entry_of(Color pixel) {
  if (pixel.a < 128) return transparent;
  const std::uint8_t entry = std::atomic_ref(entries_[bin_of(pixel)]).load(std::memory_order_relaxed);
  return entry != transparent ? entry : find_entry(bin_of(pixel));
}

}  // namespace diorama
