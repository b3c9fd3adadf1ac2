# Each NAME.c here is a libFuzzer program, fuzz_NAME. tests/fuzz/run builds and runs them.
file(GLOB targets CONFIGURE_DEPENDS *.c)
foreach(target IN LISTS targets)
  get_filename_component(name ${target} NAME_WE)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${target})
  target_link_libraries(fuzz_${name} PRIVATE cupper_core -fsanitize=fuzzer)
endforeach()
