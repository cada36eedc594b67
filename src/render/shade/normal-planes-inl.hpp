// Normals from the planes of render/normal_plane.hpp.

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

/// Finds the planes of the triangles in a group's lanes, and stores them from `first` on.
HWY_INLINE void store_planes(const Group& group, NormalPlanes& planes, int first) {
  const Draw& draw = *group.draw;
  const auto write = [&](const Vectors& term, auto& to)
                         HWY_ATTR { scatter(bits_of(term.x), bits_of(term.y), bits_of(term.z), splat(0), &to[first]); };
  const auto largest_part = [](const Vectors& v)
                                HWY_ATTR { return hn::Max(hn::Abs(v.x), hn::Max(hn::Abs(v.y), hn::Abs(v.z))); };
  const auto tamed = [&](const Vectors& v)
                         HWY_ATTR { return v * hn::ApproximateReciprocal(largest_part(v) + splat(1e-35F)); };

  // The first corner and the two sides from it, as homogeneous x, y and w on the screen, with w about 1.
  const Attribute own = attribute_of(draw.part->positions, group);
  const std::array rows{row_of(draw.screen_from_mesh, 0), row_of(draw.screen_from_mesh, 1),
                        row_of(draw.screen_from_mesh, 3)};
  const auto side = [&](const Vectors& v) HWY_ATTR {
    return Vectors{dot(rows[0].normal, v), dot(rows[1].normal, v), dot(rows[2].normal, v)};
  };
  Vectors corner{rows[0].at(own.first), rows[1].at(own.first), rows[2].at(own.first)};
  Vectors second = side(own.to_second), third = side(own.to_third);
  const Floats scale = hn::ApproximateReciprocal(largest_part({corner.z, second.z, third.z}));
  corner = corner * scale, second = second * scale, third = third * scale;

  const Vectors whole = cross(second, third);
  const Floats determinant = dot(whole, corner);
  const Vectors face = tamed(cross(tamed(own.to_second), own.to_third)) *
                       hn::CopySignToAbs(splat(1.0F), determinant * splat(std::copysign(1.0F, draw.facing_scale)));
  std::array terms{splat(Vec3{0}), splat(Vec3{0}), face};
  if (draw.part->normals) {
    // Times (x, y, 1), these give the weights of the second and third corners, as `whole` gives that of all.
    const Vectors u = cross(third, corner), v = cross(corner, second);
    const Attribute normals = attribute_of(draw.part->normals, group);
    const Floats agreement = dot(mul_add(normals.first, splat(3.0F), normals.to_second + normals.to_third), face);
    const Floats factor = hn::CopySignToAbs(splat(1.0F), agreement) / determinant;
    const Mask smooth = hn::And(less(splat(0.0F), hn::Abs(agreement)), less(hn::Abs(factor), splat(1e20F)));
    constexpr std::array parts{&Vectors::x, &Vectors::y, &Vectors::z};
    for (int i = 0; i < 3; ++i) {
      const auto part = parts[i];
      const Vectors term =
          mul_add(normals.first, whole.*part, mul_add(normals.to_second, u.*part, normals.to_third * v.*part)) * factor;
      terms[i] = {select(smooth, term.x, terms[i].x), select(smooth, term.y, terms[i].y),
                  select(smooth, term.z, terms[i].z)};
    }
  }
  write(draw.view_from_normal * terms[0], planes.per_x);
  write(draw.view_from_normal * terms[1], planes.per_y);
  write(draw.view_from_normal * terms[2], planes.at_origin);
}

/// Adds the planes of all the triangles of a slot, and returns where they begin.
HWY_NOINLINE inline int add_planes(const Draw& draw, int slot, NormalPlanes& planes) {
  const Cluster& cluster = draw.part->clusters->items[draw.cluster_in(slot)];
  const int start = planes.starts[slot] = planes.count;
  Group group;
  group.draw = &draw;
  for (int first = 0; first < cluster.primitive_count; first += lanes, planes.count += lanes) {
    for (int corner = 0; corner < 3; ++corner) {
      for (int lane = 0; lane < lanes; ++lane)
        group.vertices[corner][lane] = cluster.vertices[cluster.corners[corner][first + lane]];
    }
    store_planes(group, planes, planes.count);
    planes.owners[planes.count] = slot;
  }
  return start;
}

/// Finds which plane each lane of a group has. There must be room for a cluster in each.
HWY_INLINE void find_planes(Group& group, NormalPlanes& planes) {
  const Ints slots = hn::ShiftRight<primitive_bits>(group.id);
  const auto start_of = [&](int slot) HWY_ATTR {
    const int start = planes.starts[slot];
    const bool known = start < planes.count && planes.owners[start] == slot;
    return splat(known ? start : add_planes(*group.draw, slot, planes));
  };
  // Most groups lie in one cluster or two, and taking two always is quicker than asking.
  const int first = hn::GetLane(slots), last = lane_of(group.id, lanes - 1) >> primitive_bits;
  Ints starts = start_of(first);
  starts = select(slots == splat(last), start_of(last), starts);
  for (Mask left = hn::And(slots != splat(first), slots != splat(last)); any(left);) {
    const int slot = lane_of(group.id, static_cast<int>(hn::FindKnownFirstTrue(di, left))) >> primitive_bits;
    starts = select(slots == splat(slot), start_of(slot), starts);
    left = hn::And(left, slots != splat(slot));
  }
  hn::StoreU(hn::BitCast(du, starts + (group.id & splat((1 << primitive_bits) - 1))), du, group.planes.data());
}

HWY_INLINE Vectors normal_from_planes(const Group& group, const NormalPlanes& planes) {
  // Each lane's plane is evaluated as it lies in memory, which leaves one transposition to do and not three.
  return transposed([&](int lane) HWY_ATTR {
    const auto term = [&](const auto& terms)
                          HWY_ATTR { return quads([&](int i) { return &terms[group.planes[i]]; }, lane); };
    const Floats x =
        splat(lane_of(group.x, lane)) + to_floats(hn::ShiftLeft<subsample_bits>(hn::Iota(di, 0) & splat(~3)));
    return hn::MulAdd(term(planes.per_x), x, hn::MulAdd(term(planes.per_y), group.y, term(planes.at_origin)));
  });
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
