#include "mesh_store.hpp"

namespace diorama::node {

std::optional<MeshStore::Contents> MeshStore::contents_of(const Mesh& mesh) {
  const MeshData& data = mesh.data();
  if (!data.skin.empty() || !data.morph_targets.empty()) return std::nullopt;
  const auto bytes = [](const auto& array) {
    return std::string_view(reinterpret_cast<const char*>(array.data()), std::span(array).size_bytes());
  };
  return Contents{
      data.primitive,
      {bytes(data.positions), bytes(data.indices), bytes(data.normals), bytes(data.uvs), bytes(data.colors)}};
}

std::size_t MeshStore::add(const Mesh& mesh) {
  const auto contents = contents_of(mesh);
  if (!contents) return entries_.add({mesh});
  if (const auto equal = ids_.find(*contents); equal != ids_.end()) {
    ++at(equal->second).users;
    return equal->second;
  }
  return ids_[*contents] = entries_.add({mesh});
}

void MeshStore::remove(std::size_t id) {
  Entry& entry = at(id);
  if (--entry.users > 0) return;
  if (const auto contents = contents_of(entry.mesh)) ids_.erase(*contents);
  entries_.remove(id);
}

}  // namespace diorama::node
