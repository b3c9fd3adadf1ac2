# What `make install` and the .deb of `make package` carry.
include(GNUInstallDirs)

add_custom_target(jpf_launcher ALL ${CMAKE_COMMAND} -E create_symlink cupper jpf BYPRODUCTS jpf COMMENT "Linking jpf")

add_custom_command(OUTPUT cupper.1
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:cupper> -DTEMPLATE=${PROJECT_SOURCE_DIR}/man/cupper.1.in
          -DOUTPUT=cupper.1 -P ${PROJECT_SOURCE_DIR}/cmake/man_page.cmake
  DEPENDS cupper man/cupper.1.in cmake/man_page.cmake VERBATIM)
add_custom_target(man_page ALL DEPENDS cupper.1)

install(TARGETS cupper)
install(FILES ${PROJECT_BINARY_DIR}/jpf TYPE BIN)
install(FILES ${api_jar} ${fuzz_jar} ${junit_jar} DESTINATION ${CMAKE_INSTALL_DATADIR}/java)
install(DIRECTORY include/cupper TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/cupper.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion/cupper.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME cupper)
install(FILES LICENSE CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The POMs name no dependency: JUnit's jars must all be of one release, which is the project's to choose.
# Maven warns of a file that has no checksum beside it.
function(install_artifact artifact description)
  set(folder ${PROJECT_BINARY_DIR}/maven-repo/cupper/${artifact}/${PROJECT_VERSION})
  set(stem ${folder}/${artifact}-${PROJECT_VERSION})
  configure_file(cmake/pom.xml.in ${stem}.pom @ONLY)
  add_custom_command(OUTPUT ${stem}.jar ${stem}.jar.sha1 ${stem}.pom.sha1
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_BINARY_DIR}/${artifact}.jar ${stem}.jar
    COMMAND ${CMAKE_COMMAND} -DSTEM=${stem} -P ${PROJECT_SOURCE_DIR}/cmake/checksums.cmake
    DEPENDS ${PROJECT_BINARY_DIR}/${artifact}.jar ${stem}.pom cmake/checksums.cmake VERBATIM)
  add_custom_target(${artifact}-artifact ALL DEPENDS ${stem}.jar)
  install(DIRECTORY ${folder} DESTINATION ${CMAKE_INSTALL_DATADIR}/maven-repo/cupper/${artifact})
endfunction()
install_artifact(cupper-junit "Checks JUnit tests under every thread schedule.")
install_artifact(cupper-api "Verify and the other classes that checked programs may call.")
add_dependencies(cupper-junit-artifact junit_jar)
add_dependencies(cupper-api-artifact api_jar)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cupper project")
set(CPACK_PACKAGE_DESCRIPTION "Explores thread schedules, solves for inputs and infers contracts, on the user's own JDK.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION java)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openjdk-17-jdk-headless | java17-sdk-headless, libz3-4")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openmpi-bin, junit4, junit5")
include(CPack)
