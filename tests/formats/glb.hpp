#pragma once

#include "support.hpp"

namespace diorama::test {

/// Writes a GLB file from its accessors and the rest of its JSON.
class Glb {
 public:
  /// Returns the view's number.
  int view(std::string_view bytes, std::string_view members = "") {
    views_ += std::format(R"({}{{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", views_.empty() ? "" : ",",
                          binary.size(), bytes.size(), members);
    binary.append(bytes).append(-bytes.size() % 4, '\0');
    return view_count_++;
  }

  Glb& accessor(std::string_view members) {
    accessors_ += std::format("{}{{{}}}", accessors_.empty() ? "" : ",", members);
    return *this;
  }

  template <class T>
  Glb& add(std::string_view type, const std::vector<T>& numbers, std::string_view members = "") {
    const std::size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    const int component = std::is_floating_point_v<T> ? 5126
                          : sizeof(T) == 4            ? 5125
                                                      : 5119 + 2 * sizeof(T) - std::is_signed_v<T>;
    return accessor(std::format(R"("bufferView":{},"componentType":{},"count":{},"type":"{}"{})",
                                view({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)}),
                                component, numbers.size() / width, type, members));
  }

  std::string json(std::string_view rest, std::string_view buffer = "") const {
    return std::format(R"({{"asset":{{"version":"2.0"}},"buffers":[{{{}}}],"bufferViews":[{}],"accessors":[{}],{}}})",
                       buffer, views_, accessors_, rest);
  }

  std::string file(std::string_view rest) const {
    const std::string text = json(rest);
    const auto size = [](std::size_t bytes) { return static_cast<std::uint32_t>(bytes); };
    return std::format("glTF{}JSON{}{}{}", bytes_of(2, size(28 + text.size() + binary.size()), size(text.size())), text,
                       bytes_of(size(binary.size()), 0x4e4942), binary);
  }

  Model load(std::string_view rest) const { return loaded(file(rest), "a.glb"); }
  std::string get_error(std::string_view rest) const { return get_load_error(file(rest), "a.glb"); }

  std::string binary;

 private:
  std::string views_, accessors_;
  int view_count_ = 0;
};

}  // namespace diorama::test
