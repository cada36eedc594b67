#include "formats/helper/program/fbx_pivots.hpp"

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace diorama::formats::helper {
namespace {

/// Moves the transforms of the pivot nodes above `node` into it, and returns the inverse of its post-rotation.
aiQuaternion merge_pivot_chain(aiNode& node) {
  const std::string prefix = std::string(node.mName.C_Str()) + "_$AssimpFbx$_";
  aiQuaternion inverse_post_rotation;
  for (aiNode* pivot = node.mParent; pivot; pivot = pivot->mParent) {
    const std::string_view name = pivot->mName.C_Str();
    if (!name.starts_with(prefix)) break;
    if (name.substr(prefix.size()) == "PostRotation")
      inverse_post_rotation = aiQuaternion(aiMatrix3x3(pivot->mTransformation));
    node.mTransformation = std::exchange(pivot->mTransformation, {}) * node.mTransformation;
  }
  return inverse_post_rotation;
}

}  // namespace

void merge_animated_pivot_chains(aiScene& scene) {
  std::map<std::string_view, std::vector<aiNodeAnim*>> channels_by_node;
  for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
    for (aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels))
      channels_by_node[channel->mNodeName.C_Str()].push_back(channel);
  }
  std::vector<aiNode*> nodes{scene.mRootNode};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    aiNode& node = *nodes[i];
    nodes.insert(nodes.end(), node.mChildren, node.mChildren + node.mNumChildren);
    const auto channels = channels_by_node.extract(node.mName.C_Str());
    if (!channels) continue;
    // FBX applies the inverse of the post-rotation, as the pivot node does. assimp's keys apply it uninverted.
    const aiQuaternion inverse = merge_pivot_chain(node);
    for (const aiNodeAnim* channel : channels.mapped()) {
      for (aiQuatKey& key : std::span(channel->mRotationKeys, channel->mNumRotationKeys))
        key.mValue = key.mValue * inverse * inverse;
    }
  }
}

}  // namespace diorama::formats::helper
