#pragma once

#include <diorama/geometry/figure.hpp>
#include <span>
#include <unordered_map>

namespace diorama::surfaces {

/// Drops the points that no primitive uses.
void drop_unused(Figure& figure);

/// Adds a point whose normal and UV lie a share of the way from one point's to another's, and returns its index.
std::uint32_t add_between(Figure& figure, std::uint32_t from, std::uint32_t to, double share, const glm::dvec3& point);

/// As one block: an Array's own `insert` and `=` copy an item at a time.
template <class Item>
void append(Array<Item>& array, std::span<const std::type_identity_t<Item>> more) {
  array.resize(array.size() + more.size());
  std::ranges::copy_backward(more, array.end());
}

inline std::uint64_t edge_key(std::uint32_t from, std::uint32_t to) { return std::uint64_t{from} << 32 | to; }

/// Cuts a figure along a border. `kept(a)` says whether a point stays, and `joined(a, b)` whether the edge between two
/// that stay is whole. `reach(a, b)` gives the index of the last point on the way from a, which stays, to b.
template <class Kept, class Joined, class Reach>
void cut(Figure& figure, const Kept& kept, const Joined& joined, const Reach& reach) {
  std::unordered_map<std::uint64_t, std::uint32_t> ends;
  const auto end_of = [&](std::uint32_t from, std::uint32_t to) {
    const auto [place, is_new] = ends.try_emplace(edge_key(from, to));
    if (is_new) place->second = reach(from, to);
    return place->second;
  };
  const auto whole = [&](std::uint32_t a, std::uint32_t b) { return kept(a) && kept(b) && joined(a, b); };

  Array<std::uint32_t> indices;
  indices.reserve(figure.indices.size() * 9 / 8);
  const auto add = [&](auto... corners) { (indices.push_back(corners), ...); };
  const auto cut_line = [&](std::uint32_t a, std::uint32_t b) {
    if (kept(a)) add(a, end_of(a, b));
    if (kept(b)) add(end_of(b, a), b);
  };
  const auto cut_triangle = [&](const std::uint32_t* corners) {
    const std::array is_whole{whole(corners[0], corners[1]), whole(corners[1], corners[2]),
                              whole(corners[2], corners[0])};
    // A piece starts after each edge that is cut. Where a tear ends inside the triangle, none is left.
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t a = corners[i], b = corners[(i + 1) % 3], c = corners[(i + 2) % 3];
      if (!kept(a) || is_whole[(i + 2) % 3] || (is_whole[i] && is_whole[(i + 1) % 3])) continue;
      const std::uint32_t entry = end_of(a, c), second = is_whole[i] ? b : end_of(a, b);
      if (entry != a && second != a) add(entry, a, second);
      if (is_whole[i] && end_of(b, c) != b) add(entry, b, end_of(b, c));
    }
  };

  const auto count = static_cast<std::size_t>(figure.primitive);
  const auto stays_whole = [&](const std::uint32_t* corners) {
    if (count == 3)
      return whole(corners[0], corners[1]) && whole(corners[1], corners[2]) && whole(corners[2], corners[0]);
    return count == 2 ? whole(corners[0], corners[1]) : kept(corners[0]);
  };
  // Runs of whole primitives are copied at once.
  const std::uint32_t *run = figure.indices.data(), *const end = run + figure.indices.size();
  for (const std::uint32_t* corners = run; corners != end; corners += count) {
    if (stays_whole(corners)) continue;
    append(indices, {run, corners});
    run = corners + count;
    if (count == 3) cut_triangle(corners);
    if (count == 2) cut_line(corners[0], corners[1]);
  }
  append(indices, {run, end});
  figure.indices = std::move(indices);
}

}  // namespace diorama::surfaces
