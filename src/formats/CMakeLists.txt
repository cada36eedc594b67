find_package(FastFloat REQUIRED)
find_package(simdjson REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)

diorama_library(formats
  detect.cpp load.cpp reading.cpp write_file.cpp write_mesh.cpp
  archives/containers.cpp archives/deflate.cpp archives/model_archive.cpp archives/zip_archive.cpp
  assembly/cloud.cpp assembly/coordinates.cpp assembly/draft.cpp assembly/repair.cpp
  helper/drc.cpp helper/file_server.cpp helper/helper.cpp
  pictures/cell_look.cpp pictures/font.cpp pictures/font_match.cpp pictures/gif.cpp pictures/painter.cpp
  pictures/svg.cpp
  images/png.cpp images/textures.cpp
  input/json.cpp input/number_rows.cpp input/pieces.cpp input/references.cpp input/parse_error.cpp input/scanner.cpp
  input/asset_scope.cpp input/source.cpp
  3mf/3mf.cpp 3mf/mesh.cpp 3mf/package.cpp 3mf/properties.cpp 3mf/slicer.cpp 3mf/xml.cpp
  3mf/beam_lattice.cpp 3mf/beam_mesh.cpp 3mf/extensions.cpp
  gltf/accessors.cpp gltf/buffers.cpp gltf/clips.cpp gltf/gltf.cpp gltf/lights_and_cameras.cpp gltf/materials.cpp
  gltf/memory_budget.cpp gltf/meshes.cpp gltf/nodes.cpp
  obj/materials.cpp obj/obj.cpp obj/opacity_map.cpp obj/polypaint.cpp obj/statements.cpp
  ply/header.cpp ply/ply.cpp ply/text.cpp
  table/column_names.cpp table/column_values.cpp table/columns.cpp table/fields.cpp table/header.cpp table/layout.cpp
  table/number_format.cpp table/points.cpp table/preview.cpp table/read_table.cpp table/table.cpp table/vert.cpp
  las/crs.cpp las/las.cpp las/projection.cpp ptx.cpp unsupported.cpp
  off.cpp stl.cpp)
target_link_libraries(diorama_formats
  PUBLIC diorama::core
  PRIVATE FastFloat::fast_float meshoptimizer::meshoptimizer simdjson::simdjson ${CMAKE_DL_LIBS})
# Loaded on first use, so only their headers are needed here. cmake/package.cmake lists them too.
pkg_check_modules(loaded_libraries REQUIRED cgif fontconfig spng)
target_include_directories(diorama_formats SYSTEM PRIVATE ${loaded_libraries_INCLUDE_DIRS})
diorama_link_archive(diorama_formats stb stb/stb_truetype.h)
diorama_link_archive(diorama_formats deflate libdeflate.h)
# Only libarchive's zip reader is linked. It needs the five libraries that follow it.
diorama_link_archive(diorama_formats archive archive.h)
diorama_link_archive(diorama_formats bz2 bzlib.h)
diorama_link_archive(diorama_formats lzma lzma.h)
find_library(nettle_LIBRARY nettle REQUIRED) # Shared, because its licence is the LGPL.
target_link_libraries(diorama_formats PRIVATE ${nettle_LIBRARY})
diorama_link_archive(diorama_formats zstd zstd.h)
diorama_link_archive(diorama_formats z zlib.h)
diorama_link_archive(diorama_formats pugixml pugixml.hpp)
diorama_link_archive(diorama_formats turbojpeg turbojpeg.h)
diorama_link_archive(diorama_formats webp webp/decode.h)

# The helper program. It is built beside the command and installed under libexec, and both places are tried.
diorama_executable(diorama-import
  helper/program/coordinate_system.cpp helper/program/fbx_pivots.cpp helper/program/file_client.cpp
  helper/program/decoders.cpp helper/program/import.cpp helper/program/main.cpp helper/program/to_glb.cpp)
find_library(draco_LIBRARY draco REQUIRED)
target_include_directories(diorama-import PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(diorama-import PRIVATE diorama::core PkgConfig::assimp ${draco_LIBRARY})
diorama_link_archive(diorama-import stb stb/stb_image.h)
# Its time goes in the libraries, so optimising it further would only slow the build.
target_compile_options(diorama-import PRIVATE -O1)
set_target_properties(diorama-import PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  UNITY_BUILD ${DIORAMA_UNITY})
diorama_link_standalone(diorama-import)
install(TARGETS diorama-import DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/diorama)

file(RELATIVE_PATH helper_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/diorama)
target_compile_definitions(diorama_formats PRIVATE
  DIORAMA_HELPER_NAME="diorama-import" DIORAMA_HELPER_FROM_BIN="${helper_from_bin}"
  DIORAMA_HELPER_INSTALLED="${CMAKE_INSTALL_FULL_LIBEXECDIR}/diorama")
add_dependencies(diorama_formats diorama-import)
