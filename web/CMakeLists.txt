# The page: the library and bridge/ as WebAssembly, bundled with the interface into one HTML file.
find_program(LIFSCOPE_WASM_CC clang REQUIRED)
find_program(LIFSCOPE_NODE node REQUIRED)
find_program(LIFSCOPE_NPM npm REQUIRED)
set(LIFSCOPE_WASI_INCLUDE /usr/include/wasm32-wasi CACHE PATH "The headers of wasi-libc")

set(root ${PROJECT_SOURCE_DIR})
set(wasm ${CMAKE_CURRENT_BINARY_DIR}/lifscope.wasm)
set(page ${PROJECT_BINARY_DIR}/lifscope.html)
set(packages ${root}/node_modules/.package-lock.json)
set(target --target=wasm32-wasi -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
get_directory_property(warnings COMPILE_OPTIONS)
list(FILTER warnings INCLUDE REGEX "^-W")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${root} ${root}/src/*.c bridge/*.c)
foreach(source IN LISTS sources)
  string(MAKE_C_IDENTIFIER ${source} name)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${LIFSCOPE_WASM_CC} ${target} -std=c11 -O3 -DNDEBUG ${warnings} -nostdlibinc
            -isystem ${LIFSCOPE_WASI_INCLUDE} -I${root}/include -I${root}/src
            -include ${root}/web/bridge/prelude.h
            -MD -MF ${object}.d -c ${root}/${source} -o ${object}
    DEPENDS ${root}/${source}
    DEPFILE ${object}.d
    COMMENT "Building WebAssembly ${source}"
    VERBATIM)
  list(APPEND objects ${object})
endforeach()

# No -O here: clang would run wasm-opt, if there is one, without SIMD. With the stack first, an
# overflow traps instead of overwriting static data.
add_custom_command(
  OUTPUT ${wasm}
  COMMAND ${LIFSCOPE_WASM_CC} ${target} -mexec-model=reactor
          -Wl,--stack-first,-z,stack-size=1048576,--max-memory=4294967296,--strip-all
          ${objects} -o ${wasm}
  DEPENDS ${objects}
  VERBATIM)

add_custom_command(
  OUTPUT ${packages}
  COMMAND ${LIFSCOPE_NPM} ci --ignore-scripts --no-audit --no-fund
  DEPENDS ${root}/package-lock.json
  WORKING_DIRECTORY ${root}
  VERBATIM)

file(GLOB_RECURSE interface CONFIGURE_DEPENDS *.ts *.tsx *.css *.html *.svg)
file(GLOB content CONFIGURE_DEPENDS LIST_DIRECTORIES false
     ${root}/docs/formats/*.md ${root}/examples/*)
add_custom_command(
  OUTPUT ${page}
  COMMAND node_modules/.bin/esbuild web/assemble/main.ts --bundle --packages=external
          --platform=node --format=esm | ${LIFSCOPE_NODE} --input-type=module - ${wasm} ${page}
  DEPENDS ${wasm} ${packages} ${interface} ${content}
  WORKING_DIRECTORY ${root}
  VERBATIM)

add_custom_target(lifscope_page ALL DEPENDS ${page})
