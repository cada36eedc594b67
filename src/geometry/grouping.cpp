#include "geometry/grouping.hpp"

#include <array>
#include <bit>
#include <tuple>
#include <utility>

namespace diorama {
namespace {

constexpr std::uint32_t too_small = Grouping::usual_size / 4;

/// Cuts clusters into `parts` compact groups of equal size.
void split_evenly(std::span<std::uint32_t> clusters, std::span<const Vec3> centers, std::size_t parts,
                  std::vector<std::vector<std::uint32_t>>& groups) {
  if (parts == 1) groups.emplace_back(clusters.begin(), clusters.end());
  if (parts <= 1) return;
  Box box;
  for (const std::uint32_t cluster : clusters) box.add(centers[cluster]);
  const Vec3 size = box.size();
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : 1 + static_cast<int>(size.z > size.y);
  const std::size_t middle = clusters.size() * (parts / 2) / parts;
  std::ranges::nth_element(clusters, clusters.begin() + static_cast<std::ptrdiff_t>(middle), {},
                           [&](std::uint32_t cluster) { return centers[cluster][axis]; });
  split_evenly(clusters.first(middle), centers, parts / 2, groups);
  split_evenly(clusters.subspan(middle), centers, parts - parts / 2, groups);
}

}  // namespace

Grouping::Grouping(std::size_t cluster_count)
    : seen_(std::bit_ceil(std::min<std::size_t>(cluster_count * 128, 1 << 20))) {}

void Grouping::add(Vec3 center, std::span<const Vec3> positions, std::span<const std::uint32_t> vertices) {
  const auto own = static_cast<std::uint32_t>(centers_.size());
  centers_.push_back(center);
  joined_to_.push_back(own);
  sizes_.push_back(1);
  const auto first = std::ssize(contacts_);
  for (const std::uint32_t vertex : vertices) {
    std::uint64_t hash = 1;
    for (const std::uint32_t bits : std::bit_cast<std::array<std::uint32_t, 3>>(positions[vertex])) {
      hash = (hash ^ bits) * 0x9e3779b97f4a7c15U;
      hash ^= hash >> 32;
    }
    const Seen now{static_cast<std::uint32_t>(hash >> 32) | 1, own};
    const Seen before = std::exchange(seen_[hash & (seen_.size() - 1)], now);
    if (before.check != now.check || before.cluster == own) continue;
    const auto known = std::ranges::find(contacts_.begin() + first, contacts_.end(), before.cluster, &Contact::earlier);
    ++(known == contacts_.end() ? contacts_.emplace_back(Contact{own, before.cluster, 0}) : *known).shared;
  }
}

std::uint32_t Grouping::group_of(std::uint32_t cluster) const {
  while (joined_to_[cluster] != cluster) cluster = joined_to_[cluster];
  return cluster;
}

bool Grouping::merge() {
  const auto ends = [](const Contact& contact) { return std::uint64_t{contact.later} << 32 | contact.earlier; };
  for (Contact& contact : contacts_)
    std::tie(contact.earlier, contact.later) = std::minmax({group_of(contact.earlier), group_of(contact.later)});
  std::erase_if(contacts_, [](const Contact& contact) { return contact.earlier == contact.later; });
  std::ranges::sort(contacts_, {}, ends);
  std::vector<Contact> summed;
  for (const Contact& contact : contacts_) {
    if (summed.empty() || ends(summed.back()) != ends(contact)) summed.push_back({contact.later, contact.earlier, 0});
    summed.back().shared += contact.shared;
  }
  contacts_ = std::move(summed);

  // The most that is shared for their size goes first.
  std::ranges::sort(contacts_, {}, [&](const Contact& contact) {
    const auto shared = static_cast<float>(contact.shared);
    const auto size = static_cast<float>(std::min(sizes_[contact.earlier], sizes_[contact.later]));
    return std::pair(-shared * shared / size, ends(contact));
  });
  std::vector<bool> busy(sizes_.size());
  bool merged = false;
  for (const auto [later, earlier, shared] : contacts_) {
    const std::uint32_t most =
        std::min(sizes_[earlier], sizes_[later]) < too_small ? 2 * usual_size : usual_size * 3 / 2;
    if (busy[earlier] || busy[later] || sizes_[earlier] + sizes_[later] > most) continue;
    busy[earlier] = busy[later] = merged = true;
    joined_to_[later] = earlier;
    sizes_[earlier] += sizes_[later];
  }
  return merged;
}

std::vector<std::vector<std::uint32_t>> Grouping::groups() const {
  std::vector<std::vector<std::uint32_t>> members(centers_.size());
  std::vector<Vec3> centers = centers_;
  std::vector<std::uint32_t> loose;
  for (std::uint32_t cluster = 0; cluster < centers.size(); ++cluster) {
    const std::uint32_t group = group_of(cluster);
    centers[cluster] = centers_[group];  // So that small groups stay whole.
    (sizes_[group] < too_small ? loose : members[group]).push_back(cluster);
  }
  std::erase_if(members, [](const auto& group) { return group.empty(); });
  split_evenly(loose, centers, (loose.size() + usual_size - 1) / usual_size, members);
  return members;
}

}  // namespace diorama
