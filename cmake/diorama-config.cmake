# Defines diorama::core and diorama::terminal, and each of diorama::formats, diorama::ftxui and diorama::curses that
# was installed and whose dependencies are found. COMPONENTS names the ones that must be there.

include(CMakeFindDependencyMacro)
foreach(_diorama_package IN ITEMS glm meshoptimizer PkgConfig TBB)
  find_dependency(${_diorama_package})
endforeach()

macro(_diorama_component name)
  if(${ARGN} AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/diorama-${name}.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/diorama-${name}.cmake)
  endif()
endmacro()

_diorama_component(core TRUE)
_diorama_component(terminal TRUE)

find_package(FastFloat QUIET)
find_package(simdjson QUIET)
_diorama_component(formats FastFloat_FOUND AND simdjson_FOUND)

find_package(ftxui 6 QUIET)
_diorama_component(ftxui ftxui_FOUND)

pkg_check_modules(ncursesw QUIET IMPORTED_TARGET ncursesw)
_diorama_component(curses ncursesw_FOUND)

foreach(_diorama_name IN LISTS diorama_FIND_COMPONENTS)
  if(diorama_FIND_REQUIRED_${_diorama_name} AND NOT TARGET diorama::${_diorama_name})
    set(diorama_FOUND FALSE)
    set(diorama_NOT_FOUND_MESSAGE "diorama::${_diorama_name} was not installed, or its dependencies are missing")
  endif()
endforeach()
