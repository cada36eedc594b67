# Settings for every target that this project compiles.
function(diorama_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wpedantic -fno-math-errno)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
endfunction()

# Precompiles the third-party headers of cmake/precompiled.hpp, unless a unity build already parses them rarely.
function(diorama_precompile_headers target)
  if(NOT DIORAMA_UNITY)
    # An absolute path in the precompiled header would keep checkouts from sharing the compiler cache.
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake)
    target_precompile_headers(${target} PRIVATE <precompiled.hpp>)
  endif()
endfunction()

# A static library diorama_NAME, known to users as diorama::NAME.
function(diorama_library name)
  add_library(diorama_${name} STATIC ${ARGN})
  add_library(diorama::${name} ALIAS diorama_${name})
  diorama_compile_options(diorama_${name})
  diorama_precompile_headers(diorama_${name})
  set_target_properties(diorama_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD ${DIORAMA_UNITY} UNITY_BUILD_BATCH_SIZE 24)
  # A project that names no build type would get kernels a hundred times too slow.
  target_compile_options(diorama_${name} PRIVATE -fno-semantic-interposition $<$<CONFIG:>:-O2>)
  target_include_directories(diorama_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

function(diorama_executable target)
  add_executable(${target} ${ARGN})
  diorama_compile_options(${target})
endfunction()

# Settings for a program or module that is shipped. It contains the C++ runtime, because the target system's may be
# older; the shared libraries that it loads use the system's, which `--exclude-libs` keeps separate. libgcc_s stays
# shared, because exceptions require one unwinder in a process.
function(diorama_link_standalone target)
  target_link_options(${target} PRIVATE LINKER:--as-needed
    "$<$<CONFIG:Release>:-static-libstdc++;LINKER:--exclude-libs,ALL,--gc-sections,-z,pack-relative-relocs>")
  # std::format converts bfloat16 with a function that older versions of libgcc_s lack. libgcc.a has no unwinder.
  target_link_libraries(${target} PRIVATE $<$<CONFIG:Release>:gcc>)
endfunction()

# Each shared library adds to every start of a program, so an archive is taken where there is one.
function(diorama_link_archive target name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY NAMES lib${name}.a ${name} REQUIRED)
  target_include_directories(${target} SYSTEM PRIVATE ${${name}_INCLUDE_DIR})
  target_link_libraries(${target} PRIVATE ${${name}_LIBRARY})
  set_property(GLOBAL APPEND PROPERTY DIORAMA_LINKED_LIBRARIES ${${name}_LIBRARY})
endfunction()
