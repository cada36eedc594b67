#include "render/kernels.hpp"

#define DIORAMA_LANES 16  // Neighbouring samples mostly show one draw, so they fill wide vectors.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/shade/shade.cpp"
#include <hwy/foreach_target.h>

// Each of these builds on those before it.
// clang-format off
#include "base/simd-inl.hpp"
#include "render/planes-inl.hpp"
#include "render/shade/srgb-inl.hpp"
#include "render/shade/texture-inl.hpp"
#include "render/shade/surface-inl.hpp"
#include "render/shade/normal-planes-inl.hpp"
#include "render/shade/lighting-inl.hpp"
#include "render/shade/resolve-inl.hpp"
#include "render/shade/relief-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace diorama::HWY_NAMESPACE {

static_assert(Samples::row_step % lanes == 0);

/// Samples of the view, as subsamples from its origin.
HWY_INLINE Floats from_origin(Ints samples, int origin) {
  return to_floats(hn::ShiftLeft<subsample_bits>(samples - splat(origin)));
}

/// Collects groups of samples, and shades them a batch at a time.
class Shader {
 public:
  Shader(const DrawList& list, const Canvas& canvas, Tile& tile)
      : planes_(tile.planes), list_(list), canvas_(canvas), rect_(tile.rect) {
    planes_.count = 0;
  }

  /// Adds the samples from (x, y) of the tile that have an id: a group for each draw among them.
  HWY_INLINE void add(const int* first_id, int x, int y) {
    const Ints ids = load(first_id);
    for (Mask left = ids > splat(0); any(left);) {
      const int id = first_id[hn::FindKnownFirstTrue(di, left)];
      if (id < first_id_ || id > last_id_) find_draw(id);
      Group& group = groups_[count_++];
      group.busy = hn::AndNot(hn::Or(ids<splat(first_id_), ids> splat(last_id_)), left);
      group.id = select(group.busy, ids, splat(id));
      group.x = from_origin(hn::Iota(di, 0) + splat(rect_.left + x), list_.view.origin().x);
      group.y = from_origin(splat(rect_.top + y), list_.view.origin().y);
      group.draw = draw_;
      group.part = draw_->part;
      group.offset = y * canvas_.stride + x;
      left = hn::AndNot(group.busy, left);
    }
    if (count_ >= batch) flush();
  }

  HWY_NOINLINE void flush() {
    const auto groups = std::span(groups_).first(std::exchange(count_, 0));
    const bool flat_light = list_.lights.flat;
    find_normals(those(groups, [](const Draw& draw, const Part& /*part*/) { return draw.by_normal_planes; }));
    interpolate(those(groups, [](const Draw& draw, const Part& part) {
      return !draw.by_normal_planes &&
             (part.lit || part.colors || part.map || part.emissive_map || part.channel != Channel::lit);
    }));
    illuminate(those(groups, [](const Draw& /*draw*/, const Part& part) { return part.lit; }), list_);
    for (Group& group : groups) paint(group, flat_light);
    for (Group& group : groups) {
      for (Floats& channel : group.channels) channel = encode(channel);
      if (group.part->channel != Channel::lit) paint_channel(group);
    }
    for (const Group& group : groups) {
      const Shaded old = canvas_.read(group.offset);
      Shaded shaded = finish(group, flat_light);
      if (group.part->route == Route::blended) shaded = blend(shaded, behind(shaded, old, list_.backdrop));
      canvas_.write(group.offset, {select(group.busy, shaded.color, old.color),
                                   select(group.busy, shaded.brightness, old.brightness)});
    }
  }

 private:
  static constexpr std::size_t batch = lanes > 8 ? 8 : 12;

  HWY_INLINE void find_normals(std::span<Group* const> groups) {
    while (!groups.empty()) {
      constexpr int most = NormalPlanes::capacity - lanes * Cluster::max_primitives;
      if (planes_.count > most) planes_.count = 0;
      std::size_t found = 0;
      while (found < groups.size() && planes_.count <= most) find_planes(*groups[found++], planes_);
      for (Group* group : groups.first(found)) group->normal = normal_from_planes(*group, planes_);
      groups = groups.subspan(found);
    }
  }

  void find_draw(int id) {
    draw_ = &list_.draw_of(id);
    first_id_ = static_cast<int>(draw_->first_slot << primitive_bits);
    last_id_ = first_id_ + static_cast<int>(draw_->slot_count << primitive_bits) - 1;
  }

  template <class Test>
  HWY_INLINE std::span<Group* const> those(std::span<Group> groups, const Test& test) {
    std::size_t count = 0;
    for (Group& group : groups) {
      if (test(*group.draw, *group.part)) chosen_[count++] = &group;
    }
    return std::span(chosen_).first(count);
  }

