#include "geometry/thinning.hpp"

#include <bit>
#include <numeric>

namespace diorama {

Thinning::Thinning(std::span<const Vec3> points, float least_side) : kept(points.size()) {
  std::iota(kept.begin(), kept.end(), 0U);
  stand_ins = kept;
  Box box;
  for (const Vec3& point : points) box.add(point);
  // At most 513 cubes a side, so that ten bits number them.
  const glm::dvec3 finest = (glm::dvec3(box.max) - glm::dvec3(box.min)) / 512.0;
  double step = std::exp2(std::ceil(std::log2(std::max({finest.x, finest.y, finest.z, double{least_side}, 1e-30}))));

  struct Taken {
    std::uint32_t cube, point;
  };
  const int bits = static_cast<int>(std::bit_width(points.size())) + 1;
  Array<Taken> table;
  for (; kept.size() > std::max<std::size_t>(points.size() / 3, 8); step *= 2) {
    const glm::dvec3 corner = glm::floor(glm::dvec3(box.min) / step) * step;
    table.assign(std::size_t{1} << bits, {});
    std::erase_if(kept, [&, per_step = 1 / step](std::uint32_t point) {
      const glm::uvec3 place = glm::ivec3((glm::dvec3(points[point]) - corner) * per_step);
      const std::uint32_t cube = (place.x | place.y << 10 | place.z << 20) + 1;
      std::size_t slot = cube * 0x9e3779b1U >> (32 - bits);
      while (table[slot].cube != 0 && table[slot].cube != cube) slot = (slot + 1) & (table.size() - 1);
      if (table[slot].cube == 0) table[slot] = {cube, point};
      return (stand_ins[point] = table[slot].point) != point;
    });
    side = static_cast<float>(step);
  }
  // A stand-in comes before its point, so its own is already final.
  for (std::uint32_t& stand_in : stand_ins) stand_in = stand_ins[stand_in];
}

}  // namespace diorama
