pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)

diorama_executable(assimp_parse assimp_parse.cpp)
target_link_libraries(assimp_parse PRIVATE PkgConfig::assimp)

diorama_bench(loading SOURCES main.cpp)
target_compile_definitions(bench_loading PRIVATE ASSIMP_PARSE="$<TARGET_FILE:assimp_parse>")
add_dependencies(bench_loading assimp_parse)
