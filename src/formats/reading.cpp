#include "formats/reading.hpp"

#include <algorithm>
#include <diorama/base/text.hpp>

#include "formats/assembly/repair.hpp"
#include "formats/limits.hpp"

namespace diorama::formats {

void Reading::add_warning(std::string_view text) {
  constexpr std::size_t most = 20;
  std::vector<std::string>& warnings = model.warnings;
  if (warnings.size() > most) return;
  std::string safe = printable(text);
  if (std::ranges::contains(warnings, safe)) return;
  warnings.push_back(warnings.size() < most ? std::move(safe) : "more warnings were left out");
}

Mesh Reading::make_mesh(MeshData data) {
  not_finite_ += repair(data);
  auto mesh = Mesh::create(std::move(data));
  if (!mesh)
    throw_load_error(mesh.error().kind == ErrorKind::limit ? ErrorKind::limit : ErrorKind::bad_file, "{}",
                     mesh.error().message);
  return *std::move(mesh);
}

Node Reading::add_node(NodeData node, Node parent) {
  const std::uint64_t copies = node.instances ? node.instances->size() : 1;
  check_limit(++nodes_, limits::nodes, "nodes");
  check_limit(instances_ += copies, limits::instances, "instances");
  check_limit(primitives_ += copies * node.mesh.data().primitive_count(), limits::placed_primitives,
              "placed triangles, lines and points");
  node.name = printable(node.name);
  return parent ? parent.add(std::move(node)) : model.scene.add(std::move(node));
}

void Reading::spend_bytes(std::uint64_t count) {
  check_limit(count, limits::unpacked_bytes, "unpacked bytes");
  check_limit(unpacked_bytes_ += count, limits::unpacked_bytes, "unpacked bytes");
}

void Reading::conclude() {
  if (not_finite_ > 0) {
    warn("{} left out for coordinates that are missing or not finite",
         not_finite_ == 1 ? "1 triangle, line or point was"
                          : std::format("{} triangles, lines or points were", not_finite_));
  }
  std::vector<PlacedNode> nodes;
  model.scene.place(nodes);
  for (const PlacedNode& node : nodes) {
    if (!is_finite(node.world_from_node))
      throw_parse_error("the transform of node {} is not finite", quote(node.data->name));
  }
  if (primitives_ > 0) return;
  throw_parse_error("it holds no triangles, lines or points{}",
                    model.warnings.empty() ? "" : "; " + model.warnings.back());
}

}  // namespace diorama::formats
