#include <diorama/runtime/redraws.hpp>

namespace diorama {

bool Redraws::has_moved(const Scene& scene, const Camera& camera) const {
  return revision_ && (scene.revision() != revision_ || camera != camera_);
}

bool Redraws::is_due(const Scene& scene, const Camera& camera, const RenderOptions& options, Seconds now) const {
  return !revision_ || has_moved(scene, camera) || options != options_ || (settles_at_ && now >= *settles_at_);
}

void Redraws::begin(const Scene& scene, const Camera& camera, RenderOptions& options, Seconds now, bool last) {
  if (settles_at_ && now >= *settles_at_) settles_at_.reset();
  if (has_moved(scene, camera)) settles_at_ = now + settling_time_;
  if (last) settles_at_.reset();
  revision_ = scene.revision();
  camera_ = camera;
  options_ = options;
  options.in_motion = settles_at_.has_value();
  if (options.in_motion && !options.antialias) options.antialias = false;
}

}  // namespace diorama
