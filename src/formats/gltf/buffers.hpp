#pragma once

#include <deque>
#include <map>

#include "formats/input/json.hpp"
#include "formats/reading.hpp"

namespace diorama::formats::gltf {

/// A stretch of a source.
struct Range {
  const Source* source = nullptr;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;

  std::string bytes() const { return source->text(offset, size); }
  auto operator<=>(const Range&) const = default;
};

/// The binary data of a glTF file. Nothing is opened or decoded until it is asked for.
class Buffers {
 public:
  /// `chunk` is the binary part of a GLB file, if there is one.
  Buffers(Reading& reading, const Json& root, Range chunk) : reading_(reading), root_(root), chunk_(chunk) {}

  /// The bytes of the buffer view with this number.
  Range view(const Json& index);

  /// The bytes in a data URI, or in the local file that another names.
  Source fetch(std::string_view uri);

  /// Keeps decoded bytes for as long as the file is read.
  Range keep(Source source);

  /// The total size of the buffers that have been opened or decoded, in bytes.
  std::uint64_t get_loaded_size() const { return loaded_size_; }

  /// The buffer of `view` or, if several buffers have its URI, one that represents them all.
  const Json& get_canonical_buffer(const Json& view);

 private:
  Range slice(const Json& view);
  Range decode_meshopt(const Json& packing);

  Reading& reading_;
  const Json& root_;
  Range chunk_;
  std::deque<Source> kept_;
  std::map<const Json*, Range> known_;
  std::map<std::string, const Json*> buffers_by_uri_;
  std::uint64_t loaded_size_ = 0;
};

}  // namespace diorama::formats::gltf