  std::array<Group, batch + lanes> groups_;
  std::array<Group*, batch + lanes> chosen_;
  std::size_t count_ = 0;
  NormalPlanes& planes_;
  const DrawList& list_;
  Canvas canvas_;
  Rect rect_;
  const Draw* draw_ = nullptr;
  int first_id_ = 0, last_id_ = 0;
};

inline void shade(const DrawList& list, Tile& tile, Samples& samples) {
  const int factor = list.view.supersampling;
  const Rect rect = tile.rect;
  const std::size_t corner = static_cast<std::size_t>(rect.top / factor) * samples.stride() + rect.left / factor;
  const Canvas output{reinterpret_cast<int*>(&samples.colors()[corner]), &samples.brightness()[corner],
                      &samples.nearness()[corner], samples.stride()};
  const Canvas canvas =
      factor == 1 ? output : Canvas{tile.color.data(), tile.brightness.data(), tile.nearness.data(), Tile::stride};
  if (factor > 1) canvas.clear(rect.height());

  Shader shader(list, canvas, tile);
  for (int y = 0; y < rect.height(); ++y) {
    for (int x = 0; x < rect.width(); x += lanes) {
      const int from = y * Tile::stride + x, to = y * canvas.stride + x;
      const Mask covered = load(&tile.opaque.id[from]) > splat(0);
      const int ahead = y + 2 < rect.height() ? to + 2 * canvas.stride : to;
      __builtin_prefetch(canvas.nearness + ahead);
      // Samples that were empty in the last frame and still are need not be written.
      if (!any(hn::Or(covered, bits_of(load(canvas.nearness + to)) != splat(0)))) continue;
      store(select(covered, from_bits(hn::Max(load(&tile.opaque.nearness[from]), splat(1))), splat(0.0F)),
            canvas.nearness + to);
      canvas.prefetch(ahead);
      canvas.write(to, {splat(0), splat(0)});
      shader.add(&tile.opaque.id[from], x, y);
    }
  }
  for (int i = tile.blended_count; i-- > 0;) {
    const Tile::Layer& layer = (*tile.blended)[i];
    for (int y = 0; y < rect.height(); ++y) {
      for (int x = 0; x < rect.width(); x += lanes) {
        const int from = y * Tile::stride + x;
        float* const nearness = canvas.nearness + y * canvas.stride + x;
        store(select(load(&layer.id[from]) > splat(0), from_bits(hn::Max(load(&layer.nearness[from]), splat(1))),
                     load(nearness)),
              nearness);
        shader.add(&layer.id[from], x, y);
      }
    }
  }
  shader.flush();
  if (factor == 4) resolve<4>(canvas, rect, output);
  if (factor == 2) resolve<2>(canvas, rect, output);
}

/// Interpolates one group by itself.
inline Group group_at(const DrawList& list, Ints ids, Ints x, Ints y) {
  Group group;
  group.id = ids;
  group.draw = &list.draw_of(hn::GetLane(ids));
  group.part = group.draw->part;
  group.x = from_origin(x, list.view.origin().x);
  group.y = from_origin(y, list.view.origin().y);
  interpolate(std::array{&group});
  return group;
}

inline void cut_holes(const DrawList& list, const Tile& tile, Fragments& fragments) {
  int kept = 0;
  for (int first = 0; first < fragments.count; first += lanes) {
    const Mask busy = hn::FirstN(di, fragments.count - first);
    const Ints offset = hn::IfThenElseZero(busy, load(&fragments.offset[first]));
    const Ints row = hn::ConvertTo(di, (to_floats(offset) + splat(0.5F)) * splat(1.0F / Tile::stride));
    const Group group =
        group_at(list, select(busy, load(&fragments.id[first]), splat(fragments.id[first])),
                 offset - row * splat(Tile::stride) + splat(tile.rect.left), row + splat(tile.rect.top));
    const Mask solid = hn::AndNot(less(albedo_of(group).alpha, splat(group.draw->part->look().alpha_cutoff)), busy);
    for (auto* column : {&fragments.offset, &fragments.nearness, &fragments.stroke_nearness, &fragments.id}) {
      store(hn::Compress(load(&(*column)[first]), solid), &(*column)[kept]);
    }
    kept += static_cast<int>(hn::CountTrue(di, solid));
  }
  fragments.count = kept;
}

