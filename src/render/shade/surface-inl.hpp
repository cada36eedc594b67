// From the ids of samples back to the surface under them: its place, normal and colour.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

/// An attribute at the first corner, and its change towards the other two.
struct Attribute {
  Vectors first, to_second, to_third;

  HWY_INLINE Vectors at(const Uvs& weights) const {
    return mul_add(to_second, weights.u, mul_add(to_third, weights.v, first));
  }
};

/// Where the ray through a sample meets a primitive.
struct Hit {
  Uvs weights;  ///< Of the second and third corners.
  Floats inverse_determinant;
};

/// Samples of one draw on their way through shading. Idle lanes repeat the id of a busy one.
struct Group {
  Ints id;
  Floats x, y;  ///< In subsamples from the view's origin.
  Mask busy;
  const Draw* draw;
  const Part* part;
  int offset;                               ///< Of the first lane on the canvas.
  std::array<std::uint32_t, lanes> planes;  ///< Only if the draw is by normal planes.

  std::array<std::array<std::uint32_t, lanes>, 3> vertices;
  Attribute positions, normals;  ///< In the mesh's space.
  Hit hit;
  Uvs weights;     ///< Those of the hit, brought within the primitive.
  Vectors normal;  ///< In view space, on the side of the surface that is seen.
  Footprint footprint;

  Vectors position, to_eye;        ///< In view space.
  Vectors light;                   ///< Multiplies the surface's colour,
  Vectors glow;                    ///< and this is added.
  std::array<Floats, 4> channels;  ///< Red, green, blue and brightness: linear, and then encoded.
  Floats alpha;
};

HWY_INLINE void find_vertices(Group& group) {
  const Clusters& clusters = *group.part->clusters;
  const Cluster* const items = clusters.items.data();
  Ints ids = group.id - splat(static_cast<int>(group.draw->first_slot << primitive_bits));
  if (const auto* chosen = reinterpret_cast<const int*>(group.draw->chosen)) {
    ids = hn::ShiftLeft<primitive_bits>(hn::GatherIndex(di, chosen, hn::ShiftRight<primitive_bits>(ids))) |
          (ids & splat((1 << primitive_bits) - 1));
  }
  // A line is a triangle whose third corner is its first, and so on for a point.
  if (clusters.are_points()) {
    static_assert(Clusters::points_each == 1 << primitive_bits);
    for (auto& corner : group.vertices) hn::StoreU(hn::GatherIndex(du, clusters.order.data(), ids), du, corner.data());
    return;
  }
  const int third = clusters.corner_count == 3 ? 2 : 0;
  for (int lane = 0; lane < lanes; ++lane) {
    const auto id = static_cast<std::uint32_t>(lane_of(ids, lane));
    const Cluster& cluster = items[id >> primitive_bits];
    const std::uint32_t primitive = id % (1 << primitive_bits);
    group.vertices[0][lane] = cluster.vertices[cluster.corners[0][primitive]];
    group.vertices[1][lane] = cluster.vertices[cluster.corners[1][primitive]];
    group.vertices[2][lane] = cluster.vertices[cluster.corners[third][primitive]];
  }
}

template <class T>
HWY_INLINE Attribute attribute_of(const T* values, const Group& group) {
  const auto corner = [&](int i)
                          HWY_ATTR { return gather([&](int lane) { return values + group.vertices[i][lane]; }); };
  const Vectors first = corner(0);
  return {first, corner(1) - first, corner(2) - first};
}

/// The ray is where the planes of the sample's column and row cross. Solving in the mesh's own space corrects for
/// perspective, needs no vertex transformed, and holds for triangles that were clipped.
HWY_INLINE Hit intersect(const Attribute& position, const Draw& draw, Floats x, Floats y) {
  const Planes w = row_of(draw.screen_from_mesh, 3);
  const Planes column = where(row_of(draw.screen_from_mesh, 0), w, x);
  const Planes row = where(row_of(draw.screen_from_mesh, 1), w, y);
  const Floats a0 = column.at(position.first), a1 = dot(column.normal, position.to_second);
  const Floats b0 = row.at(position.first), b1 = dot(row.normal, position.to_second);
  if (draw.part->shape != Shape::triangles) {
    return {{clamp(hn::Neg(hn::MulAdd(a0, a1, b0 * b1)) / hn::MulAdd(a1, a1, b1 * b1), 0, 1), splat(0.0F)},
            splat(0.0F)};
  }
  const Floats a2 = dot(column.normal, position.to_third), b2 = dot(row.normal, position.to_third);
  const Floats inverse = splat(1.0F) / hn::MulSub(a1, b2, a2 * b1);
  return {{hn::MulSub(a2, b0, a0 * b2) * inverse, hn::MulSub(a0, b1, a1 * b0) * inverse}, inverse};
}

