// The sRGB curve, as polynomials whose round trip is good to a third of an 8-bit step.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

/// Linear light and alpha in each lane.
struct Colors {
  Vectors rgb;
  Floats alpha;
};

HWY_INLINE Colors splat(const Vec4& color) { return {splat(Vec3(color)), splat(color.a)}; }
HWY_INLINE Colors operator*(const Colors& a, const Colors& b) { return {a.rgb * b.rgb, a.alpha * b.alpha}; }

HWY_INLINE Colors mix(const Colors& a, const Colors& b, Floats t) {
  return {mul_add(b.rgb - a.rgb, t, a.rgb), hn::MulAdd(b.alpha - a.alpha, t, a.alpha)};
}

HWY_INLINE Floats quartic(Floats x, const std::array<float, 5>& c) {
  Floats sum = splat(c[4]);
  for (int i = 3; i >= 0; --i) sum = hn::MulAdd(sum, x, splat(c[i]));
  return sum;
}

/// From 0 to 255, to linear light.
HWY_INLINE Floats decode(Ints byte) {
  const Floats value = to_floats(byte);
  const Floats curve = quartic(value, {1.0462026e-3F, 1.1139425e-4F, 8.6176863e-6F, 3.1753840e-8F, -2.7622845e-11F});
  return select(byte < splat(11), value * splat(1 / (255 * 12.92F)), curve);
}

/// From linear light, to 0 to 255.
HWY_INLINE Floats encode(Floats linear) {
  linear = clamp(linear, 0, 1);
  const Floats root = linear * hn::ApproximateReciprocalSqrt(linear);
  const Floats curve = quartic(root, {-9.4366343F, 369.21908F, -240.95404F, 214.92805F, -78.946761F});
  return select(less(linear, splat(0.0031308F)), linear * splat(255 * 12.92F), curve);
}

HWY_INLINE Vectors encode(const Vectors& linear) { return {encode(linear.x), encode(linear.y), encode(linear.z)}; }

HWY_INLINE Colors unpack(Ints packed) {
  return {{decode(byte_of<0>(packed)), decode(byte_of<1>(packed)), decode(byte_of<2>(packed))},
          to_floats(byte_of<3>(packed)) * splat(1.0F / 255)};
}

/// `encoded` runs from 0 to 255, and `alpha` from 0 to 1.
HWY_INLINE Ints pack(const Vectors& encoded, Floats alpha) {
  return pack_bytes(nearest(encoded.x), nearest(encoded.y), nearest(encoded.z), nearest(alpha * splat(255.0F)));
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
