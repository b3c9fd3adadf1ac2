# Each NAME.c here is a libFuzzer program, fuzz_NAME. tests/fuzz/run builds and runs them.
file(GLOB targets CONFIGURE_DEPENDS *.c)

# Clang takes many minutes to instrument the interpreter's computed jumps, and it parses nothing.
if(SANITIZE MATCHES fuzzer)
  file(GLOB interpreters ${PROJECT_SOURCE_DIR}/src/interp/*.c)
  set_property(SOURCE ${interpreters} DIRECTORY ${PROJECT_SOURCE_DIR} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all -O0)
endif()

foreach(target IN LISTS targets)
  get_filename_component(name ${target} NAME_WE)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${target})
  target_link_libraries(fuzz_${name} PRIVATE cupper_core -fsanitize=fuzzer)
endforeach()
