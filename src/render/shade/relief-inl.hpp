// Outlines and ambient occlusion, from depth alone. Nearness is linear across a plane, so the slopes up to two opposite
// neighbours cancel there, and their sum says how far the surface folds.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

/// The neighbours of a vector of samples.
class Surroundings {
 public:
  Surroundings(const Relief& relief, const View& view, Point sample)
      : relief_(relief), place_(relief.nearness_at(sample)), own_(load(place_)) {
    const auto factor = static_cast<float>(view.supersampling);
    per_step_ = splat(1.0F) /
                hn::MulAdd(hn::Abs(own_), splat(view.step_scale * factor), splat(view.step_offset * factor + 1e-30F));
  }

  HWY_INLINE Mask solid() const { return less(splat(0.0F), own_); }

  /// The share of light that reaches each sample.
  HWY_INLINE Floats openness() const {
    Floats closed = splat(0.0F);
    for (const Relief::Tap& tap : relief_.taps) {
      // What floats far in front casts no shade: it sinks to the slope of the other side.
      const Floats a = slope(tap, 1), b = slope(tap, -1);
      const Floats fade = clamp(hn::NegMulAdd(hn::Max(a, b), splat(tap.fade), splat(1.5F)), 0, 1);
      closed = hn::MulAdd(hn::Max(sine(a) + sine(b) - splat(0.05F), splat(0.0F)), fade, closed);
    }
    return clamp(hn::NegMulAdd(closed, splat(1.35F / static_cast<float>(relief_.taps.size())), splat(1.0F)), 0.35F, 1);
  }

  /// How much of a crease, or of the edge of something nearer, lies on each sample, from 0 to 1.
  HWY_INLINE Floats outline() const {
    Floats turn = splat(0.0F);
    for (const Relief::Tap& tap : relief_.sides) {
      const Floats a = slope(tap, 1), b = slope(tap, -1);
      // The line of a step goes on its far side, so that what is thin does not vanish under its own outline.
      const Mask on_brink =
          less(hn::Min(a, b), hn::MulAdd(hn::Max(hn::Max(a, b), splat(0.0F)), splat(-2.0F), splat(-6.0F)));
      turn = hn::Max(turn, select(on_brink, splat(0.0F), hn::Abs(angle(a) + angle(b))));
    }
    return clamp((turn - splat(0.25F)) * splat(1 / 0.45F), 0, 1);
  }

 private:
  /// How steeply the way to a neighbour rises towards the eye.
  HWY_INLINE Floats slope(const Relief::Tap& tap, int side) const {
    return clamp((load(place_ + side * tap.offset) - own_) * per_step_ * splat(tap.inverse_length), -1e4F, 1e4F);
  }

  static HWY_INLINE Floats sine(Floats slope) {
    return slope * hn::ApproximateReciprocalSqrt(hn::MulAdd(slope, slope, splat(1.0F)));
  }

  /// The arc tangent, to a twentieth of a radian.
  static HWY_INLINE Floats angle(Floats slope) {
    return slope * splat(3.0F) /
           hn::MulAdd(hn::Sqrt(hn::MulAdd(slope, slope, splat(1.0F))), splat(1.92F), splat(1.08F));
  }

  const Relief& relief_;
  const float* place_;
  Floats own_, per_step_;
};

inline void shade_relief(const Relief& relief, const DrawList& list, int y, Samples& samples) {
  const Canvas canvas{reinterpret_cast<int*>(samples.colors().data()), samples.brightness().data(), nullptr,
                      samples.stride()};
  for (int x = relief.area.left; x < relief.area.right; x += lanes) {
    const Surroundings around(relief, list.view, {x, y});
    if (!any(around.solid())) continue;
    Floats light = list.occlusion ? around.openness() : splat(1.0F);
    if (list.outlines) light *= hn::NegMulAdd(around.outline(), splat(0.62F), splat(1.0F));
    light = select(around.solid(), light, splat(1.0F));
    const auto dim = [&](Ints byte) HWY_ATTR { return nearest(to_floats(byte) * light); };
    const auto [color, brightness] = canvas.read(y * canvas.stride + x);
    canvas.write(y * canvas.stride + x,
                 {pack_bytes(dim(byte_of<0>(color)), dim(byte_of<1>(color)), dim(byte_of<2>(color)), byte_of<3>(color)),
                  dim(brightness)});
  }
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
