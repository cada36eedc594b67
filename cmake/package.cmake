# Packages of the command, without the library: a .deb, and a tarball that runs wherever it is unpacked.

# The tarball's libraries lie here. Unlike RUNPATH, RPATH also finds the libraries that those need.
set(CPACK_DIORAMA_LIBRARIES lib/diorama)
set(CPACK_DIORAMA_PROGRAMS ${CMAKE_INSTALL_BINDIR}/diorama ${CMAKE_INSTALL_LIBEXECDIR}/diorama/diorama-import)
set(programs diorama_command diorama-import)
foreach(program path IN ZIP_LISTS programs CPACK_DIORAMA_PROGRAMS)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(RELATIVE_PATH CPACK_DIORAMA_LIBRARIES BASE_DIRECTORY ${folder} OUTPUT_VARIABLE libraries)
  set_property(TARGET ${program} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${libraries})
  # Else CMake pads the path with empty entries until it is installed, and those mean the current folder.
  set_target_properties(${program} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
  target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
endforeach()

# A file of each library that is compiled into the programs, by which its licence is found.
get_property(CPACK_DIORAMA_BUILT_IN GLOBAL PROPERTY DIORAMA_LINKED_LIBRARIES)
list(TRANSFORM CPACK_DIORAMA_BUILT_IN REPLACE ".*/" "")
list(APPEND CPACK_DIORAMA_BUILT_IN CLI/App.hpp fast_float/fast_float.h glm/glm.hpp hwy/highway.h)

# The libraries that are loaded on first use, which no scan of the programs finds. fontconfig is always the system's.
find_library(cgif_SHARED_LIBRARY libcgif.so.0 REQUIRED)
find_library(spng_SHARED_LIBRARY libspng.so.0 REQUIRED)
set(CPACK_DIORAMA_LOADED_LIBRARIES ${cgif_SHARED_LIBRARY} ${spng_SHARED_LIBRARY})
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcgif0, libspng0")

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} diorama Unspecified /)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/finish-package.cmake)
set(CPACK_PACKAGE_FILE_NAME diorama-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Diorama project")
set(CPACK_PACKAGE_DESCRIPTION "Shows and measures 3D models, plots formulas and plays effects on text,
in any terminal and on the CPU alone.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# Loaded on first use, for text in a PNG or GIF.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libfontconfig1, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
