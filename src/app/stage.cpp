#include "stage.hpp"

#include <algorithm>
#include <diorama/base/text.hpp>
#include <diorama/motion/orbit.hpp>
#include <format>

#include "colors.hpp"
#include "sketch.hpp"
#include "values.hpp"

namespace diorama::app {
namespace {

constexpr double default_spin_degrees = 30;

/// The model's right, up and front. With z up the front is -y, as in CAD programs.
Mat3 axes_for(Vec3 up) {
  const Vec3 front = up == axis::z ? -axis::y : axis::z;
  return {glm::cross(up, front), up, front};
}

/// A clip of one key that holds what the model's own clips change, as it is now.
Clip rest_pose_of(const Model& model) {
  Clip rest;
  for (const Clip& clip : model.clips) {
    for (const Track& track : clip.tracks) {
      const NodeData* const node = model.scene.get(track.node);
      if (!node) continue;
      const Vec3 vector = track.property == Property::scale ? node->scale : node->position;
      std::vector<float> values{vector.x, vector.y, vector.z};
      if (track.property == Property::rotation)
        values = {node->rotation.x, node->rotation.y, node->rotation.z, node->rotation.w};
      if (track.property == Property::morph_weights)
        values = node->morph_weights.empty() ? std::vector{0.0F} : node->morph_weights;
      rest.tracks.push_back({track.node, track.property, Interpolation::step, {0}, std::move(values)});
    }
  }
  return rest;
}

/// Triangles alone, with no textures or vertex colours and at most one colour.
bool is_plain_surface(const Scene& scene, std::span<const NamedPart> parts) {
  const auto is_plain = [&](NodeId id) {
    const NodeData& node = *scene.get(id);
    return node.mesh.data().primitive == Primitive::triangles && node.mesh.data().colors.empty() &&
           !node.look.map.texture && node.look.color == scene.get(parts[0].nodes[0])->look.color;
  };
  return std::ranges::all_of(parts, [&](const NamedPart& part) { return std::ranges::all_of(part.nodes, is_plain); });
}

Result<std::optional<std::size_t>> find_clip(const std::vector<Clip>& clips, const std::string& wanted) {
  std::string names;
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (clips[i].name == wanted) return i;
    names += std::format("{}{} {}", i > 0 ? ", " : "", i + 1, printable(clips[i].name));
  }
  if (parse_choice(wanted, "none")) return std::nullopt;
  if (const auto number = parse_count(wanted, std::ssize(clips))) return *number - 1;
  return fail(ErrorKind::invalid_options, std::format("--animation: there is no clip '{}'; the model has {}",
                                                      printable(wanted), names.empty() ? "none" : names));
}

}  // namespace

Stage::Stage(std::string title, Model loaded, const Request& request)
    : name(std::move(title)),
      model(std::move(loaded)),
      options(request.render),
      inspection(request.inspect.aids, model.scene),
      spinning(request.spin_degrees.value_or(0) != 0),
      clip_time(request.time),
      request_(request),
      model_from_upright_(axes_for(request.up.value_or(model.up))),
      spin_degrees_(spinning ? *request.spin_degrees : default_spin_degrees),
      rest_pose_(rest_pose_of(model)) {
  options.grow_points = true;
  choose_relief();
  if (!model.clips.empty()) clip = 0;
  if (!request.light) return;
  const bool follows_up = request.light->preset && request.light_space == Space::world;
  const Vec3 toward = follows_up ? model_from_upright_ * request.light->toward : request.light->toward;
  constexpr float ambient = 0.04F;
  options.lighting =
      std::vector<Light>{AmbientLight{.intensity = ambient},
                         DirectionalLight{.toward = toward, .intensity = 1 - ambient, .space = request.light_space}};
}

Result<Stage> Stage::create(std::string name, Model model, const Request& request) {
  Stage stage(std::move(name), std::move(model), request);
  if (const auto hidden = stage.hide_parts(); !hidden) return fail(hidden.error());
  if (!request.animation) return stage;
  const auto found = find_clip(stage.model.clips, *request.animation);
  if (!found) return fail(found.error());
  stage.clip = *found;
  return stage;
}

Result<> Stage::hide_parts() {
  PartList& parts = inspection.parts;
  for (const bool only : {true, false}) {
    const std::optional<std::string>& list = only ? request_.inspect.only : request_.inspect.hide;
    if (!list) continue;
    const auto named = parts.named_by(*list);
    if (!named)
      return fail(named.error().kind, std::format("{}: {}", only ? "--only" : "--hide", named.error().message));
    for (std::size_t i = 0; i < named->size(); ++i) parts.hidden[i] = parts.hidden[i] || (*named)[i] != only;
  }
  parts.apply(model.scene);
  return {};
}

