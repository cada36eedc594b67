#pragma once

#include <assimp/scene.h>

#include <assimp/IOSystem.hpp>
#include <string>
#include <string_view>

namespace diorama::formats::helper {

/// assimp's file system. It serves the model from memory and requests every other file from the parent process.
class FileClient : public Assimp::IOSystem {
 public:
  FileClient(std::string model_name, std::string_view model_bytes)
      : model_name_(std::move(model_name)), model_bytes_(model_bytes) {}

  bool Exists(const char* path) const override;
  Assimp::IOStream* Open(const char* path, const char* mode) override;
  void Close(Assimp::IOStream* stream) override;
  char getOsSeparator() const override { return '/'; }

 private:
  std::string model_name_;
  std::string_view model_bytes_;
};

/// Tells the parent process of every image that the model names, whether or not it is drawn.
void report_image_references(const aiScene& scene, std::string_view model_bytes);

}  // namespace diorama::formats::helper
