diorama_tests(inspect
  SOURCES info_test.cpp large_test.cpp manuals_test.cpp previews_test.cpp section_test.cpp support.cpp tools_test.cpp
    file_safety_test.cpp sides_test.cpp watch_test.cpp
  LIBRARIES test_support)
add_dependencies(inspect_tests diorama_command)
target_compile_definitions(inspect_tests PRIVATE COMMAND="$<TARGET_FILE:diorama_command>" ROOT="${PROJECT_SOURCE_DIR}/")
