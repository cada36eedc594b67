// Vector types and helpers for kernels. Highway compiles a kernel's file once for each instruction set, so this header
// and the other -inl headers have no guard: that file includes each of them once.

#include <hwy/highway.h>

#include <cstring>
#include <diorama/base/math.hpp>

#include "base/dispatch.hpp"

// The most lanes that the file wants. A terminal's triangles and spans are too small to fill more than eight.
#ifndef DIORAMA_LANES
#define DIORAMA_LANES 8
#endif
// What files of different widths share must have different names for the linker.
#define DIORAMA_WIDTH HWY_CONCAT(lanes, DIORAMA_LANES)

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {
inline namespace DIORAMA_WIDTH {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, DIORAMA_LANES>;
inline constexpr FloatTag df;
inline constexpr hn::RebindToSigned<FloatTag> di;
inline constexpr hn::RebindToUnsigned<FloatTag> du;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(df));

using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<hn::RebindToSigned<FloatTag>>;
using Mask = hn::Mask<hn::RebindToSigned<FloatTag>>;

HWY_INLINE Floats splat(float value) { return hn::Set(df, value); }
HWY_INLINE Ints splat(int value) { return hn::Set(di, value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(df, from); }
HWY_INLINE Ints load(const int* from) { return hn::LoadU(di, from); }
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value, df, to); }
HWY_INLINE void store(Ints value, int* to) { hn::StoreU(value, di, to); }

HWY_INLINE Floats to_floats(Ints value) { return hn::ConvertTo(df, value); }
HWY_INLINE Ints bits_of(Floats value) { return hn::BitCast(di, value); }
HWY_INLINE Floats from_bits(Ints value) { return hn::BitCast(df, value); }

HWY_INLINE Mask less(Floats a, Floats b) { return hn::RebindMask(di, a < b); }
HWY_INLINE Floats select(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(hn::RebindMask(df, mask), yes, no); }
HWY_INLINE Ints select(Mask mask, Ints yes, Ints no) { return hn::IfThenElse(mask, yes, no); }
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(di, mask); }
HWY_INLINE int largest(Ints value) { return hn::GetLane(hn::MaxOfLanes(di, value)); }

/// Reads a lane through memory, which is the quickest way where the index is not a constant.
template <class Vector>
HWY_INLINE auto lane_of(const Vector& vector, int lane) {
  hn::TFromV<Vector> value;
  std::memcpy(&value, reinterpret_cast<const char*>(&vector) + lane * sizeof(value), sizeof(value));
  return value;
}

