# Each test_*.c is one cmocka program. The other C files here serve them all.
find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_path(CMOCKA_INCLUDE cmocka.h REQUIRED)

file(GLOB suites CONFIGURE_DEPENDS test_*.c)
file(GLOB support CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM support ${suites})

add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC PROJECT_DIR="${PROJECT_SOURCE_DIR}")
target_include_directories(test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE})
# Most rows of the tables of samples leave their options out.
target_compile_options(test_support PRIVATE -Wno-missing-field-initializers)
target_link_libraries(test_support PUBLIC lifscope ${CMOCKA_LIBRARY})

foreach(suite ${suites})
  get_filename_component(name ${suite} NAME_WE)
  add_executable(${name} ${suite})
  target_link_libraries(${name} PRIVATE test_support)
  if(name STREQUAL test_limits AND CMAKE_BUILD_TYPE STREQUAL Release AND NOT CMAKE_CROSSCOMPILING
     AND NOT LIFSCOPE_SANITIZE)
    # The cap is on the processor's seconds, which load on the machine does not use up.
    add_test(NAME ${name} COMMAND sh -c [[ulimit -t 5 && exec "$0"]] $<TARGET_FILE:${name}>)
  else()
    add_test(NAME ${name} COMMAND ${name})
  endif()
endforeach()

add_executable(example ${PROJECT_SOURCE_DIR}/examples/count.c)
target_link_libraries(example PRIVATE lifscope)
add_test(NAME example COMMAND sh -c [["$@" <"$0"]] ${PROJECT_SOURCE_DIR}/examples/LONGLIFE.LIF
                              ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:example>)
set_tests_properties(example PROPERTIES
                     PASS_REGULAR_EXPRESSION "^x grid, 7 live cells\nO[.]O\nO[.]O\nOOO\n$")
