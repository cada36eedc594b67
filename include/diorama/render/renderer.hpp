#pragma once

#include <diorama/cells/picture.hpp>
#include <diorama/render/options.hpp>
#include <diorama/scene/camera.hpp>
#include <diorama/scene/scene.hpp>
#include <memory>

namespace diorama {

/// Makes the pictures of a loop. Replace it to test with fixtures, or to draw in a way of your own.
class SceneRenderer {
 public:
  virtual ~SceneRenderer() = default;

  /// The picture belongs to the renderer, and is good until it next renders.
  virtual Result<Picture*> render(const Scene& scene, const Camera& camera, const RenderOptions& options) = 0;
};

/// Draws scenes. The same inputs give the same picture, on any number of threads. A renderer keeps its memory from
/// frame to frame, so a steady frame allocates nothing. One thread at a time may use it.
class Renderer final : public SceneRenderer {
 public:
  Renderer();
  ~Renderer() override;
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;

  Result<Picture*> render(const Scene& scene, const Camera& camera, const RenderOptions& options) override;

  /// Where the last `render` put each character of the visible nodes, in the order of nodes and then of characters.
  std::span<const Landing> landings() const;

  /// Draws square pixels in place of cells; the options' size, mode and cell aspect play no part. Pixels hold no
  /// characters, so every node shows its Surface.
  Result<const Samples*> render_pixels(const Scene& scene, const Camera& camera, const RenderOptions& options,
                                       Size pixels);

  /// What `render` shows nearest to the middle of a cell, if anything. The last picture stays good.
  Result<std::optional<Fragment>> pick(const Scene& scene, const Camera& camera, const RenderOptions& options,
                                       Point cell);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// One picture, as cells.
Result<Frame> render_to_frame(const Scene& scene, const Camera& camera, const RenderOptions& options = {});

/// One picture, as glyphs with no colour and a line feed between rows.
Result<std::string> render_to_string(const Scene& scene, const Camera& camera, RenderOptions options = {});

}  // namespace diorama
