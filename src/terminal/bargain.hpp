#pragma once

#include <diorama/cells/picture.hpp>

#include "terminal/pen.hpp"

namespace diorama {

/// Weighs the error in a cell of a rough picture against the bytes that it takes to lessen it.
class Bargain {
 public:
  Bargain(const Picture& picture, float price) : picture_(picture), price_(price) {}

  /// What the cell should hold: `held` itself, if that is good enough.
  Mark choose(Point cell, const Mark& exact, const Mark& held, const Pen& pen, bool cursor_is_there) const;

 private:
  Mark choose_blocks(Point cell, const Mark& exact, const Mark& held, const Pen& pen, float move) const;
  Mark choose_tint(const Mark& exact, const Mark& held, const Pen& pen, float move) const;

  const Picture& picture_;
  float price_;
};

}  // namespace diorama
