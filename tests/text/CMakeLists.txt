set(sources
  characters_test.cpp effects_test.cpp looks_test.cpp playing_test.cpp reading_test.cpp textured_test.cpp
  tweens_test.cpp)
diorama_tests(text SOURCES ${sources} LIBRARIES test_support diorama_effects)
add_dependencies(text_tests diorama_command)
target_compile_definitions(text_tests PRIVATE COMMAND="$<TARGET_FILE:diorama_command>")