inline SurfacePoint inspect(const DrawList& list, int id, Point sample) {
  Group group = group_at(list, splat(id), splat(sample.x), splat(sample.y));
  group.footprint.at = {splat(0.0F), splat(0.0F)};
  if (group.part->uvs) find_footprint(group);
  const auto first = [](const Vectors& v)
                         HWY_ATTR { return Vec3{hn::GetLane(v.x), hn::GetLane(v.y), hn::GetLane(v.z)}; };
  return {first(view_position(group)),
          unit(first(group.normal)),
          {hn::GetLane(group.footprint.at.u), hn::GetLane(group.footprint.at.v)}};
}

HWY_INLINE Vectors load_at(const std::array<Array<float>, 3>& from, int i) {
  return {load(&from[0][i]), load(&from[1][i]), load(&from[2][i])};
}

HWY_INLINE void store_at(const Vectors& v, std::array<Array<float>, 3>& to, int i) {
  store(v.x, &to[0][i]);
  store(v.y, &to[1][i]);
  store(v.z, &to[2][i]);
}

inline void project(const View& view, const Mat4& view_from_probe, const Mat3& view_from_normal,
                    const Mat4& screen_from_view, Probes& probes) {
  for (int first = 0; first < probes.count; first += lanes) {
    const Vectors own = load_at(probes.position, first);
    const Vectors point{transform_row(view_from_probe, 0, own), transform_row(view_from_probe, 1, own),
                        transform_row(view_from_probe, 2, own)};
    const Vectors normal = view_from_normal * load_at(probes.normal, first);
    store_at(point, probes.position, first);
    store_at(normal, probes.normal, first);
    const Floats inverse_w = splat(1.0F) / transform_row(screen_from_view, 3, point);
    store(transform_row(screen_from_view, 0, point) * inverse_w, &probes.u[first]);
    store(transform_row(screen_from_view, 1, point) * inverse_w, &probes.v[first]);
    const Vectors eye = view.parallel ? splat(axis::z) : point * splat(-1.0F);
    const Floats lengths = hn::Sqrt(dot(normal, normal) * dot(eye, eye));
    store(select(less(lengths, splat(1e-30F)), splat(1.0F), dot(normal, eye) / lengths), &probes.facing[first]);
  }
}

inline void locate(const DrawList& list, Probes& probes) {
  for (int first = 0, count = 0; first < probes.count; first += count) {
    const Draw& draw = list.draw_of(probes.id[first]);
    count = 1;
    while (count < std::min(lanes, probes.count - first) && &list.draw_of(probes.id[first + count]) == &draw) ++count;
    const Group group = group_at(list, select(hn::FirstN(di, count), load(&probes.id[first]), splat(probes.id[first])),
                                 load(&probes.x[first]), load(&probes.y[first]));
    store_at(view_position(group), probes.position, first);
    store_at(normalize(group.normal), probes.normal, first);
    const Vectors uv = draw.part->uvs ? attribute_of(draw.part->uvs, group).at(group.weights) : splat(Vec3{0});
    store(uv.x, &probes.u[first]);
    store(uv.y, &probes.v[first]);
  }
}

inline void measure_light(const DrawList& list, Probes& probes) {
  // A matte triangle in view space, shrunk to each point.
  const Part matte{};
  Draw in_view{};
  in_view.view_from_mesh = Mat4{1};
  Group group{};
  group.part = &matte;
  group.draw = &in_view;
  for (int first = 0; first < probes.count; first += lanes) {
    group.positions.first = load_at(probes.position, first);
    group.normal = load_at(probes.normal, first);
    illuminate(std::array{&group}, list);
    store(clamp(dot(group.light, splat(luminance_weights)), 0, 1), &probes.light[first]);
  }
}

}  // namespace diorama::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace diorama {

void shade(const DrawList& list, Tile& tile, Samples& samples) { DIORAMA_KERNEL(shade)(list, tile, samples); }

void shade_relief(const Relief& relief, const DrawList& list, int y, Samples& samples) {
  DIORAMA_KERNEL(shade_relief)(relief, list, y, samples);
}

void cut_holes(const DrawList& list, const Tile& tile, Fragments& fragments) {
  DIORAMA_KERNEL(cut_holes)(list, tile, fragments);
}

SurfacePoint inspect(const DrawList& list, int id, Point sample) { return DIORAMA_KERNEL(inspect)(list, id, sample); }

void locate(const DrawList& list, Probes& probes) { DIORAMA_KERNEL(locate)(list, probes); }

void project(const View& view, const Mat4& view_from_probe, const Mat3& view_from_normal, const Mat4& screen_from_view,
             Probes& probes) {
  DIORAMA_KERNEL(project)(view, view_from_probe, view_from_normal, screen_from_view, probes);
}

void measure_light(const DrawList& list, Probes& probes) { DIORAMA_KERNEL(measure_light)(list, probes); }

}  // namespace diorama
#endif
