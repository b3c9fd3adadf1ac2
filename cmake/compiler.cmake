# Compiler and linker settings for every target.
set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_C_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

# Java's arithmetic forbids fused multiply-add. Position independence keeps the C heap away from the arena.
add_compile_options(-O2 -g1 -Wall -Wextra -Wno-missing-field-initializers -Werror -fno-strict-aliasing -ffp-contract=off -fPIE)
add_compile_definitions(_GNU_SOURCE CUPPER_VERSION="${PROJECT_VERSION}")

# The build id is part of the boot image's key.
add_link_options(-pie -Wl,--build-id=sha1)

if(SANITIZE)
  add_compile_options(-fsanitize=${SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1)
  add_link_options(-fsanitize=${SANITIZE})
endif()
if(SANITIZE OR STRESS)
  add_compile_definitions(CUPPER_ASSERTIONS)
endif()
if(STRESS)
  add_compile_definitions(CUPPER_STRESS)
endif()
