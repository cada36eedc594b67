find_package(simdjson REQUIRED)

diorama_tests(formats
  SOURCES
    support.cpp inputs_test.cpp measures_test.cpp obj_test.cpp ply_test.cpp polygons_test.cpp soup_test.cpp
    write_test.cpp 3mf_test.cpp assimp_test.cpp fuzz_test.cpp gltf_test.cpp off_test.cpp points_test.cpp
    las_flags_and_crs_test.cpp ptx_test.cpp table_columns_test.cpp unsupported_test.cpp
    3mf_lattice_test.cpp archive_writers.cpp containers_test.cpp references_test.cpp
    drc_test.cpp gltf_sharing_test.cpp gltf_visibility_test.cpp imported_transforms_test.cpp instancing_test.cpp
    nesting_test.cpp
    ${PROJECT_SOURCE_DIR}/src/app/info.cpp
  LIBRARIES diorama::formats fuzz_targets simdjson::simdjson)
target_compile_definitions(formats_tests PRIVATE FORMATS_TEST_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
set_target_properties(formats_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
