cmake_minimum_required(VERSION 3.21)
project(lifscope VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Reads, draws, converts and runs Game of Life pattern files")

# With no option, this builds the library alone and needs only a C compiler.
option(LIFSCOPE_COMMAND "Build the command and the page that it holds" OFF)
option(LIFSCOPE_TESTS "Build the tests of whatever is built" OFF)
option(LIFSCOPE_TEST_AARCH64 "Also test the library for aarch64, under qemu" OFF)
option(LIFSCOPE_AVX2 "On x86-64, add AVX2 code that is chosen at run time" ON)
option(LIFSCOPE_WERROR "Treat warnings as errors" OFF)
set(LIFSCOPE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(GNUInstallDirs)

set(LIFSCOPE_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                      -Wmissing-prototypes -Wvla)
if(LIFSCOPE_WERROR)
  list(APPEND LIFSCOPE_WARNINGS -Werror)
endif()
add_compile_options(${LIFSCOPE_WARNINGS})

if(LIFSCOPE_SANITIZE)
  add_compile_options(-fsanitize=${LIFSCOPE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${LIFSCOPE_SANITIZE})
endif()

add_subdirectory(src)

if(LIFSCOPE_COMMAND)
  add_subdirectory(web)
  add_subdirectory(bench)
  add_custom_target(lifscope_product)
  add_dependencies(lifscope_product lifscope lifscope_shared lifscope_page)
  file(GLOB present CONFIGURE_DEPENDS */CMakeLists.txt tests/*/CMakeLists.txt)
  if(EXISTS ${PROJECT_SOURCE_DIR}/cli/CMakeLists.txt)
    add_subdirectory(cli)
    add_dependencies(lifscope_product lifscope_command)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(packaging)
endif()

if(LIFSCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests/library)
  if(LIFSCOPE_COMMAND)
    foreach(part tests/command tests/browser tests/install tests/variants)
      if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
        add_subdirectory(${part})
      endif()
    endforeach()
  endif()
endif()
