// Planes of screen space, carried back into the space of a mesh.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {
inline namespace DIORAMA_WIDTH {

/// A plane of screen space in each lane, as seen from the mesh.
struct Planes {
  Vectors normal;
  Floats offset;

  HWY_INLINE Floats at(const Vectors& point) const { return dot(normal, point) + offset; }
  /// How far the value strays within a box.
  HWY_INLINE Floats reach(const Vectors& half_size) const {
    return dot({hn::Abs(normal.x), hn::Abs(normal.y), hn::Abs(normal.z)}, half_size);
  }
};

HWY_INLINE Planes splat_plane(const Vec4& plane) { return {splat(Vec3(plane)), splat(plane.w)}; }

HWY_INLINE Planes row_of(const Mat4& m, int row) {
  return {splat(Vec3{m[0][row], m[1][row], m[2][row]}), splat(m[3][row])};
}

/// The plane on which one coordinate is `value`, after the divide by w.
HWY_INLINE Planes where(const Planes& coordinate, const Planes& w, Floats value) {
  return {mul_add(w.normal, hn::Neg(value), coordinate.normal), hn::NegMulAdd(w.offset, value, coordinate.offset)};
}

}  // namespace DIORAMA_WIDTH
}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
