#pragma once

#include <string_view>

// Formats that are recognized but not read. Each error names the format and says how to convert it.

namespace diorama::formats {

/// Throws if `head`, the start of a file after any byte order mark, has the signature of such a format.
void reject_unsupported_signature(std::string_view head);

/// Throws if `extension`, in lower case and without a dot, belongs to such a format.
void reject_unsupported_extension(std::string_view extension);

}  // namespace diorama::formats
