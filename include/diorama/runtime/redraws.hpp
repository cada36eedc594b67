#pragma once

#include <diorama/render/options.hpp>
#include <diorama/scene/scene.hpp>
#include <diorama/terminal/terminal.hpp>

namespace diorama {

/// Says when a view must be drawn anew: roughly while it moves, and once more, in full, when it has come to rest.
class Redraws {
 public:
  /// A pause this long counts as rest. Shorter ones, between the steps of a drag, would make edges flicker.
  explicit Redraws(Seconds settling_time = Seconds{0.12}) : settling_time_(settling_time) {}

  bool is_due(const Scene& scene, const Camera& camera, const RenderOptions& options, Seconds now) const;

  /// Notes that the view is being drawn, and sets the options for motion if it moves and this is not its last picture.
  void begin(const Scene& scene, const Camera& camera, RenderOptions& options, Seconds now, bool last = false);

  /// When the picture that is shown is due again, if it is rough and nothing moves.
  std::optional<Seconds> settles_at() const { return settles_at_; }

 private:
  bool has_moved(const Scene& scene, const Camera& camera) const;

  Seconds settling_time_;
  std::optional<Seconds> settles_at_;
  std::optional<std::uint64_t> revision_;
  Camera camera_;
  RenderOptions options_;
};

}  // namespace diorama
