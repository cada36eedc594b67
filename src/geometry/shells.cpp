#include "geometry/shells.hpp"

#include <algorithm>

#include "geometry/topology.hpp"

namespace diorama {

Shells::Shells(std::size_t triangle_count) : links_(triangle_count) {
  for (std::uint32_t i = 0; i < triangle_count; ++i) links_[i] = {i, 0};
}

Shells::Link Shells::root_of(std::uint32_t triangle) {
  Link root{triangle, 0};
  while (links_[root.parent].parent != root.parent) {
    Link& link = links_[root.parent];
    const Link next = links_[link.parent];
    link = {next.parent, link.flipped != next.flipped};
    root = {link.parent, root.flipped != link.flipped};
  }
  return root;
}

void Shells::join(std::uint32_t first, std::uint32_t second, bool agree) {
  const Link a = root_of(first);
  const Link b = root_of(second);
  const bool flipped = (a.flipped == b.flipped) != agree;
  if (a.parent == b.parent) {
    orientable_ &= !flipped;
  } else {
    links_[std::max<std::uint32_t>(a.parent, b.parent)] = {std::min<std::uint32_t>(a.parent, b.parent), flipped};
  }
}

std::optional<ClosedSurface> Shells::compute_union(std::span<const glm::dvec3> positions,
                                                   std::span<const std::uint32_t> corners) {
  if (!orientable_ || links_.empty()) return std::nullopt;
  const auto get_triangle = [&](std::size_t i) {
    return WorldTriangle{positions[corners[3 * i]], positions[corners[3 * i + 1]], positions[corners[3 * i + 2]]};
  };

  std::vector<ClosedSurface> shells;
  Array<std::uint32_t> shell_at(links_.size());
  for (std::uint32_t i = 0; i < links_.size(); ++i) {
    const auto [a, b, c] = get_triangle(i);
    const Link root = root_of(i);
    if (root.parent == i) shells.push_back({get_anchor_point({a, b, c})});
    shell_at[i] = root.parent == i ? static_cast<std::uint32_t>(shells.size() - 1) : shell_at[root.parent];
    ClosedSurface& shell = shells[shell_at[i]];
    const double cone = glm::dot(a - shell.anchor, glm::cross(b - a, c - a));
    shell.signed_volume += root.flipped ? -cone : cone;
    shell.is_consistent &= !root.flipped;
    shell.bounds.add({glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))});
  }
  for (ClosedSurface& shell : shells) shell.signed_volume /= 6;

  std::optional<CornersByVertex> triangles_by_shell;
  return combine_surfaces(shells, [&](std::uint32_t shell, const TriangleVisitor& visit) {
    if (!triangles_by_shell) triangles_by_shell.emplace(shell_at, shells.size());
    for (const std::uint32_t triangle : (*triangles_by_shell)[shell]) visit(get_triangle(triangle));
  });
}

}  // namespace diorama
