#pragma once

#include <diorama/base/image.hpp>
#include <memory>
#include <string>

namespace bench {

/// libchafa, with its defaults, on a canvas of `grid` cells.
class Chafa {
 public:
  enum class Output { sextants, sixel };

  explicit Chafa(Output output);
  ~Chafa();

  std::string draw(const diorama::Image& image);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bench
