diorama_tests(plot SOURCES command_test.cpp formula_test.cpp surfaces_test.cpp tables_test.cpp
  LIBRARIES diorama_plot test_support)
add_dependencies(plot_tests diorama_command)
target_compile_definitions(plot_tests PRIVATE COMMAND="$<TARGET_FILE:diorama_command>")
