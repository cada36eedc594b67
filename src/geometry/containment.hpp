#pragma once

#include <diorama/geometry/measures.hpp>
#include <functional>

namespace diorama {

/// Sets `is_inside[i]` to 1 if shape `items[i]` is inside shape `container`. `is_inside` is zero-initialized.
using ContainmentTest = std::function<void(std::uint32_t container, std::span<const std::uint32_t> items,
                                           std::span<std::uint8_t> is_inside)>;

/// Finds the `max_count` smallest containers of each shape in `items`, smallest first. The result is indexed like
/// `boxes`, which holds the bounds of all shapes in order of decreasing size. Only an earlier shape whose box contains
/// the item's box is passed to `test`. Concentric shapes take O(log n + max_count) steps for each item.
std::vector<std::vector<std::uint32_t>> find_containers(std::span<const Extent> boxes,
                                                        std::span<const std::uint32_t> items, std::size_t max_count,
                                                        const ContainmentTest& test);

}  // namespace diorama
