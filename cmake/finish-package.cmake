# CPack runs this on the installed files, before it packs them.

set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(licences ${prefix}/share/doc/diorama/libraries)

include(${CMAKE_CURRENT_LIST_DIR}/licences.cmake)
add_licences(${licences} ${CPACK_DIORAMA_BUILT_IN})

if(CPACK_GENERATOR STREQUAL "DEB")
  # Where Debian wants them, and in the form that it wants.
  execute_process(COMMAND gzip -9n ${prefix}/share/man/man1/diorama.1 COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME ${prefix}/share/zsh/site-functions ${prefix}/share/zsh/vendor-completions)
  return()
endif()

# Every library but the C and C++ runtimes, which must match the system's loader.
list(TRANSFORM CPACK_DIORAMA_PROGRAMS PREPEND ${prefix}/ OUTPUT_VARIABLE programs)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} LIBRARIES ${CPACK_DIORAMA_LOADED_LIBRARIES}
  RESOLVED_DEPENDENCIES_VAR libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|gcc_s|m|mvec|pthread|rt|stdc\\+\\+)\\.so")
list(APPEND libraries ${CPACK_DIORAMA_LOADED_LIBRARIES})
file(COPY ${libraries} DESTINATION ${prefix}/${CPACK_DIORAMA_LIBRARIES} FOLLOW_SYMLINK_CHAIN)
list(TRANSFORM libraries REPLACE ".*/" "")
add_licences(${licences} ${libraries})
