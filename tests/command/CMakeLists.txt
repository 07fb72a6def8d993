# Each *.test.js drives the command as a user would. Most run again under sanitizers.
find_program(LIFSCOPE_NODE node REQUIRED)

function(add_command_test name target)
  add_test(NAME ${name} COMMAND ${LIFSCOPE_NODE} --test ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT LIFSCOPE=$<TARGET_FILE:${target}> TIMEOUT 600)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS *.test.js)
foreach(suite ${suites})
  get_filename_component(name ${suite} NAME_WE)
  add_command_test(command_${name} lifscope_command ${suite})
endforeach()

if(TARGET lifscope_asan)
  # A sanitizer cannot start under a cap on address space, and the docs add nothing new.
  list(FILTER suites EXCLUDE REGEX "/(limits|docs)[.]test[.]js$")
  add_command_test(command_under_asan lifscope_asan ${suites})
  list(FILTER suites INCLUDE REGEX "/(archives|batch|collections)[.]test[.]js$")
  add_command_test(command_under_tsan lifscope_tsan ${suites})
endif()
