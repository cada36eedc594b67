#include <diorama/scene/parts.hpp>
#include <unordered_map>

namespace diorama {

std::vector<NamedPart> parts_of(const Scene& scene) {
  std::vector<PlacedNode> nodes;
  scene.place(nodes);
  std::vector<NamedPart> parts;
  std::unordered_map<std::string_view, std::size_t> place_of;
  for (const PlacedNode& node : nodes) {
    const NodeData& data = *node.data;
    if (!node.visible || data.mesh.empty()) continue;
    const std::size_t place =
        data.name.empty() ? parts.size() : place_of.emplace(data.name, parts.size()).first->second;
    if (place == parts.size()) parts.push_back({data.name});
    parts[place].nodes.push_back(node.id);
    parts[place].counts[static_cast<int>(data.mesh.data().primitive) - 1] +=
        data.mesh.data().primitive_count() * (data.instances ? data.instances->size() : 1);
  }
  return parts;
}

}  // namespace diorama
