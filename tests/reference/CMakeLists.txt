diorama_tests(reference SOURCES reference_test.cpp scenes.cpp LIBRARIES test_support diorama::formats)
target_compile_definitions(reference_tests PRIVATE
  SOURCE_DIRECTORY="${CMAKE_CURRENT_SOURCE_DIR}" BINARY_DIRECTORY="${CMAKE_CURRENT_BINARY_DIR}")
