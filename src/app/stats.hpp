#pragma once

#include <diorama/render/renderer.hpp>
#include <diorama/runtime/sink.hpp>

namespace diorama::app {

/// The time that each stage takes, for --stats.
struct Stats {
  Seconds load{}, render{}, cells{}, write{};
  std::int64_t frames = 0;
  std::size_t bytes = 0;

  std::string report() const;
};

/// Does the work, and adds its time to `total`.
template <class Work>
auto timed(Seconds& total, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  auto result = work();
  total += std::chrono::steady_clock::now() - start;
  return result;
}

/// A renderer that keeps the times of its stages.
class TimedRenderer final : public SceneRenderer {
 public:
  explicit TimedRenderer(Stats& stats) : stats_(stats) {}
  Result<Picture*> render(const Scene& scene, const Camera& camera, const RenderOptions& options) override;

 private:
  Stats& stats_;
  Renderer renderer_;
};

/// A terminal's sink that keeps its time and bytes.
class TimedSink final : public Sink {
 public:
  TimedSink(Stats& stats, Terminal& terminal, bool every_frame) : stats_(stats), sink_(terminal, every_frame) {}
  Result<> show(Picture& picture) override;
  void forget() override { sink_.forget(); }
  bool finished() const override { return sink_.finished(); }
  int coarseness() const override { return sink_.coarseness(); }

 private:
  Stats& stats_;
  TerminalSink sink_;
};

}  // namespace diorama::app
