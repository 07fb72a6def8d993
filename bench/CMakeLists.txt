# The benchmark: a harness that times processes, and a program that times calls of the library.
add_executable(lifscope_bench inputs.c jobs.c main.c measure.c process.c shapes.c support.c
                              writers.c)
set_target_properties(lifscope_bench PROPERTIES OUTPUT_NAME lifscope-bench)
target_link_libraries(lifscope_bench PRIVATE m)
target_compile_definitions(
  lifscope_bench PRIVATE _GNU_SOURCE BUILD_FOLDER="${PROJECT_BINARY_DIR}"
                         COMMAND_PATH="${PROJECT_BINARY_DIR}/lifscope"
                         CALLS_PATH="${CMAKE_CURRENT_BINARY_DIR}/lifscope-calls"
                         SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

add_executable(lifscope_calls calls.c shapes.c support.c)
set_target_properties(lifscope_calls PROPERTIES OUTPUT_NAME lifscope-calls)
target_link_libraries(lifscope_calls PRIVATE lifscope m)
target_compile_definitions(lifscope_calls PRIVATE _GNU_SOURCE)
add_dependencies(lifscope_bench lifscope_calls)
