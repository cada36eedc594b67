include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/diorama)
install(DIRECTORY include/diorama TYPE INCLUDE COMPONENT development)

# An export for each library, so that a program needs only the dependencies of those that it links.
foreach(name IN ITEMS core terminal formats ftxui curses)
  if(TARGET diorama_${name})
    install(TARGETS diorama_${name} EXPORT ${name} COMPONENT development)
    install(EXPORT ${name} NAMESPACE diorama:: DESTINATION ${package_dir} FILE diorama-${name}.cmake
      COMPONENT development)
  endif()
endforeach()

write_basic_package_version_file(diorama-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/diorama-config.cmake ${PROJECT_BINARY_DIR}/diorama-config-version.cmake DESTINATION ${package_dir}
  COMPONENT development)

if(DIORAMA_COMMAND)
  include(cmake/manuals.cmake)
  include(cmake/package.cmake)
endif()
