pkg_check_modules(soak_screen REQUIRED IMPORTED_TARGET vterm)

diorama_bench(soak
  SOURCES main.cpp ${PROJECT_SOURCE_DIR}/tests/support/pty.cpp ${PROJECT_SOURCE_DIR}/tests/support/screen.cpp
  LIBRARIES PkgConfig::soak_screen util)
