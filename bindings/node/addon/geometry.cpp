#include "geometry.hpp"

#include <algorithm>
#include <format>
#include <numeric>

#include "values.hpp"

namespace diorama::node {
namespace {

using Indices = Array<std::uint32_t>;

[[noreturn]] void refuse(std::string cause) { throw Failure{{ErrorKind::invalid_mesh, std::move(cause)}}; }

/// A `FloatAttribute`.
class Attribute {
 public:
  explicit Attribute(Napi::Object source)
      : name_(field<std::string>(source, "name")),
        size_(std::min(field<std::uint32_t>(source, "size"), 4U)),
        stride_(field<std::uint32_t>(source, "stride")),
        offset_(field<std::uint32_t>(source, "offset")),
        values_(field<std::span<const float>>(source, "array")) {}

  /// `convert` is given the value of each of `vertices`, which are in rising order.
  template <class Convert>
  auto gather(const Indices& vertices, Convert convert) const {
    if (!vertices.empty() && offset_ + vertices.back() * stride_ + size_ > values_.size())
      refuse(std::format("its {} attribute has no vertex {}", name_, vertices.back()));
    Array<decltype(convert(Vec4{}))> gathered(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      Vec4 value{0, 0, 0, 1};
      std::copy_n(values_.data() + offset_ + vertices[i] * stride_, size_, &value.x);
      gathered[i] = convert(value);
    }
    return gathered;
  }

 private:
  std::string name_;
  std::size_t size_, stride_, offset_;
  std::span<const float> values_;
};

/// The vertex at each place of the drawn range.
Indices drawn_vertices(Napi::Object source) {
  const auto start = field<std::uint32_t>(source, "start");
  const auto count = field<std::size_t>(source, "count");
  if (count > Mesh::max_corners) refuse(std::format("it has over {} vertices or indices", Mesh::max_corners));
  if (const auto index = optional_field<std::span<const std::uint32_t>>(source, "index")) {
    if (start + count > index->size()) refuse("its index is shorter than its count");
    return {index->data() + start, index->data() + start + count};
  }
  Indices run(count);
  std::iota(run.begin(), run.end(), start);
  return run;
}

/// Sets the primitive and the corners. As in WebGL, a last primitive that lacks a corner is left out.
void assemble(std::string_view topology, Indices run, MeshData& mesh) {
  mesh.primitive = Primitive::lines;
  if (topology == "wire") {
    for (std::size_t i = 0; i + 2 < run.size(); i += 3)
      mesh.indices.insert(mesh.indices.end(), {run[i], run[i + 1], run[i + 1], run[i + 2], run[i + 2], run[i]});
  } else if (topology == "strip" || topology == "loop") {
    if (topology == "loop" && run.size() > 2) run.push_back(run.front());
    for (std::size_t i = 1; i < run.size(); ++i) mesh.indices.insert(mesh.indices.end(), {run[i - 1], run[i]});
  } else {
    if (topology != "segments") mesh.primitive = topology == "points" ? Primitive::points : Primitive::triangles;
    run.resize(run.size() - run.size() % static_cast<std::size_t>(mesh.primitive));
    mesh.indices = std::move(run);
  }
}

/// Gives the vertices that `corners` use, in order, and renumbers the corners to match. So a material group costs only
/// its own vertices, and what lies outside a draw range may hold anything.
Indices take_used(Indices& corners, std::size_t vertex_count) {
  if (corners.empty()) return {};
  const auto [first, last] = std::ranges::minmax(corners);
  if (last >= vertex_count) refuse(std::format("it has the index {}, but only {} vertices", last, vertex_count));

  Indices renumbered(last - first + 1, 0);
  for (const std::uint32_t corner : corners) renumbered[corner - first] = 1;
  Indices used;
  for (std::uint32_t i = 0; i < renumbered.size(); ++i) {
    if (std::exchange(renumbered[i], used.size()) != 0) used.push_back(first + i);
  }
  for (std::uint32_t& corner : corners) corner = renumbered[corner - first];
  return used;
}

Vec3 xyz(Vec4 value) { return {value}; }

Array<JointWeights> read_skin(const Attribute& joints, const Attribute& weights, const Indices& vertices) {
  const auto numbers = joints.gather(vertices, [](Vec4 value) { return value; });
  auto skin = weights.gather(vertices, [](Vec4 value) { return JointWeights{{}, value}; });
  for (std::size_t vertex = 0; vertex < skin.size(); ++vertex) {
    for (int i = 0; i < 4; ++i) {
      if (skin[vertex].weights[i] == 0) continue;
      const float joint = numbers[vertex][i];
      if (!(joint >= 0 && joint <= 0xffff)) refuse(std::format("vertex {} has the bone {}", vertices[vertex], joint));
      skin[vertex].joints[i] = static_cast<std::uint16_t>(joint);
    }
  }
  return skin;
}

void read_morph_targets(Napi::Object source, const Indices& vertices, MeshData& mesh) {
  const bool relative = field<bool>(source, "morphsAreRelative");
  const auto add = [&](const char* name, const Array<Vec3>& base, Array<Vec3> MorphTarget::* member) {
    const auto targets = base.empty() ? std::vector<Napi::Object>{} : read_all<Napi::Object>(source[name]);
    mesh.morph_targets.resize(std::max(mesh.morph_targets.size(), targets.size()));
    for (std::size_t i = 0; i < targets.size(); ++i) {
      Array<Vec3>& offsets = mesh.morph_targets[i].*member = Attribute(targets[i]).gather(vertices, xyz);
      if (!relative) std::ranges::transform(offsets, base, offsets.begin(), std::minus{});
    }
  };
  add("morphPositions", mesh.positions, &MorphTarget::positions);
  add("morphNormals", mesh.normals, &MorphTarget::normals);
}

}  // namespace

Mesh read_mesh(Napi::Object source) {
  const auto attribute = [&](const char* name) {
    return std::optional<Attribute>(optional_field<Napi::Object>(source, name));
  };
  MeshData mesh;
  assemble(field<std::string>(source, "topology"), drawn_vertices(source), mesh);
  const Indices vertices = take_used(mesh.indices, field<std::uint32_t>(source, "vertexCount"));
  if (mesh.indices.size() == vertices.size() && std::ranges::is_sorted(mesh.indices)) mesh.indices = Indices{};

  mesh.positions = Attribute(field<Napi::Object>(source, "position")).gather(vertices, xyz);
  if (const auto bad = std::ranges::find_if_not(mesh.positions, [](Vec3 position) { return is_finite(position); });
      bad != mesh.positions.end()) {
    refuse(std::format("position {} is not finite", vertices[bad - mesh.positions.begin()]));
  }
  if (const auto normal = attribute("normal")) mesh.normals = normal->gather(vertices, xyz);
  if (const auto uv = attribute("uv")) mesh.uvs = uv->gather(vertices, [](Vec4 value) { return Vec2(value); });
  if (const auto color = attribute("color")) mesh.colors = color->gather(vertices, from_linear);
  if (const auto joints = attribute("skinIndex"), weights = attribute("skinWeight"); joints && weights)
    mesh.skin = read_skin(*joints, *weights, vertices);
  read_morph_targets(source, vertices, mesh);
  return checked(Mesh::create(std::move(mesh)));
}

}  // namespace diorama::node
