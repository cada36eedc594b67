#pragma once

#include <diorama/base/error.hpp>
#include <diorama/base/image.hpp>
#include <filesystem>
#include <string>
#include <string_view>

namespace diorama {

/// Writes a whole file. If that fails, an earlier file of the name stays as it was.
/// A symbolic link is followed; a device or a pipe is written to as it is.
Result<> write_file(const std::filesystem::path& path, std::string_view bytes);

/// Fails as `write_file` would for a missing directory, a directory at `path` or a lack of permission. Changes no file.
Result<> check_writable(const std::filesystem::path& path);

/// The bytes of a PNG file with 8-bit colour and alpha.
Result<std::string> encode_png(const Image& image);

}  // namespace diorama
