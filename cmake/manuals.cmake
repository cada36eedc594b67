# The man page and the completions, which the command writes from its own table of options, and the pages of docs/.

set(manuals)
function(diorama_manual kind file destination)
  set(path ${PROJECT_BINARY_DIR}/manuals/${file})
  add_custom_command(OUTPUT ${path} COMMAND diorama_command --generate ${kind} > ${path} DEPENDS diorama_command)
  install(FILES ${path} DESTINATION ${destination})
  set(manuals ${manuals} ${path} PARENT_SCOPE)
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/manuals)
  diorama_manual(man diorama.1 ${CMAKE_INSTALL_MANDIR}/man1)
  diorama_manual(bash diorama ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  diorama_manual(zsh _diorama ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  diorama_manual(fish diorama.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()
add_custom_target(diorama_manuals ALL DEPENDS ${manuals})

install(DIRECTORY docs/ TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
