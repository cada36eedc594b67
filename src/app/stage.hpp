#pragma once

#include <diorama/formats/model.hpp>
#include <diorama/terminal/capabilities.hpp>

#include "arguments.hpp"
#include "inspect/inspection.hpp"

namespace diorama::app {

class Stage;

/// What a model that is made by a program, such as a plot, does in place of clips.
struct Script {
  /// Called before each picture, once the camera and `clip_time` are set.
  std::function<Result<>(Stage&)> update{};
  /// Writes on top of each picture.
  std::function<void(const Stage&, Frame&)> annotate{};
  bool animated = false;
  /// A point of the scene as --eye takes it. Without this, the viewer cannot give the command for its view.
  std::function<glm::dvec3(Vec3)> as_typed{};
};

/// A model, set up as a request asks: its camera, its lights and what moves.
class Stage {
 public:
  std::string name;
  Model model;
  RenderOptions options;
  Camera camera;
  Capabilities screen;  ///< Of where it is shown.
  Script script;
  Inspection inspection;

  bool spinning;
  std::optional<std::size_t> clip;
  bool playing = true;
  double clip_time;

  /// Fails if the request names a clip or a part that the model does not have.
  static Result<Stage> create(std::string name, Model model, const Request& request);

  /// Takes another model, or another version of it. The camera stays where it is in the file's coordinates.
  void replace(Model other);

  /// Sets the camera and the pose that the request starts with, for a viewport of this width over height.
  Result<> start(float aspect);

  /// Sets them as they are `seconds` after that start.
  Result<> start_later(double seconds);

  /// Chooses the colours of a plain model and of its wireframe, to suit the options as they are.
  void choose_colors();

  /// Frames the model from a direction in which y is up and z is the front, whatever the model's own axes.
  void look_from(Vec3 direction, float aspect);
  void switch_projection();
  Vec3 up() const { return model_from_upright_[1]; }

  /// Whether outlines and ambient occlusion are on, unless the request says otherwise.
  bool wants_relief() const;

  bool wants_detail_levels() const { return !options.exact && !script.animated; }

  /// Writes what lies on top of every picture, stills included.
  void annotate(Frame& frame) const;

  /// Moves on by `seconds`.
  Result<> advance(double seconds);
  bool has_time() const { return clip || script.animated; }
  bool moves() const { return spinning || (has_time() && playing); }

  /// Puts the nodes back as the file has them, and then starts a clip.
  void choose_clip(std::optional<std::size_t> index);

 private:
  Stage(std::string title, Model loaded, const Request& request);
  Result<> hide_parts();
  void choose_relief();
  Camera framing(Framing how);
  Result<> pose();

  Request request_;
  Mat3 model_from_upright_;
  double spin_degrees_;
  Camera unspun_;
  Clip rest_pose_;
  std::optional<double> posed_time_;
  bool is_plain_ = false;
};

}  // namespace diorama::app
