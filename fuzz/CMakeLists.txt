find_package(PkgConfig REQUIRED)
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)

add_library(fuzz_targets OBJECT formula.cpp targets.cpp)
diorama_compile_options(fuzz_targets)
target_include_directories(fuzz_targets INTERFACE ${PROJECT_SOURCE_DIR} PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_targets PUBLIC diorama_plot PkgConfig::minizip)

# One libFuzzer program for each folder of the corpus. The tests only replay it.
if(DIORAMA_FUZZ)
  foreach(extension 3mf formula gltf gz las obj off ply ptx stl txt zip)
    diorama_executable(fuzz_${extension} entry.cpp)
    target_compile_definitions(fuzz_${extension} PRIVATE FUZZ_EXTENSION="${extension}")
    target_link_libraries(fuzz_${extension} PRIVATE fuzz_targets -fsanitize=fuzzer)
  endforeach()
endif()
