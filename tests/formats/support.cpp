#include "support.hpp"

#include <unistd.h>

#include <diorama/formats/write.hpp>
#include <fstream>

#include "memory_cap.hpp"

namespace diorama::test {

MeshData box_mesh() {
  MeshData mesh{.positions = {box_corners.begin(), box_corners.end()}};
  for (const auto [a, b, c, d] : box_quads) mesh.indices.insert(mesh.indices.end(), {a, b, c, a, c, d});
  return mesh;
}

MeshData torus_mesh(std::uint32_t rings, std::uint32_t sides) {
  MeshData mesh;
  const auto at = [&](std::uint32_t ring, std::uint32_t side) { return ring % rings * sides + side % sides; };
  for (std::uint32_t ring = 0; ring < rings; ++ring) {
    for (std::uint32_t side = 0; side < sides; ++side) {
      const float u = 2 * pi * static_cast<float>(ring) / static_cast<float>(rings);
      const float v = 2 * pi * static_cast<float>(side) / static_cast<float>(sides);
      mesh.positions.emplace_back((3 + std::cos(v)) * std::cos(u), (3 + std::cos(v)) * std::sin(u), std::sin(v));
      mesh.indices.insert(mesh.indices.end(), {at(ring, side), at(ring + 1, side), at(ring + 1, side + 1),
                                               at(ring, side), at(ring + 1, side + 1), at(ring, side + 1)});
    }
  }
  return mesh;
}

void expect_box(const Model& model, const glm::dvec3& shift) {
  const Measures measures = measure(model);
  EXPECT_EQ(measures.triangles, 12U);
  EXPECT_NEAR(measures.area, 52, 1e-4);
  EXPECT_NEAR(measures.volume.value_or(0), 24, 1e-4);
  EXPECT_LT(glm::distance(measures.bounds.min, shift), 1e-5);
  EXPECT_LT(glm::distance(measures.bounds.max, shift + glm::dvec3(2, 3, 4)), 1e-5);
}

Model loaded(std::string_view bytes, const std::filesystem::path& name) {
  auto model = load_bytes(bytes, name);
  if (!model) throw std::runtime_error(model.error().message);
  return *std::move(model);
}

std::string get_load_error(std::string_view bytes, const std::filesystem::path& name) {
  const auto model = load_bytes(bytes, name);
  return model ? "" : model.error().message;
}

void expect_over_limit(std::string_view bytes, const std::string& things) {
  const MemoryCap cap;
  const auto model = load_bytes(bytes, "a");
  ASSERT_FALSE(model);
  EXPECT_EQ(model.error().kind, ErrorKind::limit);
  EXPECT_THAT(model.error().message, AllOf(HasSubstr(things), HasSubstr("over the limit")));
}

std::string sample(std::string_view name) {
  return contents(std::filesystem::path(FORMATS_TEST_DIR "/samples") / name);
}

std::vector<const NodeData*> parts(const Model& model) {
  std::vector<PlacedNode> nodes;
  model.scene.place(nodes);
  std::vector<const NodeData*> found;
  for (const PlacedNode& node : nodes) {
    if (!node.data->mesh.empty()) found.push_back(node.data);
  }
  return found;
}

std::string contents(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  EXPECT_THAT(text, HasSubstr(std::string(from)));
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string two_pixel_png() { return encode_png({2, 1, {Color{0xff0000}, Color{0x0000ff}}}).value(); }

TemporaryDirectory::TemporaryDirectory() {
  std::string pattern = std::filesystem::temp_directory_path() / "diorama-XXXXXX";
  if (!mkdtemp(pattern.data())) throw std::runtime_error("no temporary directory");
  path_ = pattern;
}

TemporaryDirectory::~TemporaryDirectory() { std::filesystem::remove_all(path_); }

std::filesystem::path TemporaryDirectory::write(const std::filesystem::path& name, std::string_view bytes) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

}  // namespace diorama::test
