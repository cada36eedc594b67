#include "chart.hpp"

#include <diorama/motion/orbit.hpp>
#include <utility>

#include "color_bar.hpp"
#include "color_map.hpp"
#include "labels.hpp"
#include "surface_grid.hpp"

namespace diorama::app {

Chart::Chart(const Subject& subject, const Request& request, Scene& scene, const Figure& figure)
    : subject_(subject),
      settings_(request.plot),
      is_aimed_(request.eye.has_value()),
      chooses_antialiasing_(!request.render.antialias),
      prefers_dots_(figure.primitive != Primitive::triangles && request.render.mode == Mode::automatic),
      figure_(scene.add({.look = {.lit = figure.primitive == Primitive::triangles}})),
      surface_grid_(scene.add({.look = {.lit = false}})),
      room_(scene.add({.look = {.color = Color{}, .alpha = Alpha::mask}})),
      walls_(scene, settings_.grid),
      seconds_(request.time) {
  // Softer than for a model, so that a shaded slope keeps the colour that the bar gives it.
  scene.add({.light = AmbientLight{.intensity = 0.18F}});
  scene.add({.light = DirectionalLight{.toward = {-0.45F, 0.65F, 0.7F}, .intensity = 0.82F, .space = Space::camera}});
  show(figure);
}

void Chart::show(const Figure& figure) {
  axes_ = Axes::around(subject_, figure.extent(), settings_.equal);
  MeshData mesh = to_mesh_data(figure, axes_.placement());
  mesh.colors.resize(mesh.positions.size());
  const float per_height = 0.5F / axes_.half_size.z;
  for (std::size_t i = 0; i < mesh.colors.size(); ++i)
    mesh.colors[i] = mapped_color(subject_.coloring ? mesh.uvs[i].x : 0.5F + mesh.positions[i].z * per_height);
  figure_.set_mesh(Mesh(std::move(mesh)));
  on_faces_.reset();
}

Result<> Chart::frame_box(Stage& stage) {
  const RenderOptions& options = stage.options;
  const Vec3 up = glm::abs(stage.camera.up), highest = axes_.half_size;
  const bool has_labels = settings_.axes && !is_aimed_;
  const float under = has_labels ? std::clamp(4.5F / static_cast<float>(options.size.height), 0.12F, 0.25F) : 0;
  // A camera frames every vertex, even those of clear lines.
  const auto start_with_room = [&](float scale) {
    MeshData corners{.primitive = Primitive::lines};
    for (int i = 0; i < 8; ++i)
      corners.positions.push_back(scale * glm::mix(-highest - up * under, highest, glm::bvec3(i & 1, i & 2, i & 4)));
    room_.set_mesh(Mesh(std::move(corners)));
    auto started = stage.start(viewport_aspect(options));
    reach_ = glm::length(highest * (1.0F - up)) / view_height(stage.camera);
    return started;
  };
  if (auto started = start_with_room(1); !started || !has_labels) return started;

  // Ticks and the colour bar need some columns at each side.
  const float side = (options.colors == ColorDepth::none ? 6.0F : 11.0F) / static_cast<float>(options.size.width);
  const float excess = reach_ / viewport_aspect(options) / std::max(0.5F - side, 0.33F);
  return excess > 1 ? start_with_room(excess) : Result<>{};
}

void Chart::update_grid(const RenderOptions& options) {
  // The wire of a smooth surface would be no more than its outline.
  const bool wanted = settings_.grid || options.wireframe.value_or(!options.faces);
  if (surface_grid_.get()->visible != wanted) surface_grid_.set_visible(wanted);
  if (!wanted || std::exchange(on_faces_, options.faces) == options.faces) return;
  MeshData lines = surface_grid(figure_.get()->mesh.data(), axes_, subject_.kind);
  for (Color& color : lines.colors) color = scaled(color, options.faces ? 0.5F : 1);
  surface_grid_.set_mesh(Mesh(std::move(lines)));
}

Result<> Chart::update(Stage& stage) {
  // Only at the first call are the picture's size and mode known.
  if (room_.get()->mesh.empty()) {
    // Lines and points have no shading for ASCII to show, and are sharpest as dots.
    if (prefers_dots_ && stage.options.mode == Mode::ascii && stage.screen.unicode) stage.options.mode = Mode::braille;
    return frame_box(stage);
  }
  // A dot is on or off, so smoothing only makes lines ragged.
  if (chooses_antialiasing_)
    stage.options.antialias = stage.options.mode == Mode::braille ? std::optional(false) : std::nullopt;
  if (subject_.sweep && std::exchange(seconds_, stage.clip_time) != stage.clip_time) {
    const auto figure = subject_.figure_at(seconds_);
    if (!figure) return fail(figure.error());
    show(*figure);
  }
  if (settings_.axes) walls_.update(axes_, stage.camera, stage.options.mode);
  update_grid(stage.options);
  return {};
}

void Chart::annotate(const Stage& stage, Frame& frame) {
  if (!settings_.axes) return;
  const RenderOptions& options = stage.options;
  walls_.draw_behind(frame, stage.camera, options);

  // In a wide picture the bar keeps near the box.
  const auto coloring = subject_.coloring.value_or(Subject::Coloring{subject_.names[2], axes_.ranges[2]});
  const int columns = options.size.width, width = color_bar_width(coloring, options);
  const auto past_box =
      static_cast<int>(static_cast<float>(columns) * (0.5F + std::min(reach_, 2.0F) / viewport_aspect(options)));
  const int left = std::min(past_box + 8, columns - width - 1);
  if (width > 0) write_color_bar(frame, left, coloring, options, stage.screen.unicode);
  write_labels(frame, width > 0 ? left - 1 : columns, axes_, subject_.names, stage.camera, options);
}

}  // namespace diorama::app
