#include <random>

#include "support/drawing.hpp"

namespace diorama::test {
namespace {

Result<Frame> with_options(const RenderOptions& options) {
  return render_to_frame(scene_of({.mesh = shapes::box()}), {}, options);
}
Result<Frame> with_camera(const Camera& camera) { return render_to_frame(scene_of({.mesh = shapes::box()}), camera); }
Result<Frame> with_node(NodeData node) {
  node.name = "culprit";
  return render_to_frame(scene_of(std::move(node)), {});
}

TEST(BadInput, Sizes) {
  EXPECT_THAT(with_options({.size = {0, 24}}), Fails(ErrorKind::invalid_viewport, "0x24"));
  EXPECT_THAT(with_options({.size = {INT32_MIN, 1}}), Fails(ErrorKind::invalid_viewport, "from 1 to 2048"));
  EXPECT_THAT(with_options({.size = {INT32_MAX, INT32_MAX}}), Fails(ErrorKind::invalid_viewport, "2147483647"));
  EXPECT_THAT(Renderer().render_pixels({}, {}, {}, {8193, 1}), Fails(ErrorKind::invalid_viewport, "8192"));
  for (const Size size : {Size{1, 1}, Size{2048, 1}, Size{1, 2048}})
    EXPECT_EQ(must(with_options({.size = size, .mode = Mode::octant})).size(), size);
}

TEST(BadInput, Options) {
  constexpr auto kind = ErrorKind::invalid_options;
  EXPECT_THAT(with_options({.ramp = ""}), Fails(kind, "ramp is empty"));
  EXPECT_THAT(with_options({.ramp = " .\x1b"}), Fails(kind, "U+001B"));
  EXPECT_THAT(with_options({.ramp = std::string(300, 'x')}), Fails(kind, "over 256"));
  EXPECT_THAT(with_options({.character = "漢"}), Fails(kind, "one column"));
  EXPECT_THAT(with_options({.cell_aspect = NAN}), Fails(kind, "cell aspect"));
  EXPECT_THAT(with_options({.wire = {.crease_degrees = NAN}}), Fails(kind, "crease"));
  EXPECT_THAT(with_options({.lighting = FlatLight{.toward = Vec3{0}}}), Fails(kind, "no direction"));
  EXPECT_THAT(with_options({.lighting = std::vector<Light>{PointLight{.intensity = -1}}}), Fails(kind, "light 0"));
}

TEST(BadInput, Cameras) {
  constexpr auto kind = ErrorKind::invalid_scene;
  EXPECT_THAT(with_camera({.eye = Vec3{0}}), Fails(kind, "eye is at its target"));
  EXPECT_THAT(with_camera({.target = Vec3{NAN}}), Fails(kind, "not finite"));
  EXPECT_THAT(with_camera({.lens = Perspective{180}}), Fails(kind, "field of view"));
  EXPECT_THAT(with_camera({.lens = Orthographic{0}}), Fails(kind, "height"));
  EXPECT_THAT(with_camera({.near = 5, .far = 4}), Fails(kind, "near plane"));
}

TEST(BadInput, Meshes) {
  constexpr auto kind = ErrorKind::invalid_mesh;
  const Array<Vec3> three(3, Vec3{0});
  EXPECT_THAT(Mesh::create({.positions = three, .indices = {0, 1, 3}}), Fails(kind, "index 2 of the mesh is 3"));
  EXPECT_THAT(Mesh::create({.positions = three, .indices = {0, 1}}), Fails(kind, "not a multiple of 3"));
  EXPECT_THAT(Mesh::create({.positions = three, .uvs = {Vec2{0}}}), Fails(kind, "1 UVs"));
  EXPECT_THAT(Mesh::create({.positions = {Vec3{0}, Vec3{INFINITY}, Vec3{0}}}), Fails(kind, "position 1"));
  EXPECT_THAT(with_node({.mesh = shapes::sphere({.radius = NAN})}), Fails(kind, "culprit"));
  EXPECT_THAT(with_node({.mesh = shapes::torus({.sides = 0})}), Fails(kind, "torus"));
  EXPECT_THAT(shapes::sphere({1, INT32_MAX, INT32_MAX}).status(), Fails(ErrorKind::limit, "sphere"));
  EXPECT_THAT(Texture::create({2, 2, {Color{}}}), Fails(kind, "1 pixels"));
  EXPECT_THAT(Texture::create({}), Fails(ErrorKind::limit, "0x0"));
}

TEST(BadInput, Nodes) {
  constexpr auto kind = ErrorKind::invalid_scene;
  const Mesh box = shapes::box();
  EXPECT_THAT(with_node({.position = Vec3{NAN}}), Fails(kind, "node 'culprit': its transform"));
  EXPECT_THAT(with_node({.mesh = box, .look = {.opacity = NAN}}), Fails(kind, "opacity"));
  EXPECT_THAT(with_node({.mesh = box, .instances = std::vector<Instance>{{}, {Mat4{NAN}}}}), Fails(kind, "instance 1"));
  EXPECT_THAT(with_node({.mesh = box, .positions = {Vec3{0}}}), Fails(kind, "1 positions"));
  EXPECT_THAT(with_node({.mesh = box, .positions = Array<Vec3>(24, Vec3{NAN})}), Fails(kind, "vertex 0"));
  MeshData skinned = box.data();
  skinned.skin.assign(24, {{1, 0, 0, 0}, {1, 0, 0, 0}});
  EXPECT_THAT(with_node({.mesh = Mesh(skinned), .skin = {{}}}), Fails(kind, "uses 2 joints"));
  EXPECT_THAT(with_node({.mesh = Mesh(skinned), .skin = {{}, {}}}), Fails(kind, "joint 0"));

  Scene scene;
  Node parent = scene.add({.name = "loop\x1b"});
  EXPECT_THAT(parent.set_parent(parent.add().add()), Fails(kind, "'loop\uFFFD' cannot be its own ancestor"));
  EXPECT_THAT(parent.set_parent(Scene().add()), Fails(kind, "not in the node's scene"));
  const Clip ragged{"walk", {{parent.id(), Property::rotation, Interpolation::linear, {0}, {1, 2, 3}}}};
  EXPECT_THAT(ragged.apply(scene, 0), Fails(kind, "track 0 of clip 'walk'"));
}

TEST(BadInput, ExtremeButFiniteNumbersAreDrawnOrRefused) {
  std::mt19937 random(6);
  const auto wild = [&] {
    const auto one = [&] {
      return std::array{0.0F, 1.0F, -1.0F, 0.3F, 2.0F, 1e-30F, 1e6F, -1e19F, 3e38F}[random() % 9];
    };
    return Vec3{one(), one(), one()};
  };
  int drawn = 0;
  for (int round = 0; round < 300; ++round) {
    MeshData mesh{.primitive = static_cast<Primitive>(round % 3 + 1)};
    for (int i = 0; i < 30; ++i) mesh.positions.push_back(wild());
    for (int i = 0; i < 30 && round % 2 == 0; ++i) mesh.normals.push_back(wild());
    const Scene scene = scene_of({.mesh = Mesh(mesh),
                                  .look = {.opacity = round % 5 == 0 ? 0.5F : 1},
                                  .scale = round % 4 == 0 ? wild() : Vec3{1}});
    const Camera camera{.eye = round % 7 == 0 ? wild() : Vec3{1, 2, 3},
                        .lens = round % 11 < 3 ? Lens{Orthographic{}} : Lens{Perspective{}}};
    const auto frame =
        render_to_frame(scene, camera, {.size = {20, 9}, .wireframe = true, .antialias = round % 2 == 0});
    EXPECT_TRUE(frame || frame.error().kind == ErrorKind::invalid_scene);
    drawn += frame && *frame != Frame({20, 9}) ? 1 : 0;
  }
  EXPECT_GT(drawn, 100);
}

}  // namespace
}  // namespace diorama::test
