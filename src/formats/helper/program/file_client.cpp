#include "formats/helper/program/file_client.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <strings.h>
#include <sys/socket.h>

#include <cctype>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>

#include "base/descriptor.hpp"
#include "formats/helper/protocol.hpp"
#include "formats/input/uri.hpp"

namespace diorama::formats::helper {
namespace {

void receive_exactly(void* destination, std::size_t size) {
  for (auto* next = static_cast<char*>(destination); size > 0;) {
    const ssize_t count = uninterrupted([&] { return recv(file_socket, next, size, 0); });
    if (count <= 0) throw std::runtime_error("the importer process lost its connection for file requests");
    next += count;
    size -= count;
  }
}

/// The size of the file's contents, which follow on the socket. None if the file is unavailable.
std::optional<std::size_t> request_file(FileOperation operation, std::string_view name) {
  constexpr std::size_t max_name_length = 4096;
  if (name.size() > max_name_length || name.contains('\0')) return std::nullopt;
  const std::string request = static_cast<char>(operation) + std::string(name) + '\0';
  uninterrupted([&] { return send(file_socket, request.data(), request.size(), MSG_NOSIGNAL); });
  std::uint64_t frame_size = 0;
  receive_exactly(&frame_size, sizeof(frame_size));
  if (frame_size == 0) return std::nullopt;
  char marker = 0;
  receive_exactly(&marker, 1);
  return frame_size - 1;
}

bool is_name_delimiter(char c) { return static_cast<unsigned char>(c) < ' ' || c == '"' || c == '<' || c == '>'; }

/// The strings that end in the extension of an image. XML delimits them by quotes or tags, and binary formats by a
/// length or a terminator with a zero byte.
std::set<std::string> scan_image_names(std::string_view bytes) {
  constexpr std::size_t max_name_length = 1024;
  std::set<std::string> names;
  for (std::size_t dot = bytes.find('.'); dot != std::string_view::npos && dot + 1 < bytes.size();
       dot = bytes.find('.', dot + 1)) {
    if (std::isalpha(static_cast<unsigned char>(bytes[dot + 1])) == 0) continue;
    for (const std::string_view extension :
         {".bmp", ".gif", ".jpeg", ".jpg", ".png", ".psd", ".svg", ".tga", ".webp"}) {
      const std::size_t end = dot + extension.size();
      if (end > bytes.size() || strncasecmp(&bytes[dot], extension.data(), extension.size()) != 0) continue;
      std::size_t begin = dot;
      while (begin > 0 && dot - begin < max_name_length && !is_name_delimiter(bytes[begin - 1])) --begin;
      begin = bytes.find_first_not_of(' ', begin);
      names.emplace(bytes.substr(begin, end - begin));
      names.insert(percent_decoded(bytes.substr(begin, end - begin)));
    }
  }
  return names;
}

}  // namespace

bool FileClient::Exists(const char* path) const {
  return path == model_name_ || request_file(FileOperation::find, path);
}

Assimp::IOStream* FileClient::Open(const char* path, const char* /*mode*/) {
  if (path == model_name_)
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(model_bytes_.data()), model_bytes_.size());
  const auto size = request_file(FileOperation::read, path);
  if (!size) return nullptr;
  auto contents = std::make_unique_for_overwrite<std::uint8_t[]>(*size);
  receive_exactly(contents.get(), *size);
  return new Assimp::MemoryIOStream(contents.release(), *size, /*own=*/true);
}

void FileClient::Close(Assimp::IOStream* stream) { delete stream; }

void report_image_references(const aiScene& scene, std::string_view model_bytes) {
  // assimp omits images that no material slot uses, and the scan misses names in compressed or unquoted text.
  std::set<std::string> names = scan_image_names(model_bytes);
  for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
    for (const aiMaterialProperty* property : std::span(material->mProperties, material->mNumProperties)) {
      aiString name;
      if (std::string_view(property->mKey.C_Str()) == _AI_MATKEY_TEXTURE_BASE &&
          material->Get(_AI_MATKEY_TEXTURE_BASE, property->mSemantic, property->mIndex, name) == AI_SUCCESS)
        names.emplace(name.C_Str());
    }
  }
  for (const std::string& name : names) request_file(FileOperation::record, name);
}

}  // namespace diorama::formats::helper
