find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)

set(kernels cells/fit.cpp render/raster/raster.cpp render/shade/shade.cpp)
diorama_library(core ${kernels}
  base/array.cpp base/color.cpp base/deflate.cpp base/dispatch.cpp base/easing.cpp base/escapes.cpp base/glyph.cpp
  base/parallel.cpp base/text.cpp base/text_block.cpp base/texture.cpp
  cells/ascii.cpp cells/color_table.cpp cells/dither.cpp cells/encoder.cpp cells/frame.cpp cells/glyphs.cpp
  cells/palette.cpp cells/samples.cpp
  geometry/cavities.cpp geometry/containment.cpp geometry/instancing.cpp scene/pose_index.cpp
  geometry/clusters.cpp geometry/edges.cpp geometry/faces.cpp geometry/flood.cpp geometry/grouping.cpp
  geometry/height_order.cpp geometry/leaks.cpp geometry/levels.cpp geometry/locality.cpp geometry/loops.cpp
  geometry/measures.cpp geometry/mesh.cpp geometry/normals.cpp geometry/polygons.cpp geometry/polyhedra.cpp
  geometry/regions.cpp geometry/section.cpp geometry/shape_builder.cpp geometry/shapes.cpp geometry/shells.cpp
  geometry/simplify.cpp geometry/soup.cpp geometry/thinning.cpp geometry/topology.cpp geometry/weld.cpp
  geometry/surfaces/cube_cases.cpp geometry/surfaces/cut.cpp geometry/surfaces/figure.cpp
  geometry/surfaces/implicit.cpp geometry/surfaces/poles.cpp geometry/surfaces/sampling.cpp
  geometry/surfaces/sheets.cpp geometry/surfaces/tears.cpp
  motion/clip.cpp motion/moves.cpp motion/orbit.cpp motion/timeline.cpp
  render/clip.cpp render/depth_shading.cpp render/draw_list.cpp render/fragment.cpp render/level_chooser.cpp
  render/lights.cpp render/normal_plane.cpp render/options.cpp render/part.cpp render/relief.cpp render/renderer.cpp
  render/tiler.cpp render/view.cpp
  render/letters/characters.cpp render/letters/edges.cpp render/letters/letterer.cpp render/letters/looks.cpp
  scene/anchors.cpp scene/camera.cpp scene/framing.cpp scene/measures.cpp scene/parts.cpp scene/pose.cpp
  scene/scene.cpp)
# The kernels need byte shuffles and vectors of a fixed width: SSSE3, AVX2 and AVX-512 on x86-64, NEON on Arm.
set(kernel_options -ffp-contract=off) # Fusing only where the code says so keeps every path's rounding the same.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND kernel_options -mssse3)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU") # Else it copies structs of vectors through memory, eight bytes at a time.
  list(APPEND kernel_options --param=sra-max-scalarization-size-Ospeed=1024)
endif()
set_source_files_properties(${kernels} PROPERTIES
  COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)"
  COMPILE_OPTIONS "${kernel_options}" SKIP_PRECOMPILE_HEADERS ON)
target_link_libraries(diorama_core PUBLIC glm::glm PRIVATE meshoptimizer::meshoptimizer TBB::tbb)
# Only Highway's assertions call into libhwy, whose initializer takes 5 ms. They are enabled with the sanitizers.
target_compile_definitions(diorama_core PRIVATE HWY_IS_DEBUG_BUILD=$<CONFIG:Sanitize>)
target_link_libraries(diorama_core PRIVATE
  $<BUILD_INTERFACE:$<IF:$<CONFIG:Sanitize>,hwy::hwy,$<COMPILE_ONLY:hwy::hwy>>>)
diorama_link_archive(diorama_core utf8proc utf8proc.h)
diorama_link_archive(diorama_core deflate libdeflate.h)

diorama_library(terminal
  terminal/ansi.cpp terminal/bargain.cpp terminal/capabilities.cpp terminal/cell_writer.cpp terminal/device.cpp
  terminal/input.cpp terminal/link.cpp terminal/pen.cpp terminal/probe.cpp terminal/replies.cpp terminal/stream.cpp
  terminal/takeover.cpp terminal/tokens.cpp terminal/tty.cpp
  terminal/graphics/flatten.cpp terminal/graphics/kitty.cpp terminal/graphics/pixel_writer.cpp
  terminal/graphics/sixel.cpp
  runtime/clock.cpp runtime/fit.cpp runtime/loop.cpp runtime/mouse_orbit.cpp runtime/redraws.cpp runtime/run.cpp
  runtime/sink.cpp)
target_link_libraries(diorama_terminal PUBLIC diorama::core)

if(DIORAMA_FORMATS OR DIORAMA_COMMAND)
  add_subdirectory(formats)
endif()
if(DIORAMA_COMMAND)
  add_subdirectory(app)
endif()
