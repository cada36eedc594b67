#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace diorama {

namespace detail {

void* allocate_bulk(std::size_t bytes);
void free_bulk(void* memory, std::size_t bytes) noexcept;

template <class T>
struct BulkAllocator {
  using value_type = T;

  BulkAllocator() = default;
  template <class U>
  BulkAllocator(const BulkAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_bulk(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) noexcept { free_bulk(memory, count * sizeof(T)); }
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
  bool operator==(const BulkAllocator&) const = default;
};

}  // namespace detail

/// A std::vector for vertices and samples. `resize(n)` leaves new numbers unset, so that the threads which fill a
/// large array share its page faults, and a vector load may run up to 64 bytes past the end.
template <class T>
using Array = std::vector<T, detail::BulkAllocator<T>>;

}  // namespace diorama
