#pragma once

#include <string>
#include <vector>

#include "formats/input/source.hpp"

namespace diorama::formats::ply {

enum class Encoding { text, little_endian, big_endian };

enum class Type { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

inline std::size_t size_of(Type type) {
  return type == Type::float64 ? 8 : type >= Type::int32 ? 4 : type >= Type::int16 ? 2 : 1;
}

/// What a property means to us.
enum class Role { x, y, z, nx, ny, nz, u, v, red, green, blue, start, end, texture_index, corners, corner_uvs, none };

struct Property {
  Role role;
  Type type;
  std::optional<Type> length_type;  ///< Set for a list.
};

struct Element {
  enum class Kind { vertex, face, strips, edge, other };

  std::string name;
  Kind kind;
  std::uint64_t count;
  std::vector<Property> properties{};

  /// The property with this role, or null.
  const Property* find(Role role) const;
  bool has_lists() const;
  /// In a binary file, with every list empty.
  std::size_t least_row_size() const;
};

struct Header {
  Encoding encoding = Encoding::text;
  std::vector<Element> elements{};
  std::uint64_t vertex_count = 0;
  std::vector<std::string> texture_files{};
  std::uint64_t size = 0;
};

/// Rejects a header that promises more than the file can hold.
Header read_header(const Source& source);

}  // namespace diorama::formats::ply
