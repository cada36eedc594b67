find_package(GIF REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(output_readers REQUIRED IMPORTED_TARGET libsixel pugixml)

diorama_tests(output
  SOURCES command_test.cpp decoders.cpp files_test.cpp glyphs_test.cpp link_test.cpp pixels_test.cpp probe_test.cpp
    thrift_test.cpp ../support/sixel.cpp
  LIBRARIES test_support diorama::formats GIF::GIF ZLIB::ZLIB PkgConfig::output_readers)
add_dependencies(output_tests diorama_command)
target_compile_definitions(output_tests PRIVATE COMMAND="$<TARGET_FILE:diorama_command>")
