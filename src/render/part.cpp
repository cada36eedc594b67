#include "render/part.hpp"

#include <algorithm>

namespace diorama {

Part surface_part(const PlacedNode& node, const RenderOptions& options, std::span<const Vec3> positions,
                  std::span<const Vec3> normals) {
  const Surface& look = node.data->look;
  const MeshData& mesh = node.data->mesh.data();
  const bool triangles = mesh.primitive == Primitive::triangles;
  const bool painted = options.node_colors && options.look_colors;
  const auto usable = [&](const TextureMap& map) {
    return painted && map.texture && !mesh.uvs.empty() ? &map : nullptr;
  };

  Part part{.node = &node,
            .clusters = nullptr,
            .bounds = nullptr,
            .positions = positions.data(),
            .normals = normals.empty() ? nullptr : normals.data(),
            .uvs = mesh.uvs.empty() ? nullptr : mesh.uvs.data(),
            .colors = painted && !mesh.colors.empty() ? mesh.colors.data() : nullptr,
            .map = usable(look.map),
            .emissive_map = usable(look.emissive_map),
            .color = {},
            .emissive = painted ? Vec3(to_linear(look.emissive)) : Vec3{0},
            .specular = std::holds_alternative<FlatLight>(options.lighting) ? 0 : look.specular,
            .shininess = look.shininess,
            .shape = mesh.primitive == Primitive::lines ? Shape::lines : Shape::points,
            .route = look.alpha == Alpha::blend || look.opacity < 1 ? Route::blended : Route::opaque,
            .lit = look.lit && !std::holds_alternative<Unlit>(options.lighting) && (triangles || !normals.empty()),
            .point_size = look.point_size};
  if (triangles) part.shape = Shape::triangles;
  if (triangles && (look.flat || std::holds_alternative<FlatLight>(options.lighting))) part.normals = nullptr;
  if (look.alpha == Alpha::mask) part.route = Route::masked;

  Color color = part.colors || part.map ? Color{0xffffff} : options.color;
  if (painted) color = look.color.value_or(color);
  if (options.node_colors) color = node.data->color.value_or(color);
  part.color = to_linear(color) * Vec4(1, 1, 1, look.opacity);
  return part;
}

Part coarse_part(Part part) {
  const MeshData& vertices = part.levels->vertices;
  part.positions = vertices.positions.data();
  if (part.normals) part.normals = vertices.normals.data();
  if (part.uvs) part.uvs = vertices.uvs.data();
  if (part.colors) part.colors = vertices.colors.data();
  return part;
}

Part wire_part(Part part, Shape shape, const WireStyle& style) {
  part.shape = shape;
  part.route = Route::opaque;
  part.lit = false;
  part.emissive = Vec3{0};
  part.map = part.emissive_map = nullptr;
  if (style.color) {
    part.color = to_linear(*style.color);
    part.colors = nullptr;
  }
  return part;
}

void show_channel(Part& part, Channel channel) {
  const bool triangles = part.shape == Shape::triangles;
  if (channel == Channel::normals ? triangles || part.normals : channel == Channel::uvs && part.uvs) {
    part.channel = channel;
    part.lit = false;
  } else if (channel == Channel::uvs && triangles) {
    part.color = {0.5F, 0.5F, 0.5F, part.color.a};
    part.colors = nullptr;
  }
}

void grow_points(std::span<Part> parts, Size output) {
  double count = 0;
  for (const Part& part : parts)
    count += part.shape == Shape::points && !part.is_coarse() ? static_cast<double>(part.clusters->order.size()) : 0;
  if (count == 0) return;
  const double side = std::min(output.width, output.height);
  const int size = static_cast<int>(std::min({side * 1.4 / std::sqrt(count) + 0.5, side / 120 + 2, 16.0}));
  for (Part& part : parts) part.point_size = std::max(part.point_size, size);
}

}  // namespace diorama
