#include "render/draw_list.hpp"

#include <format>

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "geometry/mesh_cache.hpp"
#include "render/kernels.hpp"
#include "render/letters/looks.hpp"
#include "render/normal_plane.hpp"

namespace diorama {
namespace {

Result<> check(const PlacedNode& node) {
  const NodeData& data = *node.data;
  if (!is_finite(node.world_from_node)) return node_fault(node, "its transform, or an ancestor's, is not finite");
  if (data.mesh.empty()) {
    return data.mesh.status().transform_error(
        [&](const Error& error) { return Error{error.kind, node_fault(node, error.message).error().message}; });
  }
  const Surface& look = data.look;
  if (!(look.opacity >= 0 && look.opacity <= 1)) return node_fault(node, "its opacity must be from 0 to 1");
  if (!(look.specular >= 0 && look.shininess > 0) ||
      !std::isfinite(look.specular + look.shininess + look.alpha_cutoff)) {
    return node_fault(node, "its specular, shininess and alpha cutoff must be finite, and the shininess positive");
  }
  if (look.point_size < 1 || look.point_size > 16) return node_fault(node, "its point size must be from 1 to 16");
  if (!data.instances) return {};
  for (const Instance& instance : *data.instances) {
    if (is_finite(instance.node_from_instance)) continue;
    return node_fault(node,
                      std::format("the transform of instance {} is not finite", &instance - data.instances->data()));
  }
  return {};
}

Result<> check_slots(std::size_t count) {
  if (count < max_slots) return {};
  return fail(
      ErrorKind::limit,
      std::format("the scene has {} clusters of primitives, counting instances; the limit is {}", count, max_slots));
}

std::size_t copies_of(const Part& part) { return part.node->data->instances ? part.node->data->instances->size() : 1; }

Mat4 world_from_mesh(const Draw& draw) {
  const PlacedNode& node = *draw.part->node;
  const auto& instances = node.data->instances;
  return instances ? Pose::world_from_pose(node) * (*instances)[draw.instance].node_from_instance
                   : Pose::world_from_pose(node);
}

/// The section in a mesh's space, scaled so that heights over `box` are about 1. Unset if none is positive.
std::optional<Vec4> section_in_mesh(const Plane& section, const glm::dmat4& world_from_mesh, const Box& box) {
  const glm::dvec4 in_world{section.normal, -section.offset};
  glm::dvec4 plane = in_world * world_from_mesh;
  const glm::dvec3 slopes = glm::abs(glm::dvec3(plane));
  const double size = glm::dot(slopes, glm::dvec3(glm::max(box.max, -box.min))) +
                      glm::dot(glm::abs(in_world), glm::abs(world_from_mesh[3]));
  plane.w -= size * 5e-7;  // A face that lies in the plane is kept, however its corners were rounded.
  const double highest =
      glm::dot(plane, glm::dvec4(box.center(), 1)) + glm::dot(slopes, glm::dvec3(box.max) - glm::dvec3(box.min)) / 2;
  return highest > 0 ? std::optional<Vec4>(plane / size) : std::nullopt;
}

int supersampling_for(Size output) {
  constexpr int most_samples = 1 << 24;
  for (const int factor : {4, 2}) {
    const bool in_guard_band = std::max(output.width, output.height) * factor < 2 * guard_samples - 256;
    if (in_guard_band && output.width * output.height <= (factor == 2 ? most_samples : most_samples / 16))
      return factor;
  }
  return 1;
}

/// A glyph cannot be see-through, and would take a faint surface for no surface.
Color backdrop_for(const RenderOptions& options) {
  if (info(options.mode).pixels) return {};
  return options.background.a != 0 ? options.background : Color{options.light_screen ? 0xffffffU : 0U};
}

}  // namespace

Result<> DrawList::add_parts(const PlacedNode& node, const RenderOptions& options, Medium medium) {
  const Mesh& mesh = node.data->mesh;
  const Lettering& lettering = node.data->lettering;
  if (medium == Medium::samples && !lettering.empty() && !shows_surface(lettering)) return {};
  Moving* moving = nullptr;
  bool is_new_pose = false;
  if (Pose::moves(*node.data)) {
    const auto node_index = static_cast<std::size_t>(&node - nodes_.data());
    const std::size_t first_node = pose_index_.get_first_node(node_index);
    is_new_pose = first_node == node_index;
    if (is_new_pose) {
      if (moving_count_ == moving_.size()) moving_.emplace_back();
      moving_by_node_.resize(nodes_.size());
      moving_by_node_[node_index] = &moving_[moving_count_++];
      DIORAMA_TRY(moving_by_node_[node_index]->pose.set(node, nodes_));
    }
    moving = moving_by_node_[first_node];
  }
  const std::span<const Vec3> positions = moving ? moving->pose.positions() : mesh.data().positions;
  auto add_part = [&, count = 0](Part part, const Clusters& clusters) mutable {
    if (clusters.size() == 0) return;
    part.clusters = &clusters;
    part.bounds = moving ? &moving->bounds[count] : &clusters.bounds;
    if (is_new_pose) moving->bounds[count].fit(clusters, positions);
    ++count;
    part.is_pose_mirrored = moving && moving->pose.is_mirrored();
    parts_.push_back(part);
  };

  Part surface = surface_part(node, options, positions, moving ? moving->pose.normals() : mesh.data().normals);
  if (medium == Medium::cells && !lettering.empty()) {
    surface.route = shows_through(*node.data) ? Route::blended : Route::opaque;
    add_part(surface, MeshCache::clusters(mesh));
    return {};
  }
  const Part unshown = surface;
  show_channel(surface, options.channel);
  const bool triangles = surface.shape == Shape::triangles;
  const bool wire = triangles && options.wireframe.value_or(!options.faces);
  if (triangles && !options.faces) surface.route = Route::occluder;
  if (options.in_motion && !options.exact && !moving && !wire && lettering.empty())
    surface.levels = MeshCache::levels(mesh);
  if (surface.route == Route::occluder && !wire) return {};
  if (surface.route != Route::occluder || !options.wire.hidden) add_part(surface, MeshCache::clusters(mesh));
  if (surface.levels) add_part(coarse_part(surface), surface.levels->clusters);
  if (!wire) return {};
  add_part(wire_part(unshown, Shape::lines, options.wire), MeshCache::creases(mesh, options.wire.crease_degrees));
  if (options.wire.silhouettes) {
    add_part(wire_part(unshown, Shape::silhouettes, options.wire),
             MeshCache::smooth_edges(mesh, options.wire.crease_degrees));
  }
  return {};
}

Result<> DrawList::add_draws() {
  std::size_t draw_count = 0;
  slot_count_ = 1;
  passes_ = 0;
  has_strokes_ = false;
  for (const Part& part : parts_) {
    draw_count += copies_of(part);
    if (!part.levels) slot_count_ += copies_of(part) * part.clusters->size();
    passes_ |= 1U << static_cast<int>(part.pass());
    has_strokes_ |= part.shape != Shape::triangles;
  }
  DIORAMA_TRY(check_slots(std::max(slot_count_, draw_count)));

  draws.resize(draw_count);
  auto draw = draws.begin();
  for (const Part& part : parts_) {
    const auto clusters = static_cast<std::uint32_t>(part.clusters->size());
    for (std::uint32_t instance = 0; instance < copies_of(part); ++instance, ++draw) {
      draw->part = &part;
      draw->instance = instance;
      draw->slot_count = clusters;
      draw->chosen = nullptr;
    }
  }
  return {};
}

float DrawList::farthest(const Mat4& view_from_world) const {
  float distance = 0;
  for (const Draw& draw : draws) {
    distance = std::max(distance, -draw.part->bounds->whole.transformed(view_from_world * world_from_mesh(draw)).min.z);
  }
  return distance;
}

void DrawList::place(Draw& draw, const RenderOptions& options) const {
  const std::optional<Plane>& section = options.section;
  const NodeData& node = *draw.part->node->data;
  const Mat4 in_world = world_from_mesh(draw);
  draw.section =
      section && node.sectioned ? section_in_mesh(*section, in_world, draw.part->bounds->whole) : std::nullopt;
  draw.view_from_mesh = view.view_from_world * in_world;
  draw.screen_from_mesh = view.screen_from_view * draw.view_from_mesh;
  draw.color = draw.part->color;
  if (node.instances) draw.color *= to_linear((*node.instances)[draw.instance].tint);

  // Cofactors turn normals as the inverse transpose does, and exist even if the transform flattens the mesh.
  Mat3 m{draw.view_from_mesh};
  const Vec3 sizes = glm::abs(m[0]) + glm::abs(m[1]) + glm::abs(m[2]);
  const float size = std::max({sizes.x, sizes.y, sizes.z, 1e-30F});
  m *= 1 / size;
  draw.view_from_normal = {glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
  draw.mirrored = glm::dot(m[0], draw.view_from_normal[0]) < 0;
  const float zoom = view.screen_from_view[0][0] * view.screen_from_view[1][1];
  draw.facing_scale = zoom * size * size;

  const int front = (draw.mirrored != draw.part->is_pose_mirrored) == (zoom < 0) ? 1 : -1;
  const Sides sides = options.double_sided ? Sides::both : node.look.sides;
  draw.hidden_winding = sides == Sides::front ? -front : 0;
  if (sides == Sides::back) draw.hidden_winding = front;
}

Result<> DrawList::choose_levels() {
  chosen_.clear();
  for (Draw& own : draws) {
    if (!own.part->levels || own.part->is_coarse()) continue;
    chooser_.choose(*own.part->levels, view, own.view_from_mesh);
    own.slot_count = static_cast<std::uint32_t>(chooser_.own.size());
    (&own + copies_of(*own.part))->slot_count = static_cast<std::uint32_t>(chooser_.coarse.size());
    for (const auto* clusters : {&chooser_.own, &chooser_.coarse})
      chosen_.insert(chosen_.end(), clusters->begin(), clusters->end());
    DIORAMA_TRY(check_slots(slot_count_ + chosen_.size()));
  }
  slot_count_ += chosen_.size();
  // Only now has the array stopped moving.
  const std::uint32_t* next = chosen_.data();
  for (Draw& own : draws) {
    if (!own.part->levels || own.part->is_coarse()) continue;
    for (Draw* draw : {&own, &own + copies_of(*own.part)}) draw->chosen = std::exchange(next, next + draw->slot_count);
  }
  return {};
}

void DrawList::assign_slots() {
  draw_of_slot.resize(slot_count_);
  slot_starts.resize(slot_count_);
  slot_ends.resize(slot_count_);
  slot_nearness.resize(slot_count_);
  slot_starts[0] = slot_ends[0] = 0;
  std::uint32_t slot = 1;
  for (std::uint32_t i = 0; i < draws.size(); slot += draws[i++].slot_count) {
    draws[i].first_slot = slot;
    std::fill_n(draw_of_slot.begin() + slot, draws[i].slot_count, i);
  }
}

void DrawList::cull() {
  constexpr std::size_t grain = 4096;
  covered_by_job_.assign((draw_of_slot.size() + grain - 1) / grain, {});
  parallel_ranges(draw_of_slot.size(), grain, [&](std::size_t begin, std::size_t end) {
    covered_by_job_[begin / grain] = bound_slots(*this, std::max<std::size_t>(begin, 1), end);
  });
  covered = {};
  for (const Rect& rect : covered_by_job_) covered.add(rect);
}

Result<> DrawList::build(const Scene& scene, const Camera& camera, const RenderOptions& options, Size output,
                         float aspect, Medium medium) {
  DIORAMA_TRY(camera.validate());
  if (options.section && !(is_direction(options.section->normal) && std::isfinite(options.section->offset)))
    return fail(ErrorKind::invalid_options, "the section needs a normal with a direction, and a finite offset");
  scene.place(nodes_);
  pose_index_.build(nodes_);
  parts_.clear();
  moving_count_ = 0;
  has_letters_ = false;
  for (const PlacedNode& node : nodes_) {
    if (!node.visible) continue;
    DIORAMA_TRY(check(node));
    has_letters_ |= !node.data->lettering.empty() || !node.data->characters.empty();
    if (!node.data->mesh.empty()) DIORAMA_TRY(add_parts(node, options, medium));
  }
  DIORAMA_TRY(add_draws());
  if (options.grow_points) grow_points(parts_, output);
  shows_depth = options.channel == Channel::depth;
  backdrop = medium == Medium::samples ? backdrop_for(options) : Color{};
  outlines = options.outlines && !options.in_motion;
  occlusion = options.occlusion && !options.in_motion;
  shades_by_depth = !shows_depth && !std::holds_alternative<Unlit>(options.lighting) &&
                    !std::holds_alternative<FlatLight>(options.lighting) &&
                    std::ranges::all_of(parts_, [](const Part& part) {
                      return part.shape == Shape::points && !part.normals && part.look().lit;
                    });

  // Points fill whole samples, so they have no edges to smooth.
  const bool smooth = medium != Medium::cells && options.antialias.value_or(true) &&
                      std::ranges::any_of(parts_, [](const Part& part) { return part.shape != Shape::points; });
  const bool needs_far = std::holds_alternative<Orthographic>(camera.lens) && !camera.far;
  view = View(camera, output, smooth ? supersampling_for(output) : 1, aspect,
              needs_far ? farthest(camera.view_from_world()) : 0);
  DIORAMA_TRY(lights.collect(options.lighting, nodes_, view.view_from_world));
  parallel_ranges(draws.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) place(draws[i], options);
  });
  DIORAMA_TRY(choose_levels());
  assign_slots();
  cull();
  for (Draw& draw : draws) draw.by_normal_planes = suits_normal_planes(draw, *this);
  return {};
}

}  // namespace diorama
