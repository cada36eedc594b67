#pragma once

#include <diorama/base/array.hpp>
#include <diorama/cells/picture.hpp>

namespace diorama {

/// A frame as lines of text with colours and no cursor moves, fit for a file or the scrollback. Each line ends with
/// the terminal's own colours and a line feed.
std::string to_ansi(const Frame& frame, ColorDepth colors = ColorDepth::truecolor);

/// The same for a text of any size, after `corner.y` empty lines and indented by `corner.x`.
std::string to_ansi(const Text& text, ColorDepth colors = ColorDepth::truecolor, Point corner = {});

/// How a writer may save bytes.
struct Thrift {
  /// In a rough picture, the error that is put up with to save a byte: the mean squared distance, over a cell, between
  /// colours whose channels run to 255.
  float price = 6;
  /// Once an update is longer than this, the rows that remain are left for the next.
  std::size_t most_bytes = SIZE_MAX;
  bool repeats = false;  ///< The terminal has REP.
};

/// Brings a terminal from one frame to the next by writing only the cells that differ.
///
/// The frame's top row is the row that the cursor is on before each update, and the cursor ends there again.
/// The rows below it must exist. An update allocates only when the size grows.
class CellWriter {
 public:
  CellWriter();
  ~CellWriter();
  CellWriter(CellWriter&& other) noexcept;
  CellWriter& operator=(CellWriter&& other) noexcept;

  /// The bytes to write, good until the next update; none if nothing differs. The first update, and one with another
  /// size or depth, erases from the cursor down.
  std::string_view update(const Frame& frame, ColorDepth colors, const Thrift& thrift = {});

  /// The same for a picture's frame. If the picture is rough, each cell that shows samples is kept, or drawn in colours
  /// that are at hand, where the error is worth the bytes saved. Errors are those of the screen, so they do not pile
  /// up.
  std::string_view update(Picture& picture, const Thrift& thrift = {});

  /// Whether the last update reached the last row.
  bool finished() const { return finished_; }

  /// For when an image has been drawn over the first rows: the next update writes their text again.
  void forget_text(int rows);

  /// For when something else has drawn on the screen: the next update starts afresh.
  void forget() { size_ = {}; }

 private:
  std::string_view write(const Frame& frame, ColorDepth colors, const Thrift& thrift, const class Bargain* bargain);

  std::vector<struct Mark> screen_;
  std::string clusters_;
  Array<char> bytes_;
  Size size_;
  ColorDepth colors_ = ColorDepth::none;
  bool finished_ = true;
};

}  // namespace diorama
