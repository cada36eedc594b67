# The addon. `npm run build` builds it with the node preset, after `npm ci` has fetched the Node-API headers.

add_library(addon MODULE addon/addon.cpp addon/camera.cpp addon/geometry.cpp addon/lights.cpp addon/mesh_store.cpp
  addon/options.cpp addon/output.cpp addon/stage.cpp addon/texture.cpp)
diorama_compile_options(addon)
set_target_properties(addon PROPERTIES PREFIX "" OUTPUT_NAME diorama SUFFIX .node INSTALL_RPATH $ORIGIN
  CXX_VISIBILITY_PRESET hidden UNITY_BUILD ${DIORAMA_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(addon SYSTEM PRIVATE node_modules/node-addon-api node_modules/node-api-headers/include)
target_compile_definitions(addon PRIVATE NAPI_VERSION=9 NODE_ADDON_API_CPP_EXCEPTIONS_ALL)
target_link_libraries(addon PRIVATE diorama::terminal)
# Node unloads an addon when the last worker that used it ends, but the engine's threads live on.
target_link_options(addon PRIVATE LINKER:-z,nodelete)
diorama_link_standalone(addon)

# The package carries the engine's shared libraries, and takes only the C and C++ runtimes from the system. They are
# copied under the names that the loader asks for, since npm packs no symbolic links.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME node)
install(TARGETS addon DESTINATION .)
install(SCRIPT ../../cmake/licences.cmake)
install(CODE [[
  add_licences(${CMAKE_INSTALL_PREFIX}/licences glm/glm.hpp hwy/highway.h libdeflate.a libutf8proc.a)
  file(GET_RUNTIME_DEPENDENCIES MODULES $<TARGET_FILE:addon> RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^(ld-|lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.)")
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(COPY_FILE ${library} ${CMAKE_INSTALL_PREFIX}/${name} ONLY_IF_DIFFERENT)
    add_licences(${CMAKE_INSTALL_PREFIX}/licences ${name})
  endforeach()
]])

diorama_executable(bench_peer EXCLUDE_FROM_ALL bench/peer.cpp)
target_link_libraries(bench_peer PRIVATE diorama::core)
