# Builds cupper-junit.jar from the Java under jar/ and the program itself.
file(GLOB_RECURSE jar_sources CONFIGURE_DEPENDS jar/*.java)
file(GLOB jar_services CONFIGURE_DEPENDS jar/META-INF/services/*)
set(jar_folder ${PROJECT_BINARY_DIR}/jar)
set(junit_jar ${PROJECT_BINARY_DIR}/cupper-junit.jar)

add_custom_command(OUTPUT ${jar_folder}/compiled
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${jar_folder}/classes
  COMMAND ${strict_javac} --release 17 -cp ${junit_class_path} -d ${jar_folder}/classes ${jar_sources}
  COMMAND ${CMAKE_COMMAND} -E touch ${jar_folder}/compiled
  DEPENDS ${jar_sources} COMMENT "Compiling jar/" VERBATIM)

# Program.java looks for it under Java's names for the system and the processor.
string(REPLACE x86_64 amd64 java_processor ${CMAKE_SYSTEM_PROCESSOR})
set(carried cupper/junit/bridge/cupper-Linux-${java_processor})
file(CONFIGURE OUTPUT ${jar_folder}/manifest
     CONTENT "Automatic-Module-Name: cupper.junit\nImplementation-Version: ${PROJECT_VERSION}\n")

add_custom_command(OUTPUT ${junit_jar}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:cupper> ${jar_folder}/classes/${carried}
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/LICENSE ${jar_folder}/classes/META-INF/LICENSE
  COMMAND ${Java_JAR_EXECUTABLE} --create --file ${junit_jar} --manifest ${jar_folder}/manifest
          -C ${jar_folder}/classes . -C ${PROJECT_SOURCE_DIR}/jar META-INF/services
  DEPENDS cupper ${jar_folder}/compiled ${jar_folder}/manifest ${jar_services} VERBATIM)
add_custom_target(junit_jar ALL DEPENDS ${junit_jar})
