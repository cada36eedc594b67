#include <sys/mman.h>

#include <diorama/base/array.hpp>

namespace diorama::detail {
namespace {

constexpr std::size_t padding = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20;

std::align_val_t alignment_for(std::size_t bytes) { return std::align_val_t{bytes >= huge_page ? huge_page : padding}; }

}  // namespace

void* allocate_bulk(std::size_t bytes) {
  void* memory = ::operator new(bytes + padding, alignment_for(bytes));
#ifdef MADV_HUGEPAGE
  // Faulting in small pages takes longer than parsing the data that fills them.
  if (bytes >= huge_page) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void free_bulk(void* memory, std::size_t bytes) noexcept { ::operator delete(memory, alignment_for(bytes)); }

}  // namespace diorama::detail
