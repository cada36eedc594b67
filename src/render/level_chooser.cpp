#include "render/level_chooser.hpp"

namespace diorama {

bool LevelChooser::shows(const DetailLevels::Stray& stray) const {
  const Vec4 center{stray.box.center(), 1};
  const Vec3 half_size = stray.box.size() * 0.5F;
  const auto reach = [&](const Vec4& plane) { return glm::dot(glm::abs(Vec3(plane)), half_size); };
  // A long box can reach behind the eye, and yet be far from it wherever it is in view.
  const float distance = glm::length(glm::max(glm::abs(Vec3(center) - eye_) - half_size, 0.0F));
  const float least_w = std::max(glm::dot(w_, center) - reach(w_), distance * least_w_per_distance_);
  if (stray.error * samples_per_unit_ < 0.5F * least_w) return false;
  return std::ranges::none_of(frustum_, [&](const Vec4& plane) { return glm::dot(plane, center) + reach(plane) < 0; });
}

void LevelChooser::search(const DetailLevels& levels, std::size_t tier, std::size_t first) {
  const auto& strays = levels.tiers[tier];
  for (std::size_t i = first; i < std::min(first + DetailLevels::fan, strays.size()); ++i) {
    if (!shows(strays[i])) continue;
    tier == 0 ? open(static_cast<std::uint32_t>(i)) : search(levels, tier - 1, i * DetailLevels::fan);
  }
}

void LevelChooser::open(std::uint32_t group) {
  if (is_open_[group]) return;
  is_open_[group] = true;
  opened_.push_back(group);
}

void LevelChooser::choose(const DetailLevels& levels, const View& view, const Mat4& view_from_mesh) {
  const Mat4 rows = glm::transpose(view.screen_from_view * view_from_mesh);
  const Vec2 half = Vec2(view.size.width + 4, view.size.height + 4) * (subsamples / 2.0F);
  w_ = rows[3];
  frustum_ = {w_ * half.x + rows[0], w_ * half.x - rows[0], w_ * half.y + rows[1], w_ * half.y - rows[1], w_ - rows[2]};
  const auto stretch = [&](int axis) { return glm::length(glm::dvec3(view_from_mesh[axis])); };
  const float zoom = std::max(std::abs(view.screen_from_view[0][0]), std::abs(view.screen_from_view[1][1]));
  samples_per_unit_ =
      static_cast<float>(std::max({stretch(0), stretch(1), stretch(2)}) * zoom / (subsamples * view.supersampling));
  const Mat4& m = view.screen_from_view;
  const float w_per_depth = std::abs(m[2][3]);
  const Vec2 slopes = (half * w_per_depth + glm::abs(Vec2(m[2]))) / glm::abs(Vec2(m[0][0], m[1][1]));
  eye_ = glm::inverse(glm::dmat4(view_from_mesh))[3];
  least_w_per_distance_ =
      static_cast<float>(std::min({stretch(0), stretch(1), stretch(2)})) * w_per_depth / glm::length(Vec3(slopes, 1));

  for (const std::uint32_t group : opened_) is_open_[group] = false;
  opened_.clear();
  is_open_.resize(std::max(is_open_.size(), levels.groups.size()));
  open(static_cast<std::uint32_t>(levels.groups.size() - 1));
  search(levels, levels.tiers.size() - 1, 0);
  // All that a group made must give way together, so the groups that hold any of it are opened too.
  for (std::size_t done = 0; done < opened_.size();) {
    const DetailLevels::Group& group = levels.groups[opened_[done++]];
    for (const auto& made : std::span(levels.lineages).subspan(group.first_made, group.made_count))
      open(made.member_of);
  }

  own.clear();
  coarse.clear();
  for (const std::uint32_t index : opened_) {
    const DetailLevels::Group& group = levels.groups[index];
    for (const std::uint32_t member : std::span(levels.members).subspan(group.first_member, group.member_count)) {
      if (member < levels.own_count) {
        own.push_back(member);
      } else if (!is_open_[levels.lineages[member - levels.own_count].made_by]) {
        coarse.push_back(member - levels.own_count);
      }
    }
  }
}

}  // namespace diorama
