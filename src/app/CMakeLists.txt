find_package(CLI11 REQUIRED)

# A library, so that the tests and the benchmark can play the effects too.
add_library(diorama_effects STATIC
  effects/camera.cpp effects/die.cpp effects/globe.cpp effects/light.cpp effects/logo.cpp effects/show.cpp
  effects/surfaces.cpp effects/texture.cpp effects/ticker.cpp effects/wireframe.cpp)
diorama_compile_options(diorama_effects)
diorama_precompile_headers(diorama_effects)
target_include_directories(diorama_effects INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(diorama_effects PUBLIC diorama::core)
target_compile_options(diorama_effects PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(diorama_effects PROPERTIES UNITY_BUILD ${DIORAMA_UNITY} UNITY_BUILD_BATCH_SIZE 0)

# Likewise, and because formulas need the optimiser.
add_library(diorama_plot STATIC
  plot/axes.cpp plot/color_map.cpp plot/domains.cpp plot/evaluate.cpp plot/excerpt.cpp
  plot/formula.cpp plot/formulas.cpp plot/names.cpp plot/parser.cpp plot/ranges.cpp plot/rows.cpp plot/search.cpp
  plot/surface_grid.cpp plot/tables.cpp plot/ticks.cpp plot/tokenizer.cpp plot/walls.cpp)
diorama_compile_options(diorama_plot)
diorama_precompile_headers(diorama_plot)
target_link_libraries(diorama_plot PUBLIC diorama::formats)
set_target_properties(diorama_plot PROPERTIES UNITY_BUILD ${DIORAMA_UNITY} UNITY_BUILD_BATCH_SIZE 0)

diorama_executable(diorama_command
  arguments.cpp colors.cpp commands.cpp demo.cpp destination.cpp detail.cpp doctor.cpp effect.cpp film.cpp
  image_files.cpp info.cpp keys.cpp main.cpp models.cpp option_table.cpp output.cpp overlay.cpp progress.cpp sketch.cpp
  output_guard.cpp stage.cpp standard_streams.cpp stats.cpp values.cpp viewer.cpp
  inspect/aids.cpp inspect/inspection.cpp inspect/options.cpp inspect/part_list.cpp inspect/part_panel.cpp
  inspect/pointing.cpp inspect/ruler.cpp inspect/tools.cpp inspect/view_command.cpp inspect/watch.cpp
  manuals/completions.cpp manuals/help.cpp manuals/man_page.cpp manuals/manuals.cpp
  plot/chart.cpp plot/color_bar.cpp plot/labels.cpp plot/options.cpp plot/plot.cpp)
target_link_libraries(diorama_command
  PRIVATE diorama_effects diorama_plot diorama::terminal diorama::formats CLI11::CLI11)
diorama_precompile_headers(diorama_command)
target_compile_definitions(diorama_command PRIVATE DIORAMA_VERSION="${PROJECT_VERSION}")
set_target_properties(diorama_command PROPERTIES OUTPUT_NAME diorama RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  UNITY_BUILD ${DIORAMA_UNITY} UNITY_BUILD_BATCH_SIZE 0)
# Nothing here is hot, and the first build should be short; CLI11 above all is slow to optimise.
target_compile_options(diorama_command PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
diorama_link_standalone(diorama_command)
install(TARGETS diorama_command)
