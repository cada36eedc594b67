pkg_check_modules(vterm REQUIRED IMPORTED_TARGET GLOBAL vterm)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET GLOBAL spng)

add_library(test_support STATIC drawing.cpp png.cpp pty.cpp screen.cpp)
diorama_compile_options(test_support)
target_compile_options(test_support PRIVATE -O0)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC diorama::terminal GTest::gmock PRIVATE PkgConfig::spng PkgConfig::vterm util)
target_precompile_headers(test_support PRIVATE <support/precompiled.hpp>) # Every test program reuses it.
