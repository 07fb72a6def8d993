# The library: C11 on libc alone. Files named *_kernel.c hold the vector code (see base/kernel.h).
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *_kernel.c)

# Each file is compiled once, for both the static and the shared library.
function(lifscope_add_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${name} PRIVATE -fno-semantic-interposition)
  set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  set(objects ${objects} $<TARGET_OBJECTS:${name}> PARENT_SCOPE)
endfunction()

function(lifscope_add_library name type)
  add_library(${name} ${type} ${objects})
  add_library(lifscope::${name} ALIAS ${name})
  target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(${name} PROPERTIES OUTPUT_NAME lifscope
                                           ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                           LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

set(objects)
lifscope_add_objects(lifscope_baseline ${sources})

if(LIFSCOPE_AVX2 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(builds avx2)
  set(avx2_size 32)
  set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(avx512_size 64)
  set(avx512_flags ${avx2_flags} -mavx512vl -mavx512bw -mavx512dq -mavx512vbmi -mavx512vpopcntdq
                   -mprefer-vector-width=256)
  if(LIFSCOPE_AVX512)
    list(APPEND builds avx512)
  endif()
  foreach(build IN LISTS builds)
    lifscope_add_objects(lifscope_${build} ${kernels})
    target_compile_options(lifscope_${build} PRIVATE ${${build}_flags})
    target_compile_definitions(lifscope_${build} PRIVATE LIF_BUILD=${build}
                                                         LIF_FULL_VECTOR_SIZE=${${build}_size})
    target_compile_definitions(lifscope_baseline PRIVATE LIF_HAVE_${build})
  endforeach()
endif()

lifscope_add_library(lifscope STATIC)
lifscope_add_library(lifscope_shared SHARED)
# It goes up only when a program built earlier would break.
set(soname 1)
set_target_properties(lifscope_shared PROPERTIES VERSION ${soname}.${PROJECT_VERSION_MINOR}.${PROJECT_VERSION_PATCH}
                                                 SOVERSION ${soname})
if(NOT PROJECT_IS_TOP_LEVEL)
  set_target_properties(lifscope_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
