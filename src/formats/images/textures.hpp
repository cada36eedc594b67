#pragma once

#include <map>

#include "formats/reading.hpp"

namespace diorama::formats {

/// Decodes the textures of one model, each once, within the limits on their size.
class Textures {
 public:
  explicit Textures(Reading& reading) : reading_(reading) {}

  /// The texture in a file that the model names. If it cannot be had, there is none and a warning says why.
  Texture from_file(const std::filesystem::path& directory, const std::string& name);

  /// Rejects an image that is damaged, too large or of an unknown kind.
  Texture from_bytes(std::string_view bytes);

 private:
  Reading& reading_;
  std::map<std::string, Texture> by_path_;
  std::uint64_t texels_ = 0;
};

}  // namespace diorama::formats
