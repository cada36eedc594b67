#include "geometry/containment.hpp"

#include <algorithm>

namespace diorama {
namespace {

bool contains_box(const Extent& outer, const Extent& inner) {
  return glm::all(glm::lessThanEqual(outer.min, inner.min)) && glm::all(glm::lessThanEqual(inner.max, outer.max));
}

/// An implicit k-d tree over the six coordinates of each box, so that it separates concentric boxes too.
class BoxTree {
 public:
  explicit BoxTree(std::span<const Extent> boxes) : boxes_(boxes), nodes_(boxes.size()) {
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) nodes_[i].box_index = i;
    build_subtree(nodes_);
  }

  /// The `max_count` greatest indices below `end_index` of boxes that contain `box`. Valid until the next call.
  std::span<const std::uint32_t> find_enclosing_boxes(const Extent& box, std::uint32_t end_index,
                                                      std::size_t max_count) {
    heap_.clear();
    search_subtree(nodes_, {box, end_index, max_count});
    return heap_;
  }

 private:
  /// The middle node of a span is its root, and holds the bounds and the index range of the whole span.
  struct TreeNode {
    std::uint32_t box_index = 0, min_index = ~0U, max_index = 0;
    Extent bounds{};
  };

  struct Query {
    Extent box;
    std::uint32_t end_index;
    std::size_t max_count;
  };

  void build_subtree(std::span<TreeNode> nodes) {
    if (nodes.empty()) return;
    TreeNode root;
    Extent min_corners;
    Extent max_corners;
    for (const TreeNode& node : nodes) {
      min_corners.add(boxes_[node.box_index].min);
      max_corners.add(boxes_[node.box_index].max);
      root.min_index = std::min(root.min_index, node.box_index);
      root.max_index = std::max(root.max_index, node.box_index);
    }
    const auto get_coordinate = [](const Extent& box, int axis) {
      return axis < 3 ? box.min[axis] : box.max[axis - 3];
    };
    const Extent spreads{min_corners.size(), max_corners.size()};
    int split_axis = 0;
    for (int axis = 1; axis < 6; ++axis) {
      if (get_coordinate(spreads, axis) > get_coordinate(spreads, split_axis)) split_axis = axis;
    }
    const std::size_t middle = nodes.size() / 2;
    std::ranges::nth_element(nodes, nodes.begin() + middle, {}, [&](const TreeNode& node) {
      return std::pair{get_coordinate(boxes_[node.box_index], split_axis), node.box_index};
    });
    root.box_index = nodes[middle].box_index;
    root.bounds = {min_corners.min, max_corners.max};
    nodes[middle] = root;
    build_subtree(nodes.first(middle));
    build_subtree(nodes.subspan(middle + 1));
  }

  void search_subtree(std::span<const TreeNode> nodes, const Query& query) {
    if (nodes.empty()) return;
    const std::size_t middle = nodes.size() / 2;
    const TreeNode& root = nodes[middle];
    const auto improves_result = [&](std::uint32_t index) {
      return heap_.size() < query.max_count || index > heap_[0];
    };
    if (root.min_index >= query.end_index || !improves_result(root.max_index) || !contains_box(root.bounds, query.box))
      return;

    auto first = nodes.first(middle);
    auto second = nodes.subspan(middle + 1);
    if (!second.empty() && second[second.size() / 2].max_index > first[first.size() / 2].max_index)
      std::swap(first, second);
    search_subtree(first, query);
    if (root.box_index < query.end_index && improves_result(root.box_index) &&
        contains_box(boxes_[root.box_index], query.box)) {
      if (heap_.size() == query.max_count) {
        std::ranges::pop_heap(heap_, std::greater{});
        heap_.pop_back();
      }
      heap_.push_back(root.box_index);
      std::ranges::push_heap(heap_, std::greater{});
    }
    search_subtree(second, query);
  }

  std::span<const Extent> boxes_;
  std::vector<TreeNode> nodes_;
  std::vector<std::uint32_t> heap_;  ///< A min-heap of the indices found so far.
};

struct ContainerCandidate {
  std::uint32_t container, item;
};

/// Calls `test` once for each container, smallest first, and appends to `containers`.
void test_candidates(std::span<ContainerCandidate> candidates, std::size_t max_count, const ContainmentTest& test,
                     std::span<std::vector<std::uint32_t>> containers) {
  std::ranges::sort(candidates, std::greater{}, &ContainerCandidate::container);
  std::vector<std::uint32_t> items;
  std::vector<std::uint8_t> is_inside;
  for (auto next = candidates.begin(); next != candidates.end();) {
    const std::uint32_t container = next->container;
    for (items.clear(); next != candidates.end() && next->container == container; ++next) {
      if (containers[next->item].size() < max_count) items.push_back(next->item);
    }
    if (items.empty()) continue;
    is_inside.assign(items.size(), 0);
    test(container, items, is_inside);
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (is_inside[i] != 0) containers[items[i]].push_back(container);
    }
  }
}

}  // namespace

std::vector<std::vector<std::uint32_t>> find_containers(std::span<const Extent> boxes,
                                                        std::span<const std::uint32_t> items, std::size_t max_count,
                                                        const ContainmentTest& test) {
  std::vector<std::vector<std::uint32_t>> containers(boxes.size());
  if (items.empty()) return containers;
  BoxTree tree(boxes);
  // For each unfinished item, `container` is the last candidate that was tested.
  std::vector<ContainerCandidate> cursors;
  cursors.reserve(items.size());
  for (const std::uint32_t item : items) cursors.push_back({item, item});

  // A box can contain an item that its shape does not. The batch size doubles, so such items need few passes.
  constexpr std::size_t max_candidate_count = 1 << 22;
  std::vector<ContainerCandidate> candidates;
  for (std::size_t batch_size = max_count; !cursors.empty();) {
    candidates.clear();
    for (auto& [end_index, item] : cursors) {
      const auto found = tree.find_enclosing_boxes(boxes[item], end_index, batch_size);
      for (const std::uint32_t container : found) candidates.push_back({container, item});
      end_index = found.size() < batch_size ? 0 : std::ranges::min(found);
    }
    test_candidates(candidates, max_count, test, containers);
    std::erase_if(cursors, [&](const ContainerCandidate& cursor) {
      return cursor.container == 0 || containers[cursor.item].size() == max_count;
    });
    if (2 * batch_size * cursors.size() <= max_candidate_count) batch_size *= 2;
  }
  return containers;
}

}  // namespace diorama
