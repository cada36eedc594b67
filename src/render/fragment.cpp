#include "render/fragment.hpp"

namespace diorama {

Fragment fragment_of(const DrawList& list, int id, const SurfacePoint& surface) {
  const Draw& draw = list.draw_of(id);
  const Part& part = *draw.part;
  const MeshData& mesh = part.node->data->mesh.data();
  const Mat3 world_from_view = glm::transpose(Mat3(list.view.view_from_world));
  Fragment fragment{.node = part.node->id,
                    .instance = draw.instance,
                    .primitive = primitive_of(draw, mesh, id),
                    .point = world_from_view * (surface.position - Vec3(list.view.view_from_world[3])),
                    .depth = -surface.position.z,
                    .uv = surface.uv};
  if (part.shape == Shape::triangles || part.normals) fragment.normal = world_from_view * surface.normal;
  if (fragment.primitive) fragment.face = mesh.face_of(*fragment.primitive);
  return fragment;
}

}  // namespace diorama
