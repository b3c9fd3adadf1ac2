# What `make install` and the .deb of `make package` carry.
include(GNUInstallDirs)

add_custom_target(jpf_launcher ALL ${CMAKE_COMMAND} -E create_symlink cupper jpf BYPRODUCTS jpf COMMENT "Linking jpf")

install(TARGETS cupper)
install(FILES ${PROJECT_BINARY_DIR}/jpf TYPE BIN)
install(FILES ${api_jar} DESTINATION ${CMAKE_INSTALL_DATADIR}/java)
install(DIRECTORY include/cupper TYPE INCLUDE OPTIONAL)
install(FILES man/cupper.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 OPTIONAL)
install(FILES completion/cupper.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME cupper
        OPTIONAL)
install(FILES LICENSE TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cupper project")
set(CPACK_PACKAGE_DESCRIPTION "Explores thread schedules, solves for inputs and infers contracts, on the user's own JDK.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION java)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openjdk-17-jdk-headless | java17-sdk-headless, libz3-4")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openmpi-bin, junit4, junit5")
include(CPack)
