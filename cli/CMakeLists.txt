# The command. It sees the library through its public header only.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(linked REQUIRED IMPORTED_TARGET zlib libpng cgif json-c libutf8proc)
pkg_check_modules(lazy REQUIRED libarchive nettle)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(lifscope_command ${sources})
set_target_properties(lifscope_command PROPERTIES OUTPUT_NAME lifscope
                                                  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(lifscope_command PRIVATE . ${lazy_INCLUDE_DIRS})
target_compile_definitions(lifscope_command PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(lifscope_command PRIVATE lifscope PkgConfig::linked Threads::Threads
                                               ${CMAKE_DL_LIBS})

# These are loaded when first used (see base/lazy.h), by the names that linking would record.
foreach(library archive nettle)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${pkgcfg_lib_lazy_${library}} OUTPUT_VARIABLE headers
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "SONAME +([^\n]+)" soname "${headers}")
  string(TOUPPER lib${library}_soname macro)
  target_compile_definitions(lifscope_command PRIVATE ${macro}="${CMAKE_MATCH_1}")
endforeach()

set(page ${PROJECT_BINARY_DIR}/lifscope.html)
add_dependencies(lifscope_command lifscope_page)
set_source_files_properties(output/page.c PROPERTIES OBJECT_DEPENDS ${page}
                                                     COMPILE_DEFINITIONS PAGE_FILE="${page}")

install(TARGETS lifscope_command)
