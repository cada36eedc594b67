# Rejects a compiler that is too old, before its errors can hide the cause.

set(min_GNU_version 16)
set(min_Clang_version 22)
set(min_version ${min_${CMAKE_CXX_COMPILER_ID}_version})
if(min_version AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS min_version)
  message(FATAL_ERROR
    "Diorama requires GCC ${min_GNU_version} or later (or Clang ${min_Clang_version} with that GCC's libstdc++), but "
    "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler, and delete "
    "${CMAKE_BINARY_DIR}.")
endif()
