#pragma once

#include <gmock/gmock.h>

#include <diorama/formats/model.hpp>
#include <format>

namespace diorama::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The corners and outward faces of the box from the origin to (2, 3, 4): its area is 52 and its volume 24.
inline const std::array<Vec3, 8> box_corners{
    {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}, {2, 3, 0}, {0, 0, 4}, {2, 0, 4}, {0, 3, 4}, {2, 3, 4}}};
inline constexpr std::array<std::array<std::uint32_t, 4>, 6> box_quads{
    {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}};

MeshData box_mesh();

/// A closed torus with 2 * rings * sides triangles.
MeshData torus_mesh(std::uint32_t rings, std::uint32_t sides);

/// Checks that the model is that box, moved by `shift`.
void expect_box(const Model& model, const glm::dvec3& shift = glm::dvec3{0});

/// Throws if the bytes do not load.
Model loaded(std::string_view bytes, const std::filesystem::path& name);

/// The message with which the bytes are refused; empty if they load.
std::string get_load_error(std::string_view bytes, const std::filesystem::path& name);

/// Checks that the bytes are refused for having too many `things`, by a process with a quarter of a GiB to spare.
void expect_over_limit(std::string_view bytes, const std::string& things);

/// A file in samples/.
std::string sample(std::string_view name);

/// The nodes that have a mesh.
std::vector<const NodeData*> parts(const Model& model);

std::string contents(const std::filesystem::path& path);
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// A PNG of two pixels: red, then blue.
std::string two_pixel_png();

template <class... Values>
std::string bytes_of(const Values&... values) {
  std::string bytes;
  (bytes.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
  return bytes;
}

/// A new directory, which goes with all that is in it.
class TemporaryDirectory {
 public:
  TemporaryDirectory();
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory();

  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace diorama::test
