# The library: C11 on libc alone. Files named *_kernel.c hold the vector code (see base/kernel.h).
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *_kernel.c)

add_library(lifscope ${sources})
add_library(lifscope::lifscope ALIAS lifscope)
target_include_directories(lifscope PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                    PRIVATE .)
set_target_properties(lifscope PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)

if(LIFSCOPE_AVX2 AND kernels AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  add_library(lifscope_avx2 OBJECT ${kernels})
  target_include_directories(lifscope_avx2 PRIVATE . ../include)
  target_compile_options(lifscope_avx2 PRIVATE -mavx2 -mbmi -mbmi2 -mpopcnt)
  target_compile_definitions(lifscope_avx2 PRIVATE LIF_HAVE_AVX2 LIF_BUILDING_AVX2)
  set_target_properties(lifscope_avx2 PROPERTIES C_VISIBILITY_PRESET hidden
                                                 POSITION_INDEPENDENT_CODE ON)
  target_sources(lifscope PRIVATE $<TARGET_OBJECTS:lifscope_avx2>)
  target_compile_definitions(lifscope PRIVATE LIF_HAVE_AVX2)
endif()
