#pragma once

#include <diorama/cells/picture.hpp>
#include <diorama/terminal/terminal.hpp>

namespace diorama {

/// A picture in any mode, to be printed at the start of a line and left in the scrollback.
std::string to_still(Picture& picture, const Capabilities& capabilities);

/// Brings a terminal from one picture in a pixel mode to the next, with the text of its frame on top.
///
/// The cursor must be at the terminal's `home` before each update, and ends there again. A picture with fewer pixels
/// than its cells have is stretched.
class PixelWriter {
 public:
  PixelWriter();
  ~PixelWriter();
  PixelWriter(PixelWriter&& other) noexcept;
  PixelWriter& operator=(PixelWriter&& other) noexcept;

  /// The bytes to write, good until the next call. The image is sent only if it differs from the last.
  std::string_view update(Picture& picture, const Terminal& terminal);

  /// The bytes that take away an image that erasing the cells would leave.
  std::string_view hide(const Terminal& terminal);

  /// For when something else has drawn on the screen: the next update starts afresh.
  void forget();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace diorama
