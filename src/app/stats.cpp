#include "stats.hpp"

#include <format>

namespace diorama::app {

std::string Stats::report() const {
  const auto count = static_cast<double>(std::max<std::int64_t>(frames, 1));
  const auto each = [&](Seconds total) { return total.count() * 1000 / count; };
  return std::format(
      "load    {:9.3f} ms\nframes  {:9}\nrender  {:9.3f} ms a frame\ncells   {:9.3f} ms a frame\n"
      "write   {:9.3f} ms a frame\nbytes   {:9.0f} a frame\n",
      load.count() * 1000, frames, each(render), each(cells), each(write), static_cast<double>(bytes) / count);
}

Result<Picture*> TimedRenderer::render(const Scene& scene, const Camera& camera, const RenderOptions& options) {
  ++stats_.frames;
  auto picture = timed(stats_.render, [&] { return renderer_.render(scene, camera, options); });
  if (picture) timed(stats_.cells, [&] { return &(*picture)->frame(); });
  return picture;
}

Result<> TimedSink::show(Picture& picture) {
  auto shown = timed(stats_.write, [&] { return sink_.show(picture); });
  stats_.bytes = sink_.bytes_written();
  return shown;
}

}  // namespace diorama::app
