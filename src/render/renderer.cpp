#include <diorama/render/renderer.hpp>

#include "base/try.hpp"
#include "render/fragment.hpp"
#include "render/letters/letterer.hpp"
#include "render/options.hpp"
#include "render/tiler.hpp"

namespace diorama {

struct Renderer::State {
  DrawList list;
  Tiler tiler;
  Letterer letterer;
  Picture picture;

  /// Checks the options and builds the list for a picture in cells.
  Result<Encoder> prepare_cells(const Scene& scene, const Camera& camera, const RenderOptions& options, Medium medium) {
    DIORAMA_TRY(validate(options.size));
    auto encoder = checked_encoder(options);
    DIORAMA_TRY(encoder);
    const Size per_cell = encoder->samples_per_cell();
    DIORAMA_TRY(list.build(scene, camera, options,
                           {options.size.width * per_cell.width, options.size.height * per_cell.height},
                           viewport_aspect(options), medium));
    return encoder;
  }
};

namespace {

/// Running out of memory is the one exception that drawing can raise.
template <class Work>
auto guarded(const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return fail(ErrorKind::render_failed, "there is not enough memory to draw the scene");
  }
}

/// The id of the nearest thing at the covered sample closest to the tile's middle, and that sample; 0 if there is none.
std::pair<int, Point> central_sample(const Tile& tile) {
  std::pair<int, Point> best{};
  int least_distance = std::numeric_limits<int>::max();
  for (int y = 0; y < tile.rect.height(); ++y) {
    for (int x = 0; x < tile.rect.width(); ++x) {
      const int offset = y * Tile::stride + x;
      const int blended = tile.blended_count > 0 ? tile.blended->front().id[offset] : 0;
      const int id = blended != 0 ? blended : tile.opaque.id[offset];
      const int distance = std::abs(2 * x + 1 - tile.rect.width()) + std::abs(2 * y + 1 - tile.rect.height());
      if (id == 0 || distance >= least_distance) continue;
      least_distance = distance;
      best = {id, {tile.rect.left + x, tile.rect.top + y}};
    }
  }
  return best;
}

}  // namespace

Renderer::Renderer() : state_(std::make_unique<State>()) {}
Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;

Result<Picture*> Renderer::render(const Scene& scene, const Camera& camera, const RenderOptions& options) {
  return guarded([&]() -> Result<Picture*> {
    const auto encoder = state_->prepare_cells(scene, camera, options, Medium::samples);
    DIORAMA_TRY(encoder);
    state_->tiler.draw(state_->list, state_->picture.redraw(*encoder, options.in_motion && !options.exact));
    if (!state_->list.has_letters()) state_->letterer.landings.clear();
    if (state_->list.has_letters())
      DIORAMA_TRY(state_->letterer.draw(scene, camera, options, state_->tiler, state_->picture));
    return &state_->picture;
  });
}

std::span<const Landing> Renderer::landings() const { return state_->letterer.landings; }

Result<const Samples*> Renderer::render_pixels(const Scene& scene, const Camera& camera, const RenderOptions& options,
                                               Size pixels) {
  return guarded([&]() -> Result<const Samples*> {
    DIORAMA_TRY(validate(pixels, Samples::max_side));
    const auto encoder = checked_encoder(options);
    DIORAMA_TRY(encoder);
    DIORAMA_TRY(state_->list.build(scene, camera, options, pixels,
                                   static_cast<float>(pixels.width) / static_cast<float>(pixels.height)));
    state_->tiler.draw(state_->list, state_->picture.redraw(*encoder));
    return &state_->picture.samples();
  });
}

Result<std::optional<Fragment>> Renderer::pick(const Scene& scene, const Camera& camera, const RenderOptions& options,
                                               Point cell) {
  return guarded([&]() -> Result<std::optional<Fragment>> {
    DIORAMA_TRY(state_->prepare_cells(scene, camera, options, Medium::pixels));
    if (!contains(options.size, cell)) return std::nullopt;
    const DrawList& list = state_->list;
    const Size span{list.view.size.width / options.size.width, list.view.size.height / options.size.height};
    Tile& tile = state_->tiler.tile(0, list);
    tile.rect = {cell.x * span.width, cell.y * span.height, (cell.x + 1) * span.width, (cell.y + 1) * span.height};
    if (!rasterize(list, tile)) return std::nullopt;
    const auto [id, sample] = central_sample(tile);
    if (id == 0) return std::nullopt;
    return fragment_of(list, id, inspect(list, id, sample));
  });
}

Result<Frame> render_to_frame(const Scene& scene, const Camera& camera, const RenderOptions& options) {
  DIORAMA_TRY(validate(options));
  if (info(options.mode).pixels) return fail(ErrorKind::invalid_options, "a pixel mode makes no glyphs");
  Renderer renderer;
  return renderer.render(scene, camera, options).transform([](Picture* picture) {
    return std::move(picture->frame());
  });
}

Result<std::string> render_to_string(const Scene& scene, const Camera& camera, RenderOptions options) {
  options.colors = ColorDepth::none;
  return render_to_frame(scene, camera, options).transform([](const Frame& frame) { return frame.to_string(); });
}

}  // namespace diorama
