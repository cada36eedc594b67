#pragma once

#include <diorama/base/math.hpp>
#include <span>
#include <vector>

namespace diorama {

/// Gathers clusters into groups whose borders are short, since a border cannot be simplified. Clusters go together by
/// the positions that they share, and what touches nothing goes with what is near.
class Grouping {
 public:
  static constexpr std::uint32_t usual_size = 128;

  explicit Grouping(std::size_t cluster_count);

  /// Adds the next cluster. Its `vertices` are those of `positions` by which it may touch others.
  void add(Vec3 center, std::span<const Vec3> positions, std::span<const std::uint32_t> vertices);

  /// Joins each group to at most one other. False if none could be.
  bool merge();

  /// The clusters of each group, numbered as they were added.
  std::vector<std::vector<std::uint32_t>> groups() const;

 private:
  struct Contact {
    std::uint32_t later, earlier, shared;
  };
  /// The cluster that last had a position. A collision only loses a little of a contact.
  struct Seen {
    std::uint32_t check, cluster;
  };

  std::uint32_t group_of(std::uint32_t cluster) const;

  std::vector<Seen> seen_;
  std::vector<Vec3> centers_;
  std::vector<Contact> contacts_;
  std::vector<std::uint32_t> joined_to_, sizes_;  ///< A group is named by its first cluster.
};

}  // namespace diorama
