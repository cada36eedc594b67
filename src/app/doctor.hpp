#pragma once

#include <diorama/base/error.hpp>

namespace diorama::app {

/// Prints what was found out about the terminal, and a test card.
Result<> run_doctor();

}  // namespace diorama::app