bool Stage::wants_relief() const { return is_plain_ && request_.command == Command::view && !request_.light; }

void Stage::choose_relief() {
  is_plain_ = is_plain_surface(model.scene, inspection.parts.all);
  options.outlines = request_.inspect.outlines.value_or(wants_relief());
  options.occlusion = request_.inspect.occlusion.value_or(wants_relief());
}

void Stage::replace(Model other) {
  const Vec3 shift = model.origin - other.origin;
  camera.eye += shift;
  camera.target += shift;
  if (model.clips.empty() || clip >= other.clips.size()) clip = 0;
  if (other.clips.empty()) clip.reset();
  model = std::move(other);
  model_from_upright_ = axes_for(request_.up.value_or(model.up));
  rest_pose_ = rest_pose_of(model);
  posed_time_.reset();

  const Inspection earlier = std::exchange(inspection, Inspection(inspection.aids, model.scene));
  if (is_plain_surface(model.scene, inspection.parts.all) != is_plain_) choose_relief();
  inspection.parts.hide_as_in(earlier.parts);
}

Result<> Stage::start(float aspect) {
  camera.lens = Perspective{request_.fov_degrees.value_or(Perspective{}.fov_degrees)};
  if (request_.orthographic && !request_.eye) camera.lens = Orthographic{};
  look_from(Framing{}.from, aspect);

  const Vec3 offset = camera.eye - camera.target;
  if (request_.target) camera.target = *request_.target - model.origin;
  camera.eye = request_.eye ? Vec3(*request_.eye - model.origin) : camera.target + offset;
  if (request_.eye && camera.eye == camera.target) camera.target -= offset;
  if (request_.orthographic && request_.eye) switch_projection();
  if (const double roll = glm::radians(request_.inspect.roll_degrees); roll != 0) {
    camera.up = Vec3(std::sin(roll), std::cos(roll), 0) * Mat3(camera.view_from_world());
  }
  unspun_ = camera;
  orbit(camera, -glm::radians(request_.spin_degrees.value_or(0) * request_.time));
  return pose();
}

Result<> Stage::start_later(double seconds) {
  clip_time = request_.time + seconds;
  camera = unspun_;
  orbit(camera, -glm::radians(request_.spin_degrees.value_or(0) * clip_time));
  return pose();
}

void Stage::choose_colors() { app::choose_colors(screen, options); }

void Stage::look_from(Vec3 direction, float aspect) {
  camera = inspection.on_model(
      [&] { return framing({model_from_upright_ * direction, up(), camera.lens, aspect, model.focus}); });
}

Camera Stage::framing(Framing how) {
  if (!clip) return Camera::framing(model.scene, how);
  // One view holds the whole clip. A clip that cannot be applied is reported when it is next posed.
  const auto at_each_moment = [&, &playing_clip = model.clips[*clip]](const auto& look) {
    constexpr int moments = 16;
    for (int i = 0; i <= moments; ++i) {
      playing_clip.apply(model.scene, playing_clip.duration() * i / moments);
      look();
    }
  };
  how.focus = Box{};
  at_each_moment([&] { how.focus->add(visible_bounds(model.scene)); });
  Camera widest = Camera::framing(model.scene, how);
  at_each_moment([&] { widest = std::ranges::max(widest, Camera::framing(model.scene, how), {}, view_height); });
  posed_time_.reset();
  return widest;
}

void Stage::switch_projection() {
  const float height = view_height(camera);
  if (std::holds_alternative<Perspective>(camera.lens)) {
    camera.lens = Orthographic{height};
    return;
  }
  camera.lens = Perspective{request_.fov_degrees.value_or(Perspective{}.fov_degrees)};
  zoom(camera, view_height(camera) / height);
}

Result<> Stage::advance(double seconds) {
  if (spinning) orbit(camera, -glm::radians(spin_degrees_ * seconds));
  if (has_time() && playing) clip_time += seconds;
  return pose();
}

void Stage::annotate(Frame& frame) const {
  if (script.annotate) script.annotate(*this, frame);
  if (inspection.aids.axes) draw_axes(frame, camera, options, screen.unicode);
}

Result<> Stage::pose() {
  if (script.update) return script.update(*this);
  if (clip && std::exchange(posed_time_, clip_time) != clip_time) {
    if (auto applied = model.clips[*clip].apply_looped(model.scene, clip_time); !applied) return applied;
    inspection.forget_shape();
  }
  inspection.update(model, up(), options);
  return {};
}

void Stage::choose_clip(std::optional<std::size_t> index) {
  rest_pose_.apply(model.scene, 0);
  clip = index;
  clip_time = 0;
  posed_time_.reset();
}

}  // namespace diorama::app
