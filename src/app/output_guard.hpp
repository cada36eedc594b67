#pragma once

#include <diorama/formats/model.hpp>

#include "arguments.hpp"

// The output is the file of -o, or else standard output. Files are compared by device and inode, so that no path,
// symbolic link or hard link hides that two are the same.

namespace diorama::app {

/// Fails if the output cannot be written, or is standard input or a file that the command line names as input.
Result<> check_output(const Request& request);

/// Fails if the output is a file that the model refers to.
Result<> check_output_is_unreferenced(const Request& request, const Model& model);

}  // namespace diorama::app