/// One bit for each lane, from the lowest.
template <class Tag>
HWY_INLINE std::uint64_t mask_bits(Tag tag, hn::Mask<Tag> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// Clamps, and turns NaN into `low`.
HWY_INLINE Floats clamp(Floats value, float low, float high) {
  return hn::Min(hn::IfThenElse(value > splat(low), value, splat(low)), splat(high));
}

/// Rounds a number of under 2^22 to the nearest whole one, without the range checks of a conversion.
HWY_INLINE Ints nearest(Floats value) {
  const Floats shift = splat(0x1.8p23F);
  return bits_of(value + shift) - bits_of(shift);
}

template <int Byte>
HWY_INLINE Ints byte_of(Ints packed) {
  return hn::ShiftRight<8 * Byte>(packed) & splat(255);
}

HWY_INLINE Ints pack_bytes(Ints r, Ints g, Ints b, Ints a) {
  return r | hn::ShiftLeft<8>(g) | hn::ShiftLeft<16>(b) | hn::ShiftLeft<24>(a);
}

/// A Vec3 in each lane.
struct Vectors {
  Floats x, y, z;
};

HWY_INLINE Vectors splat(const Vec3& v) { return {splat(v.x), splat(v.y), splat(v.z)}; }
HWY_INLINE Vectors operator+(const Vectors& a, const Vectors& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Vectors operator-(const Vectors& a, const Vectors& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Vectors operator*(const Vectors& a, const Vectors& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HWY_INLINE Vectors operator*(const Vectors& a, Floats b) { return {a.x * b, a.y * b, a.z * b}; }

/// a * b + c.
HWY_INLINE Vectors mul_add(const Vectors& a, Floats b, const Vectors& c) {
  return {hn::MulAdd(a.x, b, c.x), hn::MulAdd(a.y, b, c.y), hn::MulAdd(a.z, b, c.z)};
}

HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
  return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
  return {hn::MulSub(a.y, b.z, a.z * b.y), hn::MulSub(a.z, b.x, a.x * b.z), hn::MulSub(a.x, b.y, a.y * b.x)};
}

/// Good to about one part in a thousand. A zero vector stays zero.
HWY_INLINE Vectors normalize(const Vectors& v) { return v * hn::ApproximateReciprocalSqrt(dot(v, v) + splat(1e-35F)); }

HWY_INLINE Vectors operator*(const Mat3& m, const Vectors& v) {
  return mul_add(splat(m[0]), v.x, mul_add(splat(m[1]), v.y, splat(m[2]) * v.z));
}

/// One coordinate of the point `p` after `m`.
HWY_INLINE Floats transform_row(const Mat4& m, int row, const Vectors& p) {
  return hn::MulAdd(splat(m[0][row]), p.x,
                    hn::MulAdd(splat(m[1][row]), p.y, hn::MulAdd(splat(m[2][row]), p.z, splat(m[3][row]))));
}

/// The 16 bytes at `address_of(lane)`, for a lane under 4, and then those of every fourth lane after it.
template <class AddressOf, class Tag = FloatTag>
HWY_INLINE hn::Vec<Tag> quads(const AddressOf& address_of, int lane, Tag tag = {}) {
  if constexpr (constexpr int count = hn::MaxLanes(Tag{}); count > 4) {
    const hn::Half<Tag> half;
    return hn::Combine(tag, quads(address_of, lane + count / 2, half), quads(address_of, lane, half));
  } else {
    return hn::LoadU(tag, reinterpret_cast<const float*>(address_of(lane)));
  }
}

/// The first three floats of each lane's quad, where `row(lane)` is laid out as by `quads`.
template <class Row, class Tag = FloatTag>
HWY_INLINE Vectors transposed(const Row& row, Tag tag = {}) {
  const Floats r0 = row(0), r1 = row(1), r2 = row(2), r3 = row(3);
  const hn::Repartition<double, Tag> pairs;
  const auto xy01 = hn::BitCast(pairs, hn::InterleaveLower(r0, r1));
  const auto xy23 = hn::BitCast(pairs, hn::InterleaveLower(r2, r3));
  const auto zw01 = hn::BitCast(pairs, hn::InterleaveUpper(tag, r0, r1));
  const auto zw23 = hn::BitCast(pairs, hn::InterleaveUpper(tag, r2, r3));
  return {hn::BitCast(tag, hn::InterleaveLower(xy01, xy23)), hn::BitCast(tag, hn::InterleaveUpper(pairs, xy01, xy23)),
          hn::BitCast(tag, hn::InterleaveLower(zw01, zw23))};
}

/// Reads 16 bytes at `address_of(lane)` for each lane, and gives the first three floats of each. Loads and shuffles
/// do this in a third of the time of three gathers.
template <class AddressOf>
HWY_INLINE Vectors gather(const AddressOf& address_of) {
  return transposed([&](int lane) HWY_ATTR { return quads(address_of, lane); });
}

/// Writes each 16 bytes of a row to every fourth record.
template <class Row, class Record>
HWY_INLINE void store_quads(Row row, Record* to) {
  using Tag = hn::DFromV<Row>;
  if constexpr (constexpr int count = hn::MaxLanes(Tag{}); count > 2) {
    store_quads(hn::LowerHalf(hn::Half<Tag>{}, row), to);
    store_quads(hn::UpperHalf(hn::Half<Tag>{}, row), to + count);
  } else {
    hn::StoreU(row, Tag{}, reinterpret_cast<std::int64_t*>(to));
  }
}

/// Writes 16 bytes for each lane, one after another.
template <class Record>
HWY_INLINE void scatter(Ints a, Ints b, Ints c, Ints d, Record* to) {
  static_assert(sizeof(Record) == 16);
  const hn::Repartition<std::int64_t, FloatTag> pairs;
  const auto write = [&](auto row, int lane) HWY_ATTR { store_quads(row, to + lane); };
  const auto ab01 = hn::BitCast(pairs, hn::InterleaveLower(a, b)), cd01 = hn::BitCast(pairs, hn::InterleaveLower(c, d));
  const auto ab23 = hn::BitCast(pairs, hn::InterleaveUpper(di, a, b)),
             cd23 = hn::BitCast(pairs, hn::InterleaveUpper(di, c, d));
  write(hn::InterleaveLower(ab01, cd01), 0);
  write(hn::InterleaveUpper(pairs, ab01, cd01), 1);
  write(hn::InterleaveLower(ab23, cd23), 2);
  write(hn::InterleaveUpper(pairs, ab23, cd23), 3);
}

}  // namespace DIORAMA_WIDTH
}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
