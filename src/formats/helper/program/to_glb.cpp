#include "formats/helper/program/to_glb.hpp"

#include <algorithm>
#include <bit>
#include <diorama/base/color.hpp>
#include <diorama/base/text.hpp>
#include <optional>
#include <set>

#include "formats/helper/program/glb_writer.hpp"

namespace diorama::formats::helper {
namespace {

std::string json_text(const aiString& text) {
  std::string escaped = "\"";
  for (const char c : printable(text.C_Str())) escaped += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return escaped + '"';
}

std::string percent_encoded(std::string_view path) {
  std::string uri;
  for (const unsigned char c : path) uri += std::format("%{:02X}", c);
  return uri;
}

/// These formats hold colours as they are shown, and glTF holds linear light.
Vec4 linear(const aiColor4D& color) {
  const auto byte = [](float part) {
    return static_cast<std::uint8_t>(std::lrint(std::clamp(finite(part), 0.0F, 1.0F) * 255));
  };
  return to_linear({byte(color.r), byte(color.g), byte(color.b), byte(color.a)});
}

Mat4 to_matrix(const aiMatrix4x4& rows) { return glm::transpose(std::bit_cast<Mat4>(rows)); }

/// An embedded texture as a file: as it came or, if it is bare pixels, as a TGA.
std::string file_of(const aiTexture& texture) {
  const auto* bytes = reinterpret_cast<const char*>(texture.pcData);
  if (texture.mHeight == 0) return {bytes, texture.mWidth};
  const std::array<std::uint16_t, 9> header{
      0,     2, 0, 0, 0, 0, static_cast<std::uint16_t>(texture.mWidth), static_cast<std::uint16_t>(texture.mHeight),
      0x2820};
  return std::string(raw_bytes(header)).append(bytes, std::size_t{4} * texture.mWidth * texture.mHeight);
}

class Converter {
 public:
  explicit Converter(const aiScene& scene) : scene_(scene) {}

