#pragma once

#include <diorama/base/error.hpp>
#include <new>

namespace diorama {

/// Runs a step that may throw, in a user's code.
template <class Step>
auto caught(ErrorKind kind, const Step& step) -> decltype(step()) {
  try {
    return step();
  } catch (const std::bad_alloc&) {
    return fail(kind, "out of memory");
  } catch (const std::exception& error) {
    return fail(kind, error.what());
  }
}

}  // namespace diorama
