pkg_check_modules(terminal_peers REQUIRED IMPORTED_TARGET chafa libsixel vterm)

diorama_bench(terminal
  SOURCES chafa.cpp link.cpp main.cpp subject.cpp
    ${PROJECT_SOURCE_DIR}/tests/support/screen.cpp ${PROJECT_SOURCE_DIR}/tests/support/sixel.cpp
  LIBRARIES PkgConfig::terminal_peers util)
