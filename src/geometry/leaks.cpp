#include "geometry/leaks.hpp"

#include <unordered_map>

#include "geometry/topology.hpp"

namespace diorama {
namespace {

constexpr double greatest_gap_share = 0.002;

/// Gathers the open edges that touch, by their places in the soup's list, and joins their shells likewise.
Shells join_rims(Soup& soup) {
  Shells rims(soup.open_edges.size());
  std::unordered_map<std::uint32_t, std::uint32_t> edge_at;
  for (std::uint32_t edge = 0; edge < soup.open_edges.size(); ++edge) {
    const std::uint32_t corner = soup.open_edges[edge];
    for (const std::uint32_t end : {corner, next_corner(corner)}) {
      const std::uint32_t other = edge_at.emplace(soup.corners[end], edge).first->second;
      rims.join(edge, other, true);
      soup.shells.join(corner / 3, soup.open_edges[other] / 3, true);
    }
  }
  return rims;
}

}  // namespace

std::vector<bool> find_leaky_shells(Soup& soup) {
  std::vector<bool> leaky(soup.corners.size() / 3);
  if (soup.open_edges.empty()) return leaky;
  const auto at = [&](std::uint32_t corner) { return soup.positions[soup.corners[corner]]; };

  // The two sides of a crack run opposite ways, so its vector area is next to nothing.
  std::vector<double> senses;
  senses.reserve(soup.open_edges.size());
  for (const std::uint32_t corner : soup.open_edges) senses.push_back(soup.shells.is_flipped(corner / 3) ? -1 : 1);
  Shells rims = join_rims(soup);
  std::vector<glm::dvec3> spans(soup.open_edges.size(), glm::dvec3{0});
  for (std::uint32_t edge = 0; edge < spans.size(); ++edge) {
    const std::uint32_t rim = rims.shell_of(edge), corner = soup.open_edges[edge];
    const glm::dvec3 anchor = at(soup.open_edges[rim]);
    spans[rim] += glm::cross(at(corner) - anchor, at(next_corner(corner)) - anchor) * senses[edge];
  }

  std::vector<double> excess(leaky.size());
  for (std::size_t rim = 0; rim < spans.size(); ++rim) {
    excess[soup.shells.shell_of(soup.open_edges[rim] / 3)] += glm::length(spans[rim]);
  }
  for (std::uint32_t i = 0; i < soup.corners.size(); i += 3) {
    excess[soup.shells.shell_of(i / 3)] -=
        greatest_gap_share * glm::length(glm::cross(at(i + 1) - at(i), at(i + 2) - at(i)));
  }
  for (std::size_t shell = 0; shell < leaky.size(); ++shell) leaky[shell] = excess[shell] > 0;
  return leaky;
}

}  // namespace diorama
