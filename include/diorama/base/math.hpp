#pragma once

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <numbers>

namespace diorama {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;
using Quat = glm::quat;

inline constexpr float pi = std::numbers::pi_v<float>;

/// Space is right-handed.
namespace axis {
inline constexpr Vec3 x{1, 0, 0};
inline constexpr Vec3 y{0, 1, 0};
inline constexpr Vec3 z{0, 0, 1};
}  // namespace axis

inline bool is_finite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

inline bool is_finite(const Mat4& m) {
  const Vec4 zeros = m[0] * 0.0F + m[1] * 0.0F + m[2] * 0.0F + m[3] * 0.0F;
  return zeros.x + zeros.y + zeros.z + zeros.w == 0;
}

/// `v` at length 1, however long or short it is. A vector with no direction gives `otherwise`.
inline Vec3 unit(Vec3 v, Vec3 otherwise = Vec3{0}) {
  const double length = glm::length(glm::dvec3(v));
  return length > 0 ? Vec3(glm::dvec3(v) * (1 / length)) : otherwise;
}

inline Vec3 transform_point(const Mat4& m, Vec3 p) { return {m[0] * p.x + m[1] * p.y + m[2] * p.z + m[3]}; }

/// The points p where dot(normal, p) is `offset`. The normal may have any length.
struct Plane {
  Vec3 normal{0, 1, 0};
  float offset = 0;

  bool operator==(const Plane&) const = default;
};

/// An axis-aligned box; empty until it is given a point.
struct Box {
  Vec3 min{std::numeric_limits<float>::infinity()};
  Vec3 max{-std::numeric_limits<float>::infinity()};

  bool empty() const { return min.x > max.x; }
  Vec3 center() const { return min * 0.5F + max * 0.5F; }
  Vec3 size() const { return max - min; }

  [[gnu::always_inline]] void add(Vec3 point) { add(Box{point, point}); }
  [[gnu::always_inline]] void add(const Box& other) {
    min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y), std::min(min.z, other.min.z)};
    max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y), std::max(max.z, other.max.z)};
  }

  /// The box round this one after an affine transform.
  Box transformed(const Mat4& m) const {
    if (empty()) return {};
    const Vec3 half = size() * 0.5F;
    const Vec3 middle = transform_point(m, center());
    const Vec3 reach = glm::abs(Vec3(m[0])) * half.x + glm::abs(Vec3(m[1])) * half.y + glm::abs(Vec3(m[2])) * half.z;
    return {middle - reach, middle + reach};
  }
};

}  // namespace diorama
