// The lighting function: Lambert's cosine, and Blinn-Phong highlights.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

inline constexpr Vec3 luminance_weights{0.2126F, 0.7152F, 0.0722F};

/// Close to cosine ^ exponent: (1 - exponent * (1 - cosine) / 16) ^ 16.
HWY_INLINE Floats lobe(Floats cosine, float exponent) {
  Floats power =
      hn::Max(hn::MulAdd(hn::Min(cosine, splat(1.0F)) - splat(1.0F), splat(exponent / 16), splat(1.0F)), splat(0.01F));
  for (int i = 0; i < 4; ++i) power *= power;
  return power;
}

HWY_INLINE void add_light(Group& group, const Vectors& toward, const Vec3& color, Floats strength) {
  const Floats lambert = hn::Max(dot(group.normal, toward), splat(0.0F)) * strength;
  group.light = mul_add(splat(color), lambert, group.light);
  if (group.part->specular == 0) return;
  const Vectors half = toward + group.to_eye;
  const Floats cosine = dot(group.normal, half) * hn::ApproximateReciprocalSqrt(dot(half, half) + splat(1e-20F));
  group.glow =
      mul_add(splat(color), lobe(cosine, group.part->shininess) * (lambert * splat(group.part->specular)), group.glow);
}

HWY_INLINE void add_local_light(Group& group, const Lights::Local& light) {
  const Vectors offset = splat(light.position) - group.position;
  const Floats distance_squared = dot(offset, offset) + splat(1e-20F);
  const Floats closeness = hn::ApproximateReciprocalSqrt(distance_squared);
  const Vectors toward = offset * closeness;
  const Floats reach = distance_squared * splat(light.inverse_range_squared);
  const Floats fade = hn::Max(hn::NegMulAdd(reach, reach, splat(1.0F)), splat(0.0F));
  const Floats cone =
      clamp(hn::MulAdd(dot(toward, splat(light.backward)), splat(light.cone_scale), splat(light.cone_offset)), 0, 1);
  const Floats root = closeness * fade * cone;
  add_light(group, toward, light.color, root * root);
}

/// Back along each sample's ray, which is where the planes of its column and its row cross.
HWY_INLINE Vectors toward_eye(const Group& group, const View& view) {
  if (view.parallel) return splat(axis::z);
  const Mat4& m = view.screen_from_view;
  const Vectors ray =
      cross(where(row_of(m, 0), row_of(m, 3), group.x).normal, where(row_of(m, 1), row_of(m, 3), group.y).normal);
  return normalize(ray * hn::ApproximateReciprocal(ray.z));
}

/// Sets the light and the glow of groups whose normals are known.
HWY_INLINE void illuminate(std::span<Group* const> groups, const DrawList& list) {
  const Lights& lights = list.lights;
  for (Group* group : groups) {
    group->normal = normalize(group->normal);
    group->light = mul_add(splat(lights.sky_from_normal[0]), group->normal.x,
                           mul_add(splat(lights.sky_from_normal[1]), group->normal.y,
                                   mul_add(splat(lights.sky_from_normal[2]), group->normal.z, splat(lights.ambient))));
    group->glow = splat(Vec3{0});
  }
  for (Group* group : groups) {
    if (group->part->specular == 0 && lights.local.empty()) continue;
    if (!lights.local.empty()) group->position = view_position(*group);
    if (group->part->specular != 0) group->to_eye = toward_eye(*group, list.view);
  }
  for (const Lights::Distant& light : lights.distant) {
    for (Group* group : groups) add_light(*group, splat(light.toward), light.color, splat(1.0F));
  }
  for (const Lights::Local& light : lights.local) {
    for (Group* group : groups) add_local_light(*group, light);
  }
}

/// Sets the channels, in linear light, and alpha.
HWY_INLINE void paint(Group& group, bool flat_light) {
  const Part& part = *group.part;
  const Colors albedo = albedo_of(group);
  group.alpha = part.route == Route::blended ? clamp(albedo.alpha, 0, 1) : splat(1.0F);
  Vectors glow = splat(part.emissive);
  if (part.emissive_map) glow = glow * sample(*part.emissive_map, group.footprint).rgb;
  Vectors color = albedo.rgb + glow;
  Floats luminance = splat(1.0F);
  if (part.lit && !flat_light) {
    glow = glow + group.glow;
    color = albedo.rgb * group.light + glow;
    luminance = dot(group.light + glow, splat(luminance_weights));
  }
  group.channels = {color.x, color.y, color.z, luminance};
}

/// Sets the channels, already encoded, to the normal or the UV.
HWY_NOINLINE inline void paint_channel(Group& group) {
  const Part& part = *group.part;
  Vectors shown;
  if (part.channel == Channel::normals) {
    const Draw& draw = *group.draw;
    // Unlike the normal that is lit, this one is not turned to the eye, so a face that is inside out shows.
    const Vectors own = part.normals ? group.normals.at(group.weights)
                                     : cross(group.positions.to_second, group.positions.to_third) *
                                           hn::Abs(group.hit.inverse_determinant * splat(draw.facing_scale));
    shown = mul_add(normalize(draw.view_from_normal * own), splat(draw.mirrored ? -0.5F : 0.5F), splat(Vec3{0.5F}));
  } else {
    const Vectors uv = attribute_of(part.uvs, group).at(group.weights);
    const Floats squares = (hn::Floor(uv.x * splat(8.0F)) + hn::Floor(uv.y * splat(8.0F))) * splat(0.5F);
    shown = {uv.x - hn::Floor(uv.x), uv.y - hn::Floor(uv.y), squares - hn::Floor(squares) + splat(0.25F)};
  }
  shown = Vectors{clamp(shown.x, 0, 1), clamp(shown.y, 0, 1), clamp(shown.z, 0, 1)} * splat(255.0F);
  group.channels = {shown.x, shown.y, shown.z, dot(shown, splat(luminance_weights))};
}

/// A colour as packed bytes, and the light on it from 0 to 255.
struct Shaded {
  Ints color, brightness;
};

/// From encoded channels.
HWY_INLINE Shaded finish(const Group& group, bool flat_light) {
  auto channels = group.channels;
  if (flat_light && group.part->lit) {
    for (Floats& channel : channels) channel *= clamp(group.light.x, 0, 1);
  }
  return {pack({channels[0], channels[1], channels[2]}, group.alpha), nearest(channels[3])};
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
