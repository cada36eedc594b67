#pragma once

#include <array>
#include <cmath>
#include <format>
#include <map>
#include <string>
#include <vector>

#include "formats/helper/protocol.hpp"

namespace diorama::formats::helper {

/// The items of a JSON array, or the members of an object.
class JsonList {
 public:
  /// Returns the item's number.
  template <class... Args>
  std::size_t add(std::format_string<Args...> format, Args&&... args) {
    text_ += (size_ == 0 ? "" : ",") + std::format(format, std::forward<Args>(args)...);
    return size_++;
  }

  std::size_t size() const { return size_; }
  std::string array() const { return '[' + text_ + ']'; }
  std::string object() const { return '{' + text_ + '}'; }

 private:
  std::string text_;
  std::size_t size_ = 0;
};

inline float finite(float number) { return std::abs(number) < 1e30F ? number : 0; }

inline std::string json_numbers(std::initializer_list<float> numbers) {
  JsonList list;
  for (const float number : numbers) list.add("{}", finite(number));
  return list.array();
}

/// Gathers the lists and the binary data of a GLB file.
class GlbWriter {
 public:
  /// A list at the top of the document, such as "nodes".
  JsonList& operator[](const std::string& name) { return lists_[name]; }

  std::size_t add_view(std::string_view bytes) {
    const std::size_t offset = binary_.size();
    binary_.append(bytes).append(-bytes.size() % 4, '\0');
    return lists_["bufferViews"].add(R"({{"buffer":0,"byteOffset":{},"byteLength":{}}})", offset, bytes.size());
  }

  /// Each value is a 32-bit index, or made of floats.
  template <class Range>
  std::size_t add_accessor(const Range& values) {
    constexpr std::size_t width = sizeof(values[0]) / 4;
    return lists_["accessors"].add(R"({{"bufferView":{},"componentType":{},"count":{},"type":"{}"}})",
                                   add_view(raw_bytes(values)),
                                   std::is_integral_v<typename Range::value_type> ? 5125 : 5126, values.size(),
                                   width == 1    ? "SCALAR"
                                   : width == 16 ? "MAT4"
                                                 : std::format("VEC{}", width));
  }

  std::string finish() {
    lists_["buffers"].add(R"({{"byteLength":{}}})", binary_.size());
    JsonList members;
    members.add(R"("asset":{{"version":"2.0"}})");
    for (const auto& [name, list] : lists_) members.add(R"("{}":{})", name, list.array());
    std::string json = members.object();
    json.append(-json.size() % 4, ' ');
    const auto word = [](std::size_t number) {
      return std::string(raw_bytes(std::array{static_cast<std::uint32_t>(number)}));
    };
    return "glTF" + word(2) + word(28 + json.size() + binary_.size()) + word(json.size()) + "JSON" + json +
           word(binary_.size()) + std::string("BIN\0", 4) + binary_;
  }

 private:
  std::map<std::string, JsonList> lists_;
  std::string binary_;
};

}  // namespace diorama::formats::helper
