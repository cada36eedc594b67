# Each adapter is built if its library is found. -DCMAKE_DISABLE_FIND_PACKAGE_ftxui=ON or -DDIORAMA_CURSES=OFF leaves
# one out.

if(NOT TARGET ftxui::component)
  find_package(ftxui 6 QUIET GLOBAL)
endif()
if(TARGET ftxui::component)
  diorama_library(ftxui ftxui/view.cpp)
  target_link_libraries(diorama_ftxui PUBLIC diorama::terminal ftxui::component)
else()
  message(STATUS "FTXUI 6 was not found: skipping diorama::ftxui")
endif()

option(DIORAMA_CURSES "Build diorama::curses if ncursesw is found" ON)
find_package(PkgConfig REQUIRED)
if(DIORAMA_CURSES)
  pkg_check_modules(ncursesw QUIET IMPORTED_TARGET GLOBAL ncursesw>=6.1)
endif()
if(TARGET PkgConfig::ncursesw)
  diorama_library(curses curses/painter.cpp)
  target_link_libraries(diorama_curses PUBLIC diorama::terminal PkgConfig::ncursesw)
else()
  message(STATUS "ncursesw was not found: skipping diorama::curses")
endif()
