cmake_minimum_required(VERSION 3.21)
project(lifscope VERSION 0.1.0 LANGUAGES C)

option(LIFSCOPE_AVX2 "On x86-64, add AVX2 code that is chosen at run time" ON)
option(LIFSCOPE_TESTS "Build the tests" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wvla)

add_subdirectory(src)

if(LIFSCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests/library)
endif()
