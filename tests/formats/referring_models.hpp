#pragma once

#include "support.hpp"

// One triangle of area 0.5 in each format, with a reference to another file.

namespace diorama::test {

inline std::string make_obj_with_library(std::string_view library) {
  return std::format("mtllib {}\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n", library);
}

inline std::string make_ply_with_texture(std::string_view texture) {
  return std::format(
      "ply\nformat ascii 1.0\ncomment TextureFile {}\nelement vertex 3\nproperty float x\nproperty float y\n"
      "property float z\nproperty float u\nproperty float v\nelement face 1\nproperty list uchar int vertex_indices\n"
      "end_header\n0 0 0 0 0\n1 0 0 1 0\n0 1 0 0 1\n3 0 1 2\n",
      texture);
}

inline std::string make_triangle_buffer() { return bytes_of(Vec3(0, 0, 0), Vec3(1, 0, 0), Vec3(0, 1, 0)); }

/// `extra_members` each end in a comma.
inline std::string make_gltf_with_buffer(std::string_view uri, std::string_view extra_members = "") {
  return std::format(R"({{"asset":{{"version":"2.0"}},{}"buffers":[{{"uri":"{}","byteLength":36}}],)", extra_members,
                     uri) +
         R"("bufferViews":[{"buffer":0,"byteLength":36}],
         "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
         "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"nodes":[{"mesh":0}],"scenes":[{"nodes":[0]}]})";
}

/// A document with the geometry `#shape` and the material `#paint`, whose texture is the image `a` among `images`.
inline std::string make_collada_document(std::string_view images, std::string_view scene_elements) {
  return std::format(R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<library_images>{}</library_images>
<library_effects><effect id="fx"><profile_COMMON><technique sid="t"><lambert>
  <diffuse><texture texture="a" texcoord="uv"/></diffuse></lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="paint"><instance_effect url="#fx"/></material></library_materials>
<library_geometries><geometry id="shape"><mesh>
  <source id="p"><float_array id="pa" count="9">0 0 0 1 0 0 0 1 0</float_array><technique_common>
    <accessor source="#pa" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor></technique_common></source>
  <source id="t"><technique_common><accessor source="#pa" count="3" stride="3"><param name="S"/><param name="T"/></accessor></technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <triangles count="1" material="m"><input semantic="VERTEX" source="#v" offset="0"/><input semantic="TEXCOORD" source="#t" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
{}</COLLADA>)",
                     images, scene_elements);
}

inline std::string make_collada_with_images(std::string_view diffuse, std::string_view unused = "unused.png") {
  const std::string images =
      std::format(R"(<image id="a"><init_from>{}</init_from></image><image id="b"><init_from>{}</init_from></image>)",
                  diffuse, unused);
  return make_collada_document(images, R"(
<library_visual_scenes><visual_scene id="all"><node id="body"><instance_geometry url="#shape"><bind_material><technique_common>
  <instance_material symbol="m" target="#paint"/></technique_common></bind_material></instance_geometry></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#all"/></scene>)");
}

/// A LightWave scene, whose object assimp itself opens.
inline std::string make_lws_with_object(std::string_view object) {
  return std::format("LWSC\n3\n\nFirstFrame 1\nLastFrame 2\nFramesPerSecond 30\n\nLoadObjectLayer 1 {}\n", object);
}

inline constexpr std::string_view triangle_off = "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n";

inline bool has_texture(const Model& model) { return static_cast<bool>(parts(model).at(0)->look.map.texture); }

}  // namespace diorama::test
