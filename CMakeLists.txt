# Builds cupper. Sources, guest classes and tests are found by glob, so adding a file needs no change here.
cmake_minimum_required(VERSION 3.20)
project(cupper VERSION 0.1.0 LANGUAGES C DESCRIPTION "Finds defects in Java bytecode")

set(SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
option(STRESS "Check the fingerprint and the undo log at every transition" OFF)

include(cmake/compiler.cmake)
include(cmake/libraries.cmake)
include(cmake/guest.cmake)
include(cmake/text.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
set(main ${PROJECT_SOURCE_DIR}/src/cli/main.c)
list(REMOVE_ITEM sources ${main})

add_library(cupper_core STATIC ${sources} ${guest_sources} ${text_sources})
target_include_directories(cupper_core PUBLIC src include ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(cupper_core PUBLIC cupper_libraries)

# Without these, gcc merges the interpreter's indirect jumps into one, which the processor cannot predict.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  list(FILTER sources INCLUDE REGEX "/src/interp/[^/]*$")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "-fno-gcse;-fno-crossjumping")
endif()

if(EXISTS ${main})
  # The whole archive, because a file may register itself without anything calling it.
  add_executable(cupper ${main})
  target_link_libraries(cupper PRIVATE -Wl,--whole-archive cupper_core -Wl,--no-whole-archive)
  include(cmake/jar.cmake)
  include(cmake/install.cmake)
endif()

enable_testing()
add_subdirectory(tests)
