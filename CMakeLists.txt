cmake_minimum_required(VERSION 3.20)
project(cupper VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-O2 -g1 -Wall -Wextra -Werror -fno-strict-aliasing -ffp-contract=off)
add_compile_definitions(_GNU_SOURCE)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(cupper_core OBJECT ${sources})
target_include_directories(cupper_core PUBLIC src)
