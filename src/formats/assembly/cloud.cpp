#include "formats/assembly/cloud.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace diorama::formats {
namespace {

constexpr std::size_t grain = 1 << 17;

/// Fewer points than this do not show which of them are outliers.
constexpr std::size_t min_outlier_sample_size = 16;

/// Samples the finite points. Those at `file_origin` are left out, unless too few others remain.
std::vector<Vec3> sample_cloud(const Array<Vec3>& points, Vec3 file_origin) {
  std::vector<Vec3> sample;
  for (std::size_t i = 0; i < std::min<std::size_t>(points.size(), 4096); ++i) {
    // A prime stride cannot fall in step with the rows of a scan.
    const Vec3 point = points[i * 2'654'435'761 % points.size()];
    if (is_finite(point)) sample.push_back(point);
  }
  if (sample.size() >= std::ranges::count(sample, file_origin) + min_outlier_sample_size)
    std::erase(sample, file_origin);
  return sample;
}

/// The box that leaves out the farthest fiftieth of the points at each side, judged from a sample.
Box core_of(const Array<Vec3>& points, Vec3 file_origin) {
  std::array<std::vector<float>, 3> sample;
  for (const Vec3& point : sample_cloud(points, file_origin)) {
    for (int axis = 0; axis < 3; ++axis) sample[axis].push_back(point[axis]);
  }
  Box core;
  const std::size_t size = sample[0].size();
  const std::size_t trimmed = size < min_outlier_sample_size ? 0 : size / 50 + 1;
  for (int axis = 0; axis < 3 && size > 0; ++axis) {
    std::ranges::sort(sample[axis]);
    core.min[axis] = sample[axis][trimmed];
    core.max[axis] = sample[axis][size - 1 - trimmed];
  }
  return core;
}

/// The box round all the points that are no strays: those within half the core's diagonal of it.
Box bulk_of(const Array<Vec3>& points, Vec3 file_origin) {
  const Box core = core_of(points, file_origin);
  const float reach = glm::length(core.size()) / 2;
  const Box near{core.min - reach, core.max + reach};
  std::vector<Box> boxes(points.size() / grain + 1);
  parallel_ranges(points.size(), grain, [&](std::size_t begin, std::size_t end) {
    Box box;
    for (const Vec3& point : std::span(points).subspan(begin, end - begin)) {
      if (glm::clamp(point, near.min, near.max) == point || reach == 0) box.add(point);
    }
    boxes[begin / grain] = box;
  });
  Box bulk;
  for (const Box& box : boxes) bulk.add(box);
  return bulk;
}

/// Removes the points at `file_origin` if there are several and `bulk` is far from it. Returns their count.
std::size_t remove_no_return_points(MeshData& points, const Extent& file_extent, const Box& bulk, Vec3 file_origin) {
  const bool may_have_zeros = glm::clamp(glm::dvec3{0}, file_extent.min, file_extent.max) == glm::dvec3{0};
  if (!may_have_zeros || bulk.empty() || glm::distance(bulk.center(), file_origin) <= 16 * glm::length(bulk.size()))
    return 0;
  const std::size_t count = std::ranges::count(points.positions, file_origin);
  if (count < 2) return 0;
  std::size_t kept_count = 0;
  for (std::size_t i = 0; i < points.positions.size(); ++i) {
    if (points.positions[i] == file_origin) continue;
    if (!points.colors.empty()) points.colors[kept_count] = points.colors[i];
    points.positions[kept_count++] = points.positions[i];
  }
  points.positions.resize(kept_count);
  if (!points.colors.empty()) points.colors.resize(kept_count);
  return count;
}

/// From blue through green to yellow: ever lighter, and with both ends clear on dark and light backgrounds.
std::array<Color, 256> height_ramp() {
  constexpr std::array<Color, 5> stops{0x4b4fc4, 0x2a8bc9, 0x22b59b, 0x86cf4e, 0xf2cf35};
  std::array<Color, 256> ramp{};
  for (std::size_t i = 0; i < ramp.size(); ++i) {
    const std::size_t stop = i / 64;
    ramp[i] =
        from_linear(glm::mix(to_linear(stops[stop]), to_linear(stops[stop + 1]), static_cast<float>(i % 64) / 63));
  }
  return ramp;
}

Array<Color> colors_by_height(const Array<Vec3>& points, const Box& bulk, Vec3 up) {
  const auto ramp = height_ramp();
  const float middle = glm::dot(bulk.center(), up);
  const float span = glm::dot(bulk.size(), glm::abs(up));
  const float steps = span > 0 ? 255 / span : 0;
  Array<Color> colors(points.size());
  parallel_ranges(points.size(), grain, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const float step = (glm::dot(points[i], up) - middle) * steps + 128;
      colors[i] = ramp[step > 0 ? static_cast<std::size_t>(std::min(step, 255.0F)) : 0];
    }
  });
  return colors;
}

/// Scanners without a camera fill the colour fields with black or with white.
bool is_blank(const Array<Color>& colors) {
  if (colors.empty()) return true;
  return (colors[0] == Color{0x000000} || colors[0] == Color{0xffffff}) &&
         std::ranges::all_of(colors, [&](Color color) { return color == colors[0]; });
}

}  // namespace

Array<Color> map_scalars_to_colors(std::span<const double> scalars, Color missing_color) {
  double min = INFINITY, max = -INFINITY;
  for (const double scalar : scalars) {
    if (!std::isfinite(scalar)) continue;
    min = std::min(min, scalar);
    max = std::max(max, scalar);
  }
  const auto ramp = height_ramp();
  Array<Color> colors(scalars.size());
  std::ranges::transform(scalars, colors.begin(), [&](double scalar) {
    const double fraction = max > min ? (scalar - min) / (max - min) : 0.5;
    return std::isfinite(scalar) && std::isfinite(fraction) ? ramp[std::lrint(fraction * 255)] : missing_color;
  });
  return colors;
}

void add_cloud(Reading& reading, MeshData points) {
  points.primitive = Primitive::points;
  points.normals = Array<Vec3>{};
  points.uvs = Array<Vec2>{};
  const Vec3 file_origin(-reading.model.origin);
  const Box bulk = bulk_of(points.positions, file_origin);
  if (const std::size_t count = remove_no_return_points(points, reading.model.written_extent, bulk, file_origin))
    reading.warn("{} points at 0 0 0, far from all others, were left out as having no return", count);
  if (is_blank(points.colors)) {
    points.colors = Array<Color>{};
    points.colors = colors_by_height(points.positions, bulk, reading.model.up);
  }
  const Mesh mesh = reading.make_mesh(std::move(points));
  if (!bulk.empty() && glm::length(mesh.bounds().size()) > 1.25F * glm::length(bulk.size())) reading.model.focus = bulk;
  reading.add_node({.mesh = mesh});
}

}  // namespace diorama::formats
