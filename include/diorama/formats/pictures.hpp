#pragma once

#include <diorama/base/image.hpp>
#include <diorama/cells/frame.hpp>
#include <diorama/cells/mode.hpp>
#include <functional>
#include <memory>

// Cells as pictures, and pictures as films. `write_file` stores the bytes.

namespace diorama {

/// The terminal that a picture of cells stands for.
struct Paper {
  ColorDepth colors = ColorDepth::truecolor;
  Color background{};  ///< Clear: transparent.
};

/// An SVG file in which blocks and braille are shapes, and all other glyphs are text in the reader's monospace font.
std::string encode_svg(const Frame& frame, const Paper& paper = {}, float cell_aspect = 2);

/// Draws cells in pixels: blocks and braille as shapes, and other glyphs in fontconfig's `monospace` font.
class CellPainter {
 public:
  explicit CellPainter(Paper paper = {});
  ~CellPainter();
  CellPainter(CellPainter&& other) noexcept;
  CellPainter& operator=(CellPainter&& other) noexcept;

  /// Stretches the frame over the whole image, which shows wherever a cell is clear. Fails if there is text and no
  /// font.
  Result<> paint(const Frame& frame, Image& image);

 private:
  Paper paper_;
  std::unique_ptr<class Font> font_;
};

struct GifOptions {
  static constexpr int max_frames = 10'000;
  static constexpr double max_fps = 50;  ///< Browsers slow a faster film down.

  int frames = 1;
  double fps = 25;
  bool transparent = false;  ///< Pixels that are less than half opaque are left clear.
};

/// A GIF file that loops, with one palette for all frames. `image_at` is asked for some frames twice, and out of order.
Result<std::string> encode_gif(const GifOptions& options, const std::function<Result<Image>(int frame)>& image_at);

}  // namespace diorama
