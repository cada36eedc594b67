#pragma once

#include <diorama/cells/encoder.hpp>

namespace diorama {

/// What a renderer makes: samples, literal cells that lie on top of them, and the frame that is fitted to both when
/// first asked for.
class Picture {
 public:
  Picture() = default;
  /// A picture that has cells only, such as a test's fixture.
  explicit Picture(Frame frame) : frame_(std::move(frame)), fitted_(true) {}

  const Samples& samples() const { return samples_; }
  const Encoder& encoder() const { return encoder_; }

  /// The samples, to be drawn anew for `encoder`. A rough picture is one of many in motion, and a terminal may be sent
  /// less than all of it.
  Samples& redraw(const Encoder& encoder, bool rough = false) {
    rough_ = rough;
    encoder_ = encoder;
    fitted_ = false;
    literals_.reset({});
    return samples_;
  }

  /// Cells that are shown exactly as they are, among `see_through` ones. Of size 0 if the picture has none.
  const Frame& literals() const { return literals_; }
  /// Literal cells to draw in after a redraw, all `see_through`.
  Frame& add_literals(Size size) {
    literals_.reset(size, {.glyph = Cell::see_through});
    return literals_;
  }

  /// Text that is written into it lies on top of the picture until the next redraw.
  Frame& frame() {
    if (fitted_) return frame_;
    encoder_.encode(samples_, frame_);
    if (rough_) from_samples_ = frame_;
    frame_.lay_over(literals_);
    fitted_ = true;
    return frame_;
  }

  bool is_rough() const { return rough_; }

  /// Whether a cell of the frame of a rough picture shows its samples, with no literal cell or text on top.
  bool shows_samples(Point cell) const {
    return contains(from_samples_.size(), cell) && from_samples_.row(cell.y)[cell.x] == frame_.at(cell) &&
           (literals_.size().width == 0 || literals_.at(cell).glyph == Cell::see_through);
  }

 private:
  Samples samples_;
  Encoder encoder_;
  Frame literals_, frame_, from_samples_;
  bool fitted_ = false, rough_ = false;
};

}  // namespace diorama
