#include "formats/gltf/memory_budget.hpp"

namespace diorama::formats::gltf {

void MemoryBudget::reserve_bytes(std::uint64_t byte_count, const Json& owner) {
  // docs/formats.md states the same figures.
  constexpr std::uint64_t base_bytes = 128'000'000;
  constexpr std::uint64_t max_expansion = 32;
  const std::uint64_t stored_bytes = file_size_ + buffers_.get_loaded_size();
  const std::uint64_t max_bytes = base_bytes + max_expansion * stored_bytes;
  if (reserved_bytes_ + byte_count > max_bytes) {
    throw_load_error(ErrorKind::limit, "{}: {} unpacked bytes are over the limit of {} for a file that stores {} bytes",
                     owner.path(), reserved_bytes_ + byte_count, max_bytes, stored_bytes);
  }
  reading_.spend_bytes(byte_count);
  reserved_bytes_ += byte_count;
}

bool MemoryBudget::try_reserve_copy(std::uint64_t byte_count) {
  constexpr std::uint64_t max_copied_bytes = 16'000'000;
  if (copied_bytes_ + byte_count > max_copied_bytes) return false;
  copied_bytes_ += byte_count;
  return true;
}

}  // namespace diorama::formats::gltf
