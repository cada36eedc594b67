#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "formats/input/parse_error.hpp"

namespace diorama::formats {

/// A value in a JSON document. One that is absent reads as the default that the caller gives; one of the wrong type is
/// rejected by its path, such as `nodes[3].mesh`.
class Json {
 public:
  /// `offset` is where the text lies in its file.
  static std::unique_ptr<const Json> parse(std::string text, std::uint64_t offset);

  explicit operator bool() const { return type_ != Type::absent; }

  const Json& operator[](std::string_view key) const;
  const Json& required(std::string_view key) const;
  /// The items of an array or the members of an object.
  std::span<const Json> items() const;
  /// The item of this array whose number is `index`.
  const Json& at(const Json& index) const;

  std::string_view key() const { return key_; }
  /// Its place among its parent's items.
  std::size_t index() const { return this - parent_->items_.data(); }

  double number(double otherwise = 0) const;
  /// A whole number that is not negative, and small enough to multiply by a size.
  std::uint64_t count(std::uint64_t otherwise = 0) const;
  bool flag() const { return type_ == Type::boolean && number_ != 0; }
  std::string_view text() const;

  /// The first numbers of an array.
  template <class Vector>
  Vector vector(Vector otherwise) const {
    if (*this && std::ssize(items()) < Vector::length()) fault("has too few numbers");
    for (int i = 0; *this && i < Vector::length(); ++i) otherwise[i] = items_[i].number();
    return otherwise;
  }

  std::string path() const;
  [[noreturn]] void fault(std::string_view cause) const;

 private:
  enum class Type : char { absent, boolean, number, text, array, object };
  friend class JsonBuilder;

  void expect(Type type, std::string_view name) const;

  Type type_ = Type::absent;
  double number_ = 0;
  std::string key_, text_;
  std::vector<Json> items_;
  const Json* parent_ = nullptr;
};

}  // namespace diorama::formats
