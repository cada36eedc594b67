#pragma once

#include <diorama/render/renderer.hpp>

namespace bench {

/// A scene that both renderers draw. Each frame turns `root` one more degree about y.
struct Stage {
  diorama::Scene scene;
  diorama::Node root = scene.add();
  diorama::Camera camera{.eye = {0, 0, 4}, .lens = diorama::Perspective{60}};
  std::vector<diorama::Light> lights{diorama::DirectionalLight{.toward = {0.35F, 0.6F, 1}}};
  std::vector<diorama::Node> joints;

  void pose(int frame);
};

/// The (2,3) torus knot of radius 1 and tube 0.3, with 1,920, 72,000 or 1,000,000 triangles.
diorama::Mesh knot(int triangles);

/// One mesh with its back faces culled.
Stage plain(const diorama::Mesh& mesh);
/// The first mesh of a file, scaled to fill the view as the knot does.
diorama::Mesh model(const std::string& path);
Stage textured();
Stage eight_lights();
Stage skinned();
/// 10,000 boxes, as instances of one node or as a node each.
Stage crowd(bool instanced);
/// Coloured points on the knot.
Stage cloud(int points);

}  // namespace bench
