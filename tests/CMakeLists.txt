find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# One test program, NAME_tests, from SOURCES and linked to LIBRARIES.
function(diorama_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  diorama_executable(${name}_tests ${arg_SOURCES})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} GTest::gmock_main rapidcheck fmt::fmt)
  # Test bodies are quick to run and slow to optimise.
  target_compile_options(${name}_tests PRIVATE -O0)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

find_package(fmt REQUIRED)
add_subdirectory(support)
add_subdirectory(core)
add_subdirectory(terminal)
add_subdirectory(formats)
add_subdirectory(command)
if(DIORAMA_EXAMPLES)
  add_subdirectory(examples)
endif()