  std::string convert() {
    for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials)) add_material(*material);
    for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) add_mesh(*mesh);
    // Each node is followed by one child for each of its meshes, since in glTF a node has one mesh and one skin.
    std::vector<const aiNode*> nodes{scene_.mRootNode};
    for (std::size_t i = 0, number = 0; i < nodes.size(); number += 1 + nodes[i++]->mNumMeshes) {
      numbers_[nodes[i]] = number;
      by_name_.emplace(nodes[i]->mName.C_Str(), nodes[i]);
      nodes.insert(nodes.end(), nodes[i]->mChildren, nodes[i]->mChildren + nodes[i]->mNumChildren);
    }
    for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) add_animation(*animation);
    for (const aiNode* node : nodes) add_node(*node);
    return glb_.finish();
  }

 private:
  /// Adds the member `key`, if the material has such a texture.
  bool add_texture(JsonList& members, const char* key, const aiMaterial& material, aiTextureType type) {
    aiString path;
    unsigned uv_set = 0;
    std::array<aiTextureMapMode, 3> wraps{};
    if (material.GetTexture(type, 0, &path, nullptr, &uv_set, nullptr, nullptr, wraps.data()) != AI_SUCCESS ||
        path.length == 0)
      return false;
    const auto [image, is_new] = images_.try_emplace(path.C_Str(), glb_["images"].size());
    if (const aiTexture* embedded = is_new ? scene_.GetEmbeddedTexture(path.C_Str()) : nullptr) {
      glb_["images"].add(R"({{"bufferView":{}}})", glb_.add_view(file_of(*embedded)));
    } else if (is_new) {
      glb_["images"].add(R"({{"uri":"{}"}})", percent_encoded(path.C_Str()));
    }
    const auto code = [](aiTextureMapMode wrap) {
      return wrap == aiTextureMapMode_Wrap ? 10497 : wrap == aiTextureMapMode_Mirror ? 33648 : 33071;
    };
    const std::size_t sampler = glb_["samplers"].add(R"({{"wrapS":{},"wrapT":{}}})", code(wraps[0]), code(wraps[1]));
    const std::size_t texture = glb_["textures"].add(R"({{"source":{},"sampler":{}}})", image->second, sampler);
    members.add(R"("{}":{{"index":{},"texCoord":{}}})", key, texture,
                uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? uv_set : 0);
    return true;
  }

  void add_material(const aiMaterial& material) {
    aiColor4D diffuse(1);
    aiColor4D emissive(0);
    float opacity = 1;
    const std::string name = material.GetName().C_Str();
    const bool colored =
        name != AI_DEFAULT_MATERIAL_NAME && material.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse) == AI_SUCCESS;
    material.Get(AI_MATKEY_COLOR_EMISSIVE, emissive);
    material.Get(AI_MATKEY_OPACITY, opacity);
    if (!(opacity > 0)) opacity = 1;  // Exporters disagree on which end is opaque.

    JsonList base;
    JsonList members;
    // In these formats a texture stands in for the colour.
    const bool textured = add_texture(base, "baseColorTexture", material, aiTextureType_DIFFUSE) ||
                          add_texture(base, "baseColorTexture", material, aiTextureType_BASE_COLOR);
    const Vec4 color = textured ? Vec4{1} : linear(diffuse);
    if ((colored && !textured) || opacity < 1)
      base.add(R"("baseColorFactor":{})", json_numbers({color.r, color.g, color.b, opacity}));
    const Vec4 glow =
        add_texture(members, "emissiveTexture", material, aiTextureType_EMISSIVE) ? Vec4{1} : linear(emissive);
    members.add(R"("emissiveFactor":{},"pbrMetallicRoughness":{})", json_numbers({glow.r, glow.g, glow.b}),
                base.object());
    members.add(R"("alphaMode":"{}")", opacity < 1                                           ? "BLEND"
                                       : material.GetTextureCount(aiTextureType_OPACITY) > 0 ? "MASK"
                                                                                             : "OPAQUE");
    // These formats have no reliable culling flag: assimp reports one-sided wherever a file says nothing.
    members.add(R"("doubleSided":true)");
    // A glTF material with no colour is white, while a primitive with no material takes the viewer's default colour.
    const bool is_default = base.size() == 0 && Vec3(glow) == Vec3{0};
    material_indices_.push_back(is_default ? std::nullopt
                                           : std::optional(glb_["materials"].add("{}", members.object())));
  }

  /// An accessor of `convert(item)` for each item.
  template <class Item, class Convert>
  std::size_t add_converted(const Item* items, std::size_t count, const Convert& convert) {
    std::vector<std::invoke_result_t<Convert, const Item&>> values(count);
    std::transform(items, items + count, values.begin(), convert);
    return glb_.add_accessor(values);
  }

  /// The joint after the bones is the mesh's own node, which holds the vertices that no bone moves.
  void add_weights(JsonList& attributes, const aiMesh& mesh) {
    std::vector<Vec4> joints(mesh.mNumVertices, Vec4(static_cast<float>(mesh.mNumBones)));
    std::vector<Vec4> weights(mesh.mNumVertices, Vec4(1, 0, 0, 0));
    std::vector<int> used(mesh.mNumVertices);
    for (unsigned bone = 0; bone < mesh.mNumBones; ++bone) {
      for (const auto& [vertex, weight] : std::span(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights)) {
        if (used.at(vertex) == 4 || !(weight > 0)) continue;
        joints[vertex][used[vertex]] = static_cast<float>(bone);
        weights[vertex][used[vertex]++] = weight;
      }
    }
    attributes.add(R"("JOINTS_0":{},"WEIGHTS_0":{})", glb_.add_accessor(joints), glb_.add_accessor(weights));
  }

  std::string morph_targets(const aiMesh& mesh) {
    JsonList targets;
    for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
      JsonList members;
      const auto add_offsets = [&](const char* name, const aiVector3D* moved, const aiVector3D* rest) {
        if (!moved || !rest || shape->mNumVertices != mesh.mNumVertices) return;
        members.add(R"("{}":{})", name,
                    add_converted(moved, mesh.mNumVertices, [&](const aiVector3D& v) { return v - rest[&v - moved]; }));
      };
      add_offsets("POSITION", shape->mVertices, mesh.mVertices);
      add_offsets("NORMAL", shape->mNormals, mesh.mNormals);
      targets.add("{}", members.object());
    }
    return targets.array();
  }

  void add_mesh(const aiMesh& mesh) {
    const std::size_t count = mesh.mNumVertices;
    JsonList attributes;
    attributes.add(R"("POSITION":{})", glb_.add_accessor(std::span(mesh.mVertices, count)));
    if (mesh.HasNormals()) attributes.add(R"("NORMAL":{})", glb_.add_accessor(std::span(mesh.mNormals, count)));
    if (mesh.HasVertexColors(0)) attributes.add(R"("COLOR_0":{})", add_converted(mesh.mColors[0], count, linear));
    for (unsigned set = 0; mesh.HasTextureCoords(set); ++set) {
      attributes.add(
          R"("TEXCOORD_{}":{})", set,
          add_converted(mesh.mTextureCoords[set], count, [](const aiVector3D& uv) { return Vec2(uv.x, 1 - uv.y); }));
    }
    if (mesh.HasBones()) add_weights(attributes, mesh);

    const unsigned corners = mesh.HasFaces() ? mesh.mFaces[0].mNumIndices : 1;
    std::vector<std::uint32_t> indices;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices == corners) indices.insert(indices.end(), face.mIndices, face.mIndices + corners);
    }
    JsonList primitive;
    primitive.add(R"("attributes":{},"mode":{},"targets":{})", attributes.object(), corners == 3 ? 4 : corners - 1,
                  morph_targets(mesh));
    if (mesh.HasFaces()) primitive.add(R"("indices":{})", glb_.add_accessor(indices));
    if (mesh.mMaterialIndex < material_indices_.size() && material_indices_[mesh.mMaterialIndex])
      primitive.add(R"("material":{})", *material_indices_[mesh.mMaterialIndex]);
    glb_["meshes"].add(R"({{"primitives":[{}]}})", primitive.object());
  }

  const aiNode* find_node(const std::string& name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }

  std::size_t add_skin(const aiMesh& mesh, std::size_t own_node) {
    JsonList joints;
    std::vector<Mat4> binds;
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
      // assimp gives a matrix of zeros where a Collada skin leaves out its bind shape.
      const aiNode* node = bone->mOffsetMatrix.d4 != 0 ? find_node(bone->mName.C_Str()) : nullptr;
      joints.add("{}", node ? numbers_[node] : own_node);
      binds.push_back(node ? to_matrix(bone->mOffsetMatrix) : Mat4{1});
    }
    joints.add("{}", own_node);
    binds.emplace_back(1);
    return glb_["skins"].add(R"({{"joints":{},"inverseBindMatrices":{}}})", joints.array(), glb_.add_accessor(binds));
  }

  std::string transform_of(const aiNode& node) const {
    if (!animated_.contains(&node)) {
      const Mat4 matrix = to_matrix(node.mTransformation);
      JsonList numbers;
      for (int i = 0; i < 16; ++i) numbers.add("{}", finite(matrix[i / 4][i % 4]));
      return R"("matrix":)" + numbers.array();
    }
    aiVector3D scale;
    aiQuaternion turn;
    aiVector3D place;
    node.mTransformation.Decompose(scale, turn, place);
    return std::format(R"("translation":{},"rotation":{},"scale":{})", json_numbers({place.x, place.y, place.z}),
                       json_numbers({turn.x, turn.y, turn.z, turn.w}), json_numbers({scale.x, scale.y, scale.z}));
  }

  void add_node(const aiNode& node) {
    const std::size_t number = numbers_[&node];
    JsonList children;
    for (unsigned i = 1; i <= node.mNumMeshes; ++i) children.add("{}", number + i);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) children.add("{}", numbers_[child]);
    glb_["nodes"].add(R"({{"name":{},"children":{},{}}})", json_text(node.mName), children.array(), transform_of(node));
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      JsonList members;
      members.add(R"("name":{},"mesh":{})", json_text(node.mName), index);
      if (scene_.mMeshes[index]->HasBones()) members.add(R"("skin":{})", add_skin(*scene_.mMeshes[index], number));
      glb_["nodes"].add("{}", members.object());
    }
  }

  /// One row of weights for each key.
  static std::vector<float> morph_weights(const aiMeshMorphAnim& channel, std::size_t targets) {
    std::vector<float> weights(channel.mNumKeys * targets);
    for (unsigned k = 0; k < channel.mNumKeys; ++k) {
      const aiMeshMorphKey& key = channel.mKeys[k];
      for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
        if (key.mValues[i] < targets) weights[k * targets + key.mValues[i]] = static_cast<float>(key.mWeights[i]);
      }
    }
    return weights;
  }

  void add_animation(const aiAnimation& animation) {
    const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25;
    JsonList samplers;
    JsonList channels;
    const auto add_track = [&](std::size_t node, const char* path, const auto* keys, unsigned count,
                               std::size_t values) {
      if (count == 0) return;
      const std::size_t times =
          add_converted(keys, count, [&](const auto& key) { return static_cast<float>(key.mTime / rate); });
      channels.add(R"({{"sampler":{},"target":{{"node":{},"path":"{}"}}}})",
                   samplers.add(R"({{"input":{},"output":{}}})", times, values), node, path);
    };

    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
      const aiNode* node = find_node(channel->mNodeName.C_Str());
      if (!node) continue;
      animated_.insert(node);
      const auto add_keys = [&](const char* path, const auto* keys, unsigned count, const auto& value_of) {
        add_track(numbers_[node], path, keys, count, add_converted(keys, count, value_of));
      };
      const auto vector = [](const aiVectorKey& key) { return key.mValue; };
      add_keys("translation", channel->mPositionKeys, channel->mNumPositionKeys, vector);
      add_keys("scale", channel->mScalingKeys, channel->mNumScalingKeys, vector);
      add_keys("rotation", channel->mRotationKeys, channel->mNumRotationKeys,
               [](const aiQuatKey& key) { return Vec4(key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w); });
    }
    for (const aiMeshMorphAnim* channel : std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
      const std::string name = channel->mName.C_Str();  // From FBX, with a star and a number after it.
      const aiNode* node = find_node(name.substr(0, name.rfind('*')));
      for (unsigned i = 0; node && i < node->mNumMeshes; ++i) {
        const auto weights = morph_weights(*channel, scene_.mMeshes[node->mMeshes[i]]->mNumAnimMeshes);
        if (!weights.empty())
          add_track(numbers_[node] + 1 + i, "weights", channel->mKeys, channel->mNumKeys, glb_.add_accessor(weights));
      }
    }
    glb_["animations"].add(R"({{"name":{},"samplers":{},"channels":{}}})", json_text(animation.mName), samplers.array(),
                           channels.array());
  }

  const aiScene& scene_;
  GlbWriter glb_;
  std::vector<std::optional<std::size_t>> material_indices_;  ///< In the GLB, for each of assimp's materials.
  std::map<std::string, std::size_t> images_;
  std::map<const aiNode*, std::size_t> numbers_;
  std::map<std::string, const aiNode*> by_name_;
  std::set<const aiNode*> animated_;
};

}  // namespace

std::string to_glb(const aiScene& scene) { return Converter(scene).convert(); }

}  // namespace diorama::formats::helper
