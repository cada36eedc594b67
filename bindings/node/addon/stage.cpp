#include "stage.hpp"

namespace diorama::node {
namespace {

using Floats = std::span<const float>;

/// A record's number as an index. Any number that is none gives one past every end.
std::size_t index_of(float number) {
  return number >= 0 && number <= 0x1p24F ? static_cast<std::size_t>(number) : ~std::size_t{0};
}

template <class Record>
std::span<const Record> records(Floats floats) {
  return {reinterpret_cast<const Record*>(floats.data()), floats.size_bytes() / sizeof(Record)};
}

TextureMap read_map(Napi::Object source, Store<Texture>& textures) {
  const auto wrap = [&](const char* name) { return static_cast<Wrap>(std::clamp(field<int>(source, name), 0, 2)); };
  TextureMap map{textures.at(field<std::size_t>(source, "texture")), wrap("wrapU"), wrap("wrapV"),
                 field<bool>(source, "nearest")};
  const auto matrix = read_all<float>(source["matrix"]);
  for (int i = 0; i < 9; ++i) map.texture_from_uv[i / 3][i % 3] = matrix.at(i);
  return map;
}

Surface to_surface(const Style& style, std::span<const TextureMap> maps, const Lighting& lighting) {
  const auto map = [&](float number) { return index_of(number) < maps.size() ? maps[index_of(number)] : TextureMap{}; };
  return {.map = map(style.map),
          .opacity = style.opacity,
          .alpha = static_cast<Alpha>(index_of(style.alpha) % 3),
          .alpha_cutoff = style.alpha_cutoff,
          .emissive = from_linear(Vec4(style.emissive, 1)),
          .emissive_map = map(style.emissive_map),
          .specular = style.specular,
          .shininess = style.shininess,
          // The flat light belongs to the renderer, and falls on every material.
          .lit = style.unlit == 0 || std::holds_alternative<FlatLight>(lighting),
          .flat = style.flat != 0,
          .sides = static_cast<Sides>(index_of(style.sides) % 3),
          .point_size = static_cast<int>(std::min<std::size_t>(index_of(style.point_size), 16))};
}

/// Adds the copies of an InstancedMesh.
void add_instances(const Instance& object, std::span<const Mat4> places, std::span<const Vec3> tints,
                   std::vector<Instance>& instances) {
  const Vec4 color = to_linear(object.tint);
  for (std::size_t i = 0; i < places.size(); ++i) {
    instances.push_back({object.node_from_instance * places[i],
                         i < tints.size() ? from_linear(color * Vec4(tints[i], 1)) : object.tint});
  }
}

}  // namespace

Stage::Batch& Stage::start_batch(const Mesh& mesh, const Style& style, const RenderOptions& options) {
  if (used_ == batches_.size()) batches_.push_back({scene_.add()});
  Batch& batch = batches_[used_++];
  batch.mesh = nullptr;
  batch.style = style;
  batch.instances.clear();
  checked(batch.node.edit([&](NodeData& node) {
    node.mesh = mesh;
    node.look = to_surface(style, maps_, options.lighting);
    node.look.lit &= mesh.data().primitive == Primitive::triangles;
  }));
  return batch;
}

Stage::Batch& Stage::shared_batch(MeshStore::Entry& mesh, const Style& style, const RenderOptions& options) {
  constexpr int most_tries = 16;  // Every object may have a style of its own.
  std::size_t index = mesh.batch;
  for (int i = 0; i < most_tries && index < used_ && batches_[index].mesh == &mesh; ++i) {
    if (batches_[index].style == style) return batches_[index];
    index = batches_[index].previous;
  }
  const std::size_t previous = std::exchange(mesh.batch, used_);
  Batch& batch = start_batch(mesh.mesh, style, options);
  batch.mesh = &mesh;
  batch.previous = previous;
  return batch;
}

void Stage::add_extra(Napi::Object extra, const Instance& object, bool painted, Batch& batch) const {
  checked(batch.node.edit([&](NodeData& node) {
    if (const auto weights = optional_field<Napi::Value>(extra, "morphWeights"))
      node.morph_weights = read_all<float>(*weights);
    for (const Mat4& joint : records<Mat4>(optional_field<Floats>(extra, "joints").value_or(Floats{})))
      node.skin.push_back({origin_, joint});
  }));
  if (const auto places = optional_field<Floats>(extra, "instances")) {
    const Floats tints = painted ? optional_field<Floats>(extra, "tints").value_or(Floats{}) : Floats{};
    add_instances(object, records<Mat4>(*places), records<Vec3>(tints), batch.instances);
  } else {
    batch.instances.push_back(object);
  }
}

const Scene& Stage::set(Napi::Object snapshot, const RenderOptions& options) {
  for (const auto& map : read_all<Napi::Object>(snapshot["maps"])) maps_.push_back(read_map(map, textures));
  const auto extras = read_all<Napi::Object>(snapshot["extras"]);
  const auto materials = records<MaterialRecord>(field<Floats>(snapshot, "materials"));
  const bool painted = options.node_colors && options.look_colors;

  for (const DrawRecord& draw : records<DrawRecord>(field<Floats>(snapshot, "draws"))) {
    if (index_of(draw.material) >= materials.size()) throw Failure{{ErrorKind::invalid_scene, "a material is missing"}};
    const auto& [style, color] = materials[index_of(draw.material)];
    Instance object{draw.world_from_object, options.color};
    if (options.node_colors && draw.color >= 0) {
      object.tint = static_cast<std::uint32_t>(index_of(draw.color));
    } else if (painted && color.r >= 0) {
      object.tint = from_linear(Vec4(color, 1));
    }

    MeshStore::Entry& mesh = meshes.at(index_of(draw.mesh));
    if (index_of(draw.extra) < extras.size()) {
      add_extra(extras[index_of(draw.extra)], object, painted, start_batch(mesh.mesh, style, options));
    } else {
      shared_batch(mesh, style, options).instances.push_back(object);
    }
  }

  for (; batches_.size() > used_; batches_.pop_back()) checked(batches_.back().node.remove());
  for (Batch& batch : batches_)
    checked(batch.node.edit([&](NodeData& node) { node.instances = std::move(batch.instances); }));
  return scene_;
}

void Stage::clear() {
  for (Batch& batch : std::span(batches_).first(std::exchange(used_, 0))) {
    checked(batch.node.edit([&](NodeData& node) {
      if (node.instances) batch.instances = *std::exchange(node.instances, std::nullopt);
      node.mesh = {};
      node.look.map = node.look.emissive_map = {};
      node.skin.clear();
      node.morph_weights.clear();
    }));
  }
  maps_.clear();
}

}  // namespace diorama::node
