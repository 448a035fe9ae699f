include(GNUInstallDirs)

add_executable(rowcall_manual manual.cpp)
target_link_libraries(rowcall_manual PRIVATE rowcall_cli)
target_compile_options(rowcall_manual PRIVATE -O0)
add_custom_command(OUTPUT rowcall.1 rowcall.bash _rowcall
    COMMAND rowcall_manual man rowcall.1
    COMMAND rowcall_manual bash rowcall.bash
    COMMAND rowcall_manual zsh _rowcall
    DEPENDS rowcall_manual)
add_custom_target(manual ALL DEPENDS rowcall.1 rowcall.bash _rowcall)

set(made ${CMAKE_CURRENT_BINARY_DIR})
install(TARGETS rowcall)
install(FILES ${made}/rowcall.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/rowcall.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME rowcall)
install(FILES ${made}/_rowcall DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY ../docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The library is installed only on request, so it is not in the .deb.
set_target_properties(rowcall_core PROPERTIES OUTPUT_NAME rowcall EXPORT_NAME rowcall)
foreach(library ${installed_link_libraries})
    target_link_libraries(rowcall_core INTERFACE $<INSTALL_INTERFACE:$<LINK_ONLY:${library}>>)
endforeach()
include(CMakePackageConfigHelpers)
write_basic_package_version_file(rowcall-config-version.cmake COMPATIBILITY SameMinorVersion)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/rowcall)
set(on_request COMPONENT library EXCLUDE_FROM_ALL)
install(TARGETS rowcall_core EXPORT rowcall-targets ARCHIVE ${on_request} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ../include/rowcall TYPE INCLUDE ${on_request})
install(EXPORT rowcall-targets NAMESPACE rowcall:: DESTINATION ${package_directory} ${on_request})
install(FILES rowcall-config.cmake ${made}/rowcall-config-version.cmake DESTINATION ${package_directory} ${on_request})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The rowcall authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)
