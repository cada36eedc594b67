find_package(simdjson REQUIRED)

diorama_tests(command
  SOURCES clips_test.cpp regressions_test.cpp standard_streams_test.cpp still_test.cpp viewer_test.cpp
  LIBRARIES test_support simdjson::simdjson)
add_dependencies(command_tests diorama_command)
target_compile_definitions(command_tests PRIVATE
  COMMAND="$<TARGET_FILE:diorama_command>" INPUTS="${PROJECT_SOURCE_DIR}/tests/formats/inputs/"
  REGRESSIONS="${CMAKE_CURRENT_SOURCE_DIR}/regressions/")
