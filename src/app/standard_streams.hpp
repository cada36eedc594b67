#pragma once

#include <string_view>

namespace diorama::app {

/// Occupies each of the descriptors 0, 1 and 2 that is closed, so that no later open() reuses it and receives the
/// program's output. Reading or writing it still fails with EBADF.
void reserve_standard_descriptors();

/// Writes `text` to standard error. A failed write is ignored: unlike std::print, this neither throws nor raises
/// SIGPIPE.
void print_diagnostic(std::string_view text);

/// Prints "diorama: warning: " and `warning` as one line of standard error.
void print_warning(std::string_view warning);

}  // namespace diorama::app
