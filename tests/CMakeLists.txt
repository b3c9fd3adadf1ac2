# Each tests/unit/NAME.c is a cmocka program, build/tests/NAME. Files in tests/unit/support/ are open to them all.
file(GLOB support CONFIGURE_DEPENDS unit/support/*.c)
set(support_library)
if(support)
  add_library(unit_support STATIC EXCLUDE_FROM_ALL ${support})
  target_link_libraries(unit_support PUBLIC cupper_core)
  set(support_library unit_support)
endif()

add_custom_target(unit_tests)
file(GLOB units CONFIGURE_DEPENDS unit/*.c)
foreach(unit IN LISTS units)
  get_filename_component(name ${unit} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${unit})
  target_link_libraries(${name} PRIVATE ${support_library} cupper_core cmocka)
  target_compile_definitions(${name} PRIVATE
    CUPPER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CUPPER_BUILD_DIR="${PROJECT_BINARY_DIR}")
  add_dependencies(unit_tests ${name})
  add_test(NAME unit/${name} COMMAND ${name})
endforeach()

# For tests/e2e/test_infer_purity.py.
add_executable(print_facts EXCLUDE_FROM_ALL facts/print_facts.c)
target_link_libraries(print_facts PRIVATE -Wl,--whole-archive cupper_core -Wl,--no-whole-archive)
add_dependencies(unit_tests print_facts)

# Each folder of tests/cases, and each tests/e2e/test_NAME.py, is one test of the whole program.
function(add_program_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 3000 ENVIRONMENT CUPPER=${PROJECT_BINARY_DIR}/cupper)
endfunction()

file(GLOB topics CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cases/*)
foreach(topic IN LISTS topics)
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${topic})
    add_program_test(${topic} python3 tests/run tests/${topic})
  endif()
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS e2e/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_program_test(e2e/${name} python3 -m unittest discover -v -s tests/e2e -p ${name}.py)
endforeach()

add_program_test(programs python3 tests/programs/run --quick)

add_test(NAME layers COMMAND python3 ${PROJECT_SOURCE_DIR}/tools/check-layers)

add_subdirectory(fuzz)
