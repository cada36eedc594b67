find_package(PkgConfig REQUIRED)
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)
pkg_check_modules(osmesa REQUIRED IMPORTED_TARGET osmesa)

# What several suites share.
add_library(bench_support STATIC frames/llvmpipe.cpp frames/scenes.cpp frames/timing.cpp loading/inputs.cpp)
diorama_compile_options(bench_support)
target_link_libraries(bench_support PUBLIC diorama::terminal diorama::formats PRIVATE PkgConfig::minizip PkgConfig::osmesa)

# One suite, bench_NAME, from SOURCES and linked to LIBRARIES. It loads only the shared libraries that it calls.
function(diorama_bench name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  diorama_executable(bench_${name} ${arg_SOURCES})
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(bench_${name} PRIVATE ${arg_LIBRARIES} bench_support)
  target_link_options(bench_${name} PRIVATE LINKER:--as-needed)
  set_target_properties(bench_${name} PROPERTIES UNITY_BUILD ${DIORAMA_UNITY})
endfunction()

diorama_bench(frames SOURCES frames/main.cpp)
diorama_bench(effects SOURCES effects/main.cpp LIBRARIES diorama_effects)
add_subdirectory(loading)
add_subdirectory(terminal)
add_subdirectory(plot)
add_subdirectory(inspect)
add_subdirectory(detail)
add_subdirectory(survey)
add_subdirectory(widgets)
add_subdirectory(soak)
