#include <meshoptimizer.h>

#include <bit>
#include <charconv>
#include <diorama/base/text.hpp>
#include <diorama/formats/write.hpp>
#include <diorama/formats/write_mesh.hpp>
#include <format>

#include "formats/input/scanner.hpp"

namespace diorama {
namespace {

template <class Value>
void append_raw(std::string& bytes, const Value& value) {
  static_assert(std::endian::native == std::endian::little);
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

/// Appends the shortest decimal form of `value` that parses back to it.
void append_number(std::string& text, auto value) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

void append_point(std::string& text, std::string_view before, const glm::dvec3& point, char after) {
  text += before;
  for (int axis = 0; axis < 3; ++axis) {
    append_number(text, point[axis]);
    text += axis < 2 ? ' ' : after;
  }
}

Figure with_shared_points(const Figure& figure) {
  Array<std::uint32_t> places(figure.points.size());
  const std::size_t count = meshopt_generateVertexRemap(places.data(), nullptr, places.size(), figure.points.data(),
                                                        places.size(), sizeof(glm::dvec3));
  Figure shared{.primitive = figure.primitive, .points = Array<glm::dvec3>(count), .indices = figure.indices};
  for (std::size_t i = 0; i < places.size(); ++i) shared.points[places[i]] = figure.points[i];
  for (std::uint32_t& index : shared.indices) index = places[index];
  return shared;
}

Result<std::string> encode_stl(const Figure& figure) {
  std::string bytes = std::format("{:<80}", "Diorama");
  append_raw(bytes, static_cast<std::uint32_t>(figure.indices.size() / 3));
  for (std::size_t i = 0; i < figure.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) { return Vec3(figure.points[figure.indices[i + k]]); };
    const Vec3 a = corner(0), b = corner(1), c = corner(2);
    if (!is_finite(a) || !is_finite(b) || !is_finite(c))
      return fail(ErrorKind::limit, "a coordinate is too large for STL; .obj and .ply can hold it");
    for (const Vec3 vector : {unit(glm::cross(unit(b - a), unit(c - a))), a, b, c}) append_raw(bytes, vector);
    append_raw(bytes, std::uint16_t{0});
  }
  return bytes;
}

Result<std::string> encode_vert(const Figure& figure) {
  std::string text;
  for (std::size_t i = 0; i < figure.indices.size(); ++i)
    append_point(text, "", figure.points[figure.indices[i]], i % 3 == 2 ? '\n' : ' ');
  return text;
}

Result<std::string> encode_obj(const Figure& figure) {
  const Figure shared = with_shared_points(figure);
  std::string text;
  for (const glm::dvec3& point : shared.points) append_point(text, "v ", point, '\n');
  const auto corners = static_cast<std::size_t>(figure.primitive);
  for (std::size_t i = 0; i < shared.indices.size(); i += corners) {
    text += "plf"[corners - 1];
    for (std::size_t k = 0; k < corners; ++k) append_number(text += ' ', shared.indices[i + k] + 1);
    text += '\n';
  }
  return text;
}

Result<std::string> encode_ply(const Figure& figure) {
  const Figure shared = with_shared_points(figure);
  const auto corners = static_cast<std::size_t>(figure.primitive);
  const std::size_t count = shared.indices.size() / corners;
  std::string bytes = std::format(
      "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty double x\nproperty double y\nproperty double "
      "z\n",
      shared.points.size());
  if (corners == 2) bytes += std::format("element edge {}\nproperty int vertex1\nproperty int vertex2\n", count);
  if (corners == 3) bytes += std::format("element face {}\nproperty list uchar int vertex_indices\n", count);
  bytes += "end_header\n";
  for (const glm::dvec3& point : shared.points) append_raw(bytes, point);
  for (std::size_t i = 0; i < shared.indices.size() && corners > 1; ++i) {
    if (corners == 3 && i % 3 == 0) append_raw(bytes, std::uint8_t{3});
    append_raw(bytes, shared.indices[i]);
  }
  return bytes;
}

Result<std::string> encode_mesh(const std::string& extension, const Figure& figure) {
  const auto is_stray = [&](std::uint32_t index) { return index >= figure.points.size(); };
  if (figure.indices.size() % static_cast<std::size_t>(figure.primitive) != 0 ||
      std::ranges::any_of(figure.indices, is_stray))
    return fail(ErrorKind::invalid_mesh, "the figure's indices do not fit its points");
  if (extension == ".obj") return encode_obj(figure);
  if (extension == ".ply") return encode_ply(figure);
  if (extension != ".stl" && extension != ".vert")
    return fail(ErrorKind::invalid_options, "a mesh is written as .stl, .obj, .ply or .vert");
  if (figure.primitive != Primitive::triangles)
    return fail(ErrorKind::invalid_options, "this format holds only triangles; .obj and .ply take lines and points");
  return extension == ".stl" ? encode_stl(figure) : encode_vert(figure);
}

}  // namespace

Result<> write_mesh(const std::filesystem::path& path, const Figure& figure) {
  const auto bytes = encode_mesh(formats::lower_case(path.extension().string()), figure);
  if (!bytes) return fail(bytes.error().kind, printable(std::format("{}: {}", path.string(), bytes.error().message)));
  return write_file(path, *bytes);
}

}  // namespace diorama
