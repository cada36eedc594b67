#include <diorama/base/text.hpp>

#include "base/try.hpp"
#include "cells/blend.hpp"
#include "formats/pictures/cell_look.hpp"
#include "formats/pictures/font.hpp"

namespace diorama {
namespace {

/// Pixels from `start` up to `end`.
struct PixelBox {
  glm::ivec2 start, end;

  /// One of the equal parts of a grid over the box.
  PixelBox part(Size grid, Point place) const {
    const glm::ivec2 parts{grid.width, grid.height}, at{place.x, place.y}, size = end - start;
    return {start + (size * at + parts / 2) / parts, start + (size * (at + 1) + parts / 2) / parts};
  }
};

/// Lays `color` on the image, as opaque at each pixel as `alpha_at(x, y)` says.
template <class AlphaAt>
void lay_paint(Image& image, const PixelBox& box, Color color, const AlphaAt& alpha_at) {
  for (int y = std::max(box.start.y, 0); y < std::min(box.end.y, image.height); ++y) {
    for (int x = std::max(box.start.x, 0); x < std::min(box.end.x, image.width); ++x)
      image.at(x, y) = over({color.r, color.g, color.b, alpha_at(x, y)}, image.at(x, y));
  }
}

void paint_shape(Image& image, const PixelBox& cell, const GlyphShape& shape, Color ink) {
  for (int i = 0; i < shape.grid.width * shape.grid.height; ++i) {
    const Point place{i % shape.grid.width, i / shape.grid.width};
    if (!shape.has(place.x, place.y)) continue;
    const PixelBox box = cell.part(shape.grid, place);
    const Vec2 middle = Vec2(box.start + box.end - 1) / 2.0F, size(box.end - box.start);
    lay_paint(image, box, ink, [&](int x, int y) {
      if (!shape.dots) return shape.alpha;
      const float inside = dot_radius * std::min(size.x, size.y) + 0.5F - glm::distance(Vec2(x, y), middle);
      return static_cast<std::uint8_t>(255 * std::clamp(inside, 0.0F, 1.0F));
    });
  }
}

void paint_bitmap(Image& image, glm::ivec2 cell, const Font::Bitmap& bitmap, Color ink) {
  const glm::ivec2 start = cell + glm::ivec2(bitmap.corner.x, bitmap.corner.y);
  lay_paint(image, {start, start + glm::ivec2(bitmap.size.width, bitmap.size.height)}, ink,
            [&](int x, int y) { return bitmap.coverage[(y - start.y) * bitmap.size.width + x - start.x]; });
}

}  // namespace

CellPainter::CellPainter(Paper paper) : paper_(paper), font_(std::make_unique<Font>()) {}
CellPainter::~CellPainter() = default;
CellPainter::CellPainter(CellPainter&& other) noexcept = default;
CellPainter& CellPainter::operator=(CellPainter&& other) noexcept = default;

Result<> CellPainter::paint(const Frame& frame, Image& image) {
  if (image.width < 0 || std::ssize(image.pixels) != std::int64_t{image.width} * image.height)
    return fail(ErrorKind::invalid_viewport, "the image has not as many pixels as its size says");
  const PixelBox whole{{0, 0}, {image.width, image.height}};
  const Size size = frame.size();
  // Text comes last, since it may reach into the cells beside it.
  std::vector<std::pair<glm::ivec2, CellLook>> letters;
  for (int i = 0; i < size.width * size.height; ++i) {
    const Point cell{i % size.width, i / size.width};
    const PixelBox box = whole.part(size, cell);
    CellLook look = look_of(frame, cell, paper_);
    if (look.background.a != 0) paint_shape(image, box, {{1, 1}, 1}, look.background);
    if (look.shape) paint_shape(image, box, *look.shape, look.ink);
    if (!look.text.empty()) letters.emplace_back(box.start, std::move(look));
  }
  for (const auto& [corner, look] : letters) {
    for (std::string_view text = look.text; !text.empty();) {
      const auto bitmap = font_->draw(take_code_point(text), Vec2(whole.end) / Vec2(size.width, size.height));
      DIORAMA_TRY(bitmap);
      paint_bitmap(image, corner, **bitmap, look.ink);
    }
  }
  return {};
}

}  // namespace diorama
