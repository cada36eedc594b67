#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "formats/helper/program/coordinate_system.hpp"
#include "formats/helper/program/fbx_pivots.hpp"
#include "formats/helper/program/file_client.hpp"
#include "formats/helper/program/jobs.hpp"
#include "formats/helper/program/to_glb.hpp"
#include "formats/helper/protocol.hpp"

namespace diorama::formats::helper {
namespace {

/// The first extension of the importer that read the last file, which assimp may have chosen by content.
std::string_view get_imported_format(const Assimp::Importer& importer) {
  const aiImporterDesc* description = importer.GetImporterInfo(importer.GetPropertyInteger("importerIndex"));
  const std::string_view extensions = description ? description->mFileExtensions : "";
  return extensions.substr(0, extensions.find(' '));
}

}  // namespace

std::string import_scene(std::string_view request, const std::filesystem::path& name, const std::string& extension) {
  Assimp::Importer importer;
  const bool claims_format = importer.IsExtensionSupported(extension) && !extension.empty();
  const std::string path = std::filesystem::path(name).replace_extension(extension);
  importer.SetIOHandler(new FileClient(path, request));
  const aiScene* const scene =
      importer.ReadFile(path, aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_JoinIdenticalVertices |
                                  aiProcess_LimitBoneWeights | aiProcess_GenUVCoords | aiProcess_TransformUVCoords);
  if (!scene || !scene->mRootNode) {
    throw std::runtime_error(claims_format ? std::string("assimp cannot read it: ") + importer.GetErrorString()
                                           : "it is not a 3D file of any known format");
  }
  report_image_references(*scene, request);
  const std::string_view format = get_imported_format(importer);
  const std::unique_ptr<aiScene> owned_scene(importer.GetOrphanedScene());
  if (format == "fbx") merge_animated_pivot_chains(*owned_scene);
  const CoordinateSystem coordinates = restore_file_axes(*owned_scene, format);
  std::string reply;
  put_frame(reply, coordinates.up_axis);
  put_frame(reply, coordinates.unit);
  put_frame(reply, to_glb(*owned_scene));
  return reply;
}

}  // namespace diorama::formats::helper
