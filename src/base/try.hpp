#pragma once

#include <diorama/base/error.hpp>

/// Leaves the calling function with the error of a Result, if it holds one.
#define DIORAMA_TRY(...)                                                                \
  do {                                                                                  \
    if (const auto& tried = (__VA_ARGS__); !tried) return diorama::fail(tried.error()); \
  } while (false)
