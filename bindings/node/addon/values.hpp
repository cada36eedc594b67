#pragma once

// Reading JavaScript values. A value of the wrong type throws; nothing here trusts its caller.

#include <napi.h>

#include <diorama/base/color.hpp>
#include <optional>
#include <span>

namespace diorama::node {

/// Carries an Error to the edge of the addon, where it becomes a JavaScript one.
struct Failure {
  Error error;
};

template <class T>
T checked(Result<T> result) {
  if (!result) throw Failure{std::move(result.error())};
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T>
inline constexpr bool is_span = false;
template <class T>
inline constexpr bool is_span<std::span<const T>> = true;

template <class T>
T read(Napi::Value value);

/// The elements of an array.
template <class T>
std::vector<T> read_all(Napi::Value value) {
  const auto array = value.As<Napi::Array>();
  std::vector<T> elements;
  for (std::uint32_t i = 0, count = array.Length(); i < count; ++i) elements.push_back(read<T>(array.Get(i)));
  return elements;
}

/// A span is a view of a typed array. A Color is 0xRRGGBB, a vector has x, y and z, and a matrix is 16 numbers.
template <class T>
T read(Napi::Value value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value.As<Napi::Boolean>().Value();
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(value.As<Napi::Number>().Int64Value());
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(value.As<Napi::Number>().DoubleValue());
  } else if constexpr (std::is_same_v<T, std::string>) {
    return value.As<Napi::String>().Utf8Value();
  } else if constexpr (std::is_same_v<T, Color>) {
    return Color{read<std::uint32_t>(value)};
  } else if constexpr (std::is_same_v<T, Vec3>) {
    const auto vector = value.As<Napi::Object>();
    return {read<float>(vector["x"]), read<float>(vector["y"]), read<float>(vector["z"])};
  } else if constexpr (std::is_same_v<T, glm::dmat4>) {
    glm::dmat4 matrix;
    for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = read<double>(value.As<Napi::Object>().Get(i));
    return matrix;
  } else if constexpr (is_span<T>) {
    const auto array = value.As<Napi::TypedArrayOf<typename T::value_type>>();
    if (array.ElementSize() != sizeof(typename T::value_type)) throw Napi::TypeError::New(value.Env(), "wrong array");
    return {array.Data(), array.ElementLength()};
  } else {
    return value.As<T>();
  }
}

template <class T>
T field(Napi::Object object, const char* name) {
  return read<T>(object.Get(name));
}

template <class T>
std::optional<T> optional_field(Napi::Object object, const char* name) {
  const Napi::Value value = object.Get(name);
  return value.IsUndefined() ? std::nullopt : std::optional(read<T>(value));
}

/// The entry of a table that has the name.
template <class Table>
const auto& named(const Table& table, std::string_view name) {
  for (const auto& entry : table) {
    if (entry.name == name) return entry;
  }
  throw Failure{{ErrorKind::invalid_options, "unknown name: " + std::string(name)}};
}

}  // namespace diorama::node
