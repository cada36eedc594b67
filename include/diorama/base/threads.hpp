#pragma once

#include <memory>

namespace diorama {

/// Caps the threads that loading and rendering use, in the whole process, for as long as it lives.
/// Without one, Diorama uses every core. Pictures are the same either way.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);

 private:
  std::shared_ptr<void> control_;
};

}  // namespace diorama
