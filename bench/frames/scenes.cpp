#include "scenes.hpp"

#include <algorithm>
#include <diorama/formats/model.hpp>
#include <diorama/geometry/shapes.hpp>
#include <random>

namespace bench {

using namespace diorama;

namespace {

const Surface culled{.color = Color{0x44dd88}, .sides = Sides::front};

}  // namespace

void Stage::pose(int frame) {
  const float angle = glm::radians(static_cast<float>(frame));
  root.set_rotation(glm::angleAxis(angle, axis::y));
  for (std::size_t i = 0; i < joints.size(); ++i) {
    joints[i].set_rotation(glm::angleAxis(0.2F * std::sin(3 * angle + static_cast<float>(i)), axis::z));
  }
}

Mesh knot(int triangles) {
  int sides = 250;
  if (triangles <= 72'000) sides = triangles <= 1'920 ? 12 : 60;
  return shapes::torus_knot({.segments = triangles / 2 / sides, .sides = sides});
}

Stage plain(const Mesh& mesh) {
  Stage stage;
  stage.root.add({.mesh = mesh, .look = culled});
  return stage;
}

Mesh model(const std::string& path) {
  const auto loaded = load(path);
  if (!loaded) throw std::runtime_error(loaded.error().message);
  std::vector<PlacedNode> nodes;
  loaded->scene.place(nodes);
  const Mesh& mesh =
      std::ranges::find_if(nodes, [](const PlacedNode& node) { return !node.data->mesh.empty(); })->data->mesh;
  MeshData data = mesh.data();
  for (Vec3& position : data.positions)
    position = (position - mesh.bounds().center()) * (5 / glm::length(mesh.bounds().size()));
  return Mesh(std::move(data));
}

Stage textured() {
  constexpr int side = 1024;
  Image image{side, side, Array<Color>(side * side)};
  for (int i = 0; i < side * side; ++i) image.pixels[i] = Color{(i % side ^ i / side) * 0x010305U};
  Stage stage;
  stage.root.add({.mesh = knot(72'000), .look = {.map = {Texture::create(image).value()}, .sides = Sides::front}});
  return stage;
}

Stage eight_lights() {
  Stage stage = plain(knot(72'000));
  stage.lights.clear();
  for (int i = 0; i < 8; ++i) {
    stage.lights.emplace_back(
        PointLight{.position = glm::mix(Vec3{-3}, Vec3{3}, glm::bvec3(i & 1, i & 2, i & 4)), .intensity = 6});
  }
  return stage;
}

Stage skinned() {
  constexpr int joint_count = 16;
  MeshData data = knot(72'000).data();
  for (const Vec2& uv : data.uvs) {
    const auto joint = [&](int ahead) {
      return static_cast<std::uint16_t>((static_cast<int>(uv.x * joint_count) + ahead) % joint_count);
    };
    const float t = glm::fract(uv.x * joint_count);
    data.skin.push_back({{joint(0), joint(1), joint(2), joint(3)}, Vec4{1 - t, 2 - t, 1 + t, t} / 4.0F});
  }
  Stage stage;
  std::vector<Joint> skin;
  skin.reserve(joint_count);
  for (int i = 0; i < joint_count; ++i) skin.push_back({stage.joints.emplace_back(stage.root.add()).id()});
  stage.root.add({.mesh = Mesh(std::move(data)), .look = culled, .skin = skin});
  return stage;
}

Stage crowd(bool instanced) {
  const Mesh box = shapes::box(Vec3{0.06F});
  std::mt19937 random(1);
  std::uniform_real_distribution<float> within(-1.5F, 1.5F);
  Stage stage;
  std::vector<Instance> instances;
  for (int i = 0; i < 10'000; ++i) {
    const NodeData copy{.mesh = box, .look = culled, .position = {within(random), within(random), within(random)}};
    instances.push_back({copy.parent_from_node()});
    if (!instanced) stage.root.add(copy);
  }
  if (instanced) stage.root.add({.mesh = box, .look = culled, .instances = instances});
  return stage;
}

Stage cloud(int points) {
  MeshData data{.primitive = Primitive::points, .positions = knot(2 * points).data().positions};
  for (const Vec3& position : data.positions) data.colors.push_back(from_linear(Vec4(position * 0.25F + 0.5F, 1)));
  Stage stage;
  stage.root.add({.mesh = Mesh(std::move(data))});
  return stage;
}

}  // namespace bench
