// A tube bent by a skin of two joints, one of which a clip turns.

#include <diorama/diorama.hpp>

int main() {
  using namespace diorama;
  std::vector<Vec3> path;
  for (int i = -20; i <= 20; ++i) path.emplace_back(0, i / 20.0, 0);
  MeshData arm = shapes::tube(path, {.radius = 0.2F}).data();
  for (const Vec3& position : arm.positions) {
    const float upper = glm::smoothstep(-0.4F, 0.4F, position.y);
    arm.skin.push_back({.joints = {0, 1}, .weights = {1 - upper, upper, 0, 0}});
  }

  Scene scene;
  Node shoulder = scene.add();
  const Node elbow = shoulder.add();
  scene.add({.mesh = Mesh(arm), .skin = {{shoulder.id()}, {elbow.id()}}});

  const Clip wave{.tracks = {{.node = elbow.id(),
                              .property = Property::rotation,
                              .times = {0, 1, 2},
                              .values = {0, 0, -0.6F, 0.8F, 0, 0, 0.6F, 0.8F, 0, 0, -0.6F, 0.8F}}}};
  return run(scene, {}, [&](Tick tick) { wave.apply_looped(scene, tick.time); }) ? 0 : 1;
}
