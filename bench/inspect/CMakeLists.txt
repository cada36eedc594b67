diorama_bench(inspect SOURCES main.cpp)
target_compile_definitions(bench_inspect PRIVATE ASSIMP_PARSE="$<TARGET_FILE:assimp_parse>")
add_dependencies(bench_inspect assimp_parse)
