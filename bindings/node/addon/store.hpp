#pragma once

#include <vector>

#include "values.hpp"

namespace diorama::node {

/// Values that JavaScript knows by number.
template <class T>
class Store {
 public:
  std::size_t add(T value) {
    if (free_.empty()) {
      free_.push_back(slots_.size());
      slots_.emplace_back();
    }
    const std::size_t id = free_.back();
    free_.pop_back();
    slots_[id] = std::move(value);
    return id;
  }

  T& at(std::size_t id) {
    if (id >= slots_.size() || !slots_[id]) throw Failure{{ErrorKind::invalid_scene, "a resource was freed in use"}};
    return *slots_[id];
  }

  void remove(std::size_t id) {
    at(id);
    slots_[id].reset();
    free_.push_back(id);
  }

  std::size_t size() const { return slots_.size() - free_.size(); }

 private:
  std::vector<std::optional<T>> slots_;
  std::vector<std::size_t> free_;
};

}  // namespace diorama::node
