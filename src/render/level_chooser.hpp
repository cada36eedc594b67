#pragma once

#include "geometry/levels.hpp"
#include "render/view.hpp"

namespace diorama {

/// Finds the fewest clusters that together are a whole mesh, and stray by under half a sample wherever it is in view.
/// Its time follows the number that it finds. Allocates only when it grows.
class LevelChooser {
 public:
  /// What the last choice took of the mesh's own clusters, and of the coarse ones.
  std::vector<std::uint32_t> own, coarse;

  void choose(const DetailLevels& levels, const View& view, const Mat4& view_from_mesh);

 private:
  bool shows(const DetailLevels::Stray& stray) const;
  void search(const DetailLevels& levels, std::size_t tier, std::size_t first);
  void open(std::uint32_t group);

  std::array<Vec4, 5> frustum_{};  ///< Positive inside.
  Vec4 w_{};
  Vec3 eye_{0};
  float least_w_per_distance_ = 0;  ///< From the eye, of what is in view. 0 if the view is parallel.
  float samples_per_unit_ = 0;      ///< Where w is 1.

  /// The groups whose members are drawn in place of what was made from them.
  std::vector<std::uint32_t> opened_;
  std::vector<bool> is_open_;
};

}  // namespace diorama
