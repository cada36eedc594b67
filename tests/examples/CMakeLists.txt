diorama_tests(examples SOURCES curses_test.cpp examples_test.cpp ftxui_test.cpp LIBRARIES test_support)
target_compile_definitions(examples_tests PRIVATE EXAMPLES="${PROJECT_BINARY_DIR}/examples/" ROOT="${PROJECT_SOURCE_DIR}/"
  HAS_FTXUI=$<TARGET_EXISTS:diorama::ftxui> HAS_CURSES=$<TARGET_EXISTS:diorama::curses>)
