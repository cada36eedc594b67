#pragma once

#include <cstdint>
#include <diorama/base/array.hpp>
#include <span>
#include <utility>

#include "base/parallel.hpp"

namespace diorama {

/// Items dealt into numbered piles, on all threads. Each pile keeps the order in which its items come.
template <class Item>
class Piles {
 public:
  /// `deal(i, put)` calls `put(pile, item)` for each item that comes from i. It is called twice for each i below
  /// `count`.
  template <class Deal>
  Piles(std::size_t pile_count, std::size_t count, const Deal& deal) {
    constexpr std::size_t run_size = 1 << 16;
    std::vector places(count / run_size + 1, std::vector<std::uint32_t>(pile_count));
    const auto for_each_item = [&](const auto& take) {
      parallel_ranges(count, run_size, [&](std::size_t begin, std::size_t end) {
        const auto put = [&take, own = places[begin / run_size].data()](std::size_t pile, const Item& item) {
          take(own[pile]++, item);
        };
        for (auto i = static_cast<std::uint32_t>(begin); i < end; ++i) deal(i, put);
      });
    };
    for_each_item([](std::uint32_t, const Item&) {});
    starts_.resize(pile_count + 1);
    for (std::size_t pile = 0; pile < pile_count; ++pile) {
      std::uint32_t& end = starts_[pile + 1] = starts_[pile];
      for (std::vector<std::uint32_t>& run : places) end += std::exchange(run[pile], end);
    }
    items_.resize(starts_.back());
    for_each_item([items = items_.data()](std::uint32_t place, const Item& item) { items[place] = item; });
  }

  std::size_t size() const { return starts_.size() - 1; }
  /// How many items the piles before this one hold.
  std::size_t start_of(std::size_t pile) const { return starts_[pile]; }
  std::span<Item> operator[](std::size_t pile) {
    return std::span(items_).subspan(starts_[pile], starts_[pile + 1] - starts_[pile]);
  }
  Array<Item> joined() && { return std::move(items_); }

 private:
  std::vector<std::uint32_t> starts_;
  Array<Item> items_;
};

}  // namespace diorama
