#pragma once

#include "formats/gltf/buffers.hpp"

namespace diorama::formats::gltf {

/// Keeps the arrays built from a glTF file proportional to the data that it stores, however often those are referenced.
class MemoryBudget {
 public:
  MemoryBudget(Reading& reading, std::uint64_t file_size, const Buffers& buffers)
      : reading_(reading), file_size_(file_size), buffers_(buffers) {}

  /// Counts `byte_count` bytes that are about to be allocated for `owner`. Throws a limit error if they do not fit.
  void reserve_bytes(std::uint64_t byte_count, const Json& owner);

  /// Whether a duplicate of `byte_count` bytes may be stored as a plain copy, which is simpler for library users to
  /// read than a reference. Counts it if so.
  bool try_reserve_copy(std::uint64_t byte_count);

 private:
  Reading& reading_;
  std::uint64_t file_size_;
  const Buffers& buffers_;
  std::uint64_t reserved_bytes_ = 0, copied_bytes_ = 0;
};

}  // namespace diorama::formats::gltf