HWY_NOINLINE inline void find_footprint(Group& group) {
  const Attribute uv = attribute_of(group.part->uvs, group);
  const auto change = [&](float right, float down) HWY_ATTR {
    const Uvs next = intersect(group.positions, *group.draw, group.x + splat(right), group.y + splat(down)).weights;
    const Vectors step =
        mul_add(uv.to_second, next.u - group.hit.weights.u, uv.to_third * (next.v - group.hit.weights.v));
    return Uvs{step.x, step.y};
  };
  const Vectors at = uv.at(group.weights);
  group.footprint = {{at.x, at.y}, change(subsamples, 0), change(0, subsamples)};
}

/// The normal in the mesh's space, at any length.
HWY_INLINE Vectors facing_normal(const Group& group) {
  const Draw& draw = *group.draw;
  // The determinant is the face's normal times the ray, so this quotient faces the eye whatever the winding.
  const Vectors facing = group.part->shape == Shape::triangles
                             ? cross(group.positions.to_second, group.positions.to_third) *
                                   (group.hit.inverse_determinant * splat(draw.facing_scale))
                             : splat(glm::transpose(draw.view_from_normal)[2]);
  if (!group.part->normals) return facing;
  const Vectors smooth = group.normals.at(group.weights);
  // The trace of the face's own normal shows only where the mesh's normals are zero.
  return mul_add(smooth, hn::CopySignToAbs(splat(1.0F), dot(smooth, facing)), facing * splat(1e-9F));
}

/// Finds each group's place on its primitives, and its normal. Like all of shading, it runs each short stage over many
/// groups before the next, which lets the processor overlap them.
HWY_NOINLINE inline void interpolate(std::span<Group* const> groups) {
  for (Group* group : groups) find_vertices(*group);
  for (Group* group : groups) {
    group->positions = attribute_of(group->part->positions, *group);
    if (group->part->normals) group->normals = attribute_of(group->part->normals, *group);
  }
  for (Group* group : groups) group->hit = intersect(group->positions, *group->draw, group->x, group->y);
  for (Group* group : groups) {
    // Snapping lets a triangle cover samples that lie just outside it.
    group->weights = {clamp(group->hit.weights.u, 0, 1), clamp(group->hit.weights.v, 0, 1)};
    group->normal = facing_normal(*group);
  }
  for (Group* group : groups) {
    group->normal = group->draw->view_from_normal * group->normal;
    if (group->part->map || group->part->emissive_map) find_footprint(*group);
  }
}

HWY_INLINE Vectors view_position(const Group& group) {
  const Mat4& m = group.draw->view_from_mesh;
  const Vectors position = group.positions.at(group.weights);
  return {transform_row(m, 0, position), transform_row(m, 1, position), transform_row(m, 2, position)};
}

/// The surface's own colour. The group must have been interpolated if it has vertex colours or a texture.
HWY_INLINE Colors albedo_of(const Group& group) {
  const Part& part = *group.part;
  Colors color = splat(group.draw->color);
  if (part.colors) {
    const auto corner = [&](int i) HWY_ATTR {
      return unpack(hn::GatherIndex(di, reinterpret_cast<const int*>(part.colors),
                                    hn::BitCast(di, hn::LoadU(du, group.vertices[i].data()))));
    };
    const Colors first = corner(0);
    if (part.shape == Shape::points) {
      color = color * first;
    } else {
      const Colors towards_second = mix(first, corner(1), group.weights.u), third = corner(2);
      color = color * Colors{mul_add(third.rgb - first.rgb, group.weights.v, towards_second.rgb),
                             hn::MulAdd(third.alpha - first.alpha, group.weights.v, towards_second.alpha)};
    }
  }
  return part.map ? color * sample(*part.map, group.footprint) : color;
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
