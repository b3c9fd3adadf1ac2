# Compiles the Java under guest/ and embeds the classes, which classfile/built_in.h gives to the program.
find_package(Java 17 REQUIRED COMPONENTS Development)

set(junit_jars)
foreach(name junit4 hamcrest junit-jupiter-api junit-jupiter-params junit-platform-commons junit-platform-engine
             junit-platform-launcher junit-platform-suite-api opentest4j apiguardian-api testng)
  find_file(JAR_${name} ${name}.jar PATHS /usr/share/java REQUIRED)
  list(APPEND junit_jars ${JAR_${name}})
endforeach()
list(JOIN junit_jars ":" junit_class_path)

# "options" and "path" warn about the JDK and the jars of the build machine, not about the code.
set(strict_javac ${Java_JAVAC_EXECUTABLE} -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -g -proc:none -encoding UTF-8
    -Xlint:all,-options,-path -Werror -XDstringConcat=inline)

set(guest_classes ${PROJECT_BINARY_DIR}/guest)
set(guest_sources)

function(add_guest set)
  cmake_parse_arguments(PARSE_ARGV 1 guest "" "" "OPTIONS;DEPENDS")
  file(GLOB_RECURSE java CONFIGURE_DEPENDS guest/${set}/*.java)
  set(classes ${guest_classes}/${set})
  set(output ${PROJECT_BINARY_DIR}/generated/built_in_${set}.c)
  set(compile)
  if(java)
    set(compile COMMAND ${strict_javac} ${guest_OPTIONS} -d ${classes} ${java})
  endif()
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${classes}
    ${compile}
    COMMAND ${CMAKE_COMMAND} -DSET=${set} -DCLASSES=${classes} -DOUTPUT=${output}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed_classes.cmake
    DEPENDS ${java} ${guest_DEPENDS} cmake/embed_classes.cmake
    COMMENT "Compiling guest/${set}" VERBATIM)
  set(guest_sources ${guest_sources} ${output} PARENT_SCOPE)
endfunction()

set(api_compiled ${PROJECT_BINARY_DIR}/generated/built_in_api.c)
add_guest(vm OPTIONS -source 17 -target 17 --patch-module java.base=${PROJECT_SOURCE_DIR}/guest/vm)
add_guest(api OPTIONS --release 8)
add_guest(junit OPTIONS --release 17 -cp ${guest_classes}/api:${junit_class_path} DEPENDS ${api_compiled})
add_guest(fuzz OPTIONS --release 8 -cp ${guest_classes}/api:${junit_class_path} DEPENDS ${api_compiled})
add_guest(trials OPTIONS --release 8)

# `infer --tests` writes part of these beside the tests.
file(GLOB_RECURSE trial_java CONFIGURE_DEPENDS guest/trials/*.java)
set(trial_sources ${PROJECT_BINARY_DIR}/generated/built_in_trial_sources.c)
add_custom_command(OUTPUT ${trial_sources}
  COMMAND ${CMAKE_COMMAND} -DSET=trial_sources -DCLASSES=${PROJECT_SOURCE_DIR}/guest/trials -DEXTENSION=java
          -DOUTPUT=${trial_sources} -P ${PROJECT_SOURCE_DIR}/cmake/embed_classes.cmake
  DEPENDS ${trial_java} cmake/embed_classes.cmake VERBATIM)
list(APPEND guest_sources ${trial_sources})

set(api_jar ${PROJECT_BINARY_DIR}/cupper-api.jar)
add_custom_command(OUTPUT ${api_jar}
  COMMAND ${Java_JAR_EXECUTABLE} --create --file ${api_jar} -C ${guest_classes}/api .
  DEPENDS ${api_compiled} VERBATIM)
add_custom_target(api_jar ALL DEPENDS ${api_jar})
add_dependencies(api_jar cupper_core)

# A jar of its own, so that the other never hides Jazzer's classes from a project that has them.
set(fuzz_jar ${PROJECT_BINARY_DIR}/cupper-fuzz.jar)
add_custom_command(OUTPUT ${fuzz_jar}
  COMMAND ${Java_JAR_EXECUTABLE} --create --file ${fuzz_jar} -C ${guest_classes}/fuzz .
          -C ${guest_classes}/api cupper/api
  DEPENDS ${PROJECT_BINARY_DIR}/generated/built_in_fuzz.c VERBATIM)
add_custom_target(fuzz_jar ALL DEPENDS ${fuzz_jar})
add_dependencies(fuzz_jar cupper_core)
