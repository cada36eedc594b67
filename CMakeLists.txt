cmake_minimum_required(VERSION 3.25)
project(diorama VERSION 0.1.0 DESCRIPTION "A 3D engine for the terminal" LANGUAGES CXX)

option(DIORAMA_COMMAND "Build the diorama command" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_FORMATS "Build diorama::formats, the file readers and writers" ${PROJECT_IS_TOP_LEVEL})
option(DIORAMA_TESTS "Build the tests" OFF)
option(DIORAMA_EXAMPLES "Build the examples" OFF)
option(DIORAMA_BENCH "Build the benchmarks" OFF)

include(GNUInstallDirs)
include(cmake/targets.cmake)

add_subdirectory(src)
if(DIORAMA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
