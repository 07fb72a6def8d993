# The library and bridge/ as WebAssembly, and the npm package around it.
find_program(LIFSCOPE_WASM_CC clang REQUIRED)
find_program(LIFSCOPE_NODE node REQUIRED)
find_program(LIFSCOPE_NPM npm REQUIRED)
find_program(LIFSCOPE_WASM_OPT wasm-opt REQUIRED)
find_program(LIFSCOPE_ZOPFLI zopfli REQUIRED)
set(LIFSCOPE_WASI_INCLUDE /usr/include/wasm32-wasi CACHE PATH "The headers of wasi-libc")
file(GLOB runtime_folders /usr/share/doc/libclang-rt-*-dev-wasm32)
find_file(LIFSCOPE_WASI_COPYRIGHT copyright PATHS /usr/share/doc/wasi-libc NO_DEFAULT_PATH REQUIRED
          DOC "The licence of wasi-libc")
find_file(LIFSCOPE_RUNTIME_COPYRIGHT copyright PATHS ${runtime_folders} NO_DEFAULT_PATH REQUIRED
          DOC "The licence of compiler-rt")

set(root ${PROJECT_SOURCE_DIR})
set(here ${CMAKE_CURRENT_BINARY_DIR})
set(target --target=wasm32-wasi -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
get_directory_property(warnings COMPILE_OPTIONS)
list(FILTER warnings INCLUDE REGEX "^-W")

# lifscope_add_wasm(NAME SOURCES FILE... COMPILE FLAG... LINK FLAG... THEN COMMAND...) makes
# NAME.wasm, and NAME.wasm.trace of what was linked in.
function(lifscope_add_wasm name)
  cmake_parse_arguments(wasm "" "" "SOURCES;COMPILE;LINK;THEN" ${ARGN})
  file(MAKE_DIRECTORY ${here}/${name})
  foreach(source IN LISTS wasm_SOURCES)
    string(MAKE_C_IDENTIFIER ${source} stem)
    set(object ${here}/${name}/${stem}.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${LIFSCOPE_WASM_CC} ${target} -std=c11 ${wasm_COMPILE} -DNDEBUG ${warnings}
              -nostdlibinc -isystem ${LIFSCOPE_WASI_INCLUDE} -I${root}/include -I${root}/src
              -include ${root}/js/bridge/prelude.h
              -MD -MF ${object}.d -c ${root}/${source} -o ${object}
      DEPENDS ${root}/${source}
      DEPFILE ${object}.d
      COMMENT "Building ${name}.wasm: ${source}"
      VERBATIM)
    list(APPEND objects ${object})
  endforeach()
  # No -O here: clang would run wasm-opt, if there is one, without SIMD. With the stack first, an
  # overflow traps instead of overwriting static data.
  add_custom_command(
    OUTPUT ${here}/${name}.wasm ${here}/${name}.wasm.trace
    COMMAND ${LIFSCOPE_WASM_CC} ${target} -mexec-model=reactor ${wasm_LINK}
            -Wl,--stack-first,-z,stack-size=1048576,--max-memory=4294967296
            -Wl,--strip-all,--compress-relocations,--trace ${objects} -o ${name}.wasm
            > ${name}.wasm.trace
    COMMAND ${wasm_THEN}
    DEPENDS ${objects}
    VERBATIM)
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${root} ${root}/src/*.c bridge/*.c)
lifscope_add_wasm(lifscope SOURCES ${sources} COMPILE -O3)

# The viewer must be small. It does not write, edit, identify, explain lines or use up a pattern, and
# is lent no way to list a ZIP. Tables still point at that code, so the linker is told to do without
# it.
list(FILTER sources EXCLUDE REGEX "^js/bridge/(cells|collection|edit|identify|lines|typing|write)[.]c$")
list(FILTER sources EXCLUDE REGEX "^src/(edit|identify|write)/|(writer|reviser|absorbing|zip|crc)[.]c$")
lifscope_add_wasm(viewer SOURCES ${sources} COMPILE -Oz -flto LINK -Wl,--allow-undefined
  THEN ${LIFSCOPE_WASM_OPT} --low-memory-unused --zero-filled-memory -Oz --flatten --rereloop -Oz -Oz
       --enable-simd --enable-bulk-memory --enable-sign-ext
       --enable-nontrapping-float-to-int viewer.wasm -o viewer.wasm)

set(packages ${root}/node_modules/.package-lock.json)
add_custom_command(
  OUTPUT ${packages}
  COMMAND ${LIFSCOPE_NPM} ci --ignore-scripts --no-audit --no-fund
  DEPENDS ${root}/package-lock.json
  WORKING_DIRECTORY ${root}
  VERBATIM)
add_custom_target(lifscope_wasm DEPENDS ${here}/lifscope.wasm ${packages})

# lifscope_assemble(SCRIPT OUTPUT FILE... ARGUMENTS WORD... DEPENDS FILE...) runs a build step that
# is written in TypeScript.
function(lifscope_assemble script)
  cmake_parse_arguments(step "" "" "OUTPUT;ARGUMENTS;DEPENDS" ${ARGN})
  set(root ${PROJECT_SOURCE_DIR})
  file(GLOB_RECURSE binding CONFIGURE_DEPENDS ${root}/js/*.ts ${root}/js/*.json)
  add_custom_command(
    OUTPUT ${step_OUTPUT}
    COMMAND node_modules/.bin/esbuild ${script} --bundle --packages=external --platform=node
            --format=esm | ${CMAKE_COMMAND} -E env WASI_LIBC_COPYRIGHT=${LIFSCOPE_WASI_COPYRIGHT}
            COMPILER_RT_COPYRIGHT=${LIFSCOPE_RUNTIME_COPYRIGHT}
            ${LIFSCOPE_NODE} --input-type=module - ${step_ARGUMENTS}
    DEPENDS lifscope_wasm ${root}/node_modules/.package-lock.json ${root}/LICENSE ${binding}
            ${step_DEPENDS}
    WORKING_DIRECTORY ${root}
    VERBATIM)
endfunction()

set(viewer ${PROJECT_BINARY_DIR}/life-scope.js)
file(GLOB_RECURSE interface CONFIGURE_DEPENDS ${root}/web/*.ts ${root}/web/viewer/*.css)
lifscope_assemble(web/assemble/viewer.ts
  OUTPUT ${viewer}
  ARGUMENTS ${here}/viewer.wasm ${viewer} ${LIFSCOPE_ZOPFLI}
  DEPENDS ${here}/viewer.wasm ${interface})
add_custom_target(lifscope_viewer DEPENDS ${viewer})
install(FILES ${viewer} DESTINATION ${CMAKE_INSTALL_DATADIR}/lifscope)

set(folder ${here}/package)
set(tarball ${PROJECT_BINARY_DIR}/lifscope-${PROJECT_VERSION}.tgz)
file(MAKE_DIRECTORY ${folder})
lifscope_assemble(js/assemble/main.ts
  OUTPUT ${folder}/index.js
  ARGUMENTS ${here}/lifscope.wasm ${PROJECT_VERSION} ${folder}
  DEPENDS ${here}/lifscope.wasm ${root}/docs/javascript.md)
add_custom_target(lifscope_js DEPENDS ${folder}/index.js)

add_custom_command(
  OUTPUT ${tarball}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}/types
  COMMAND ${CMAKE_COMMAND} -E copy ${viewer} ${folder}
  COMMAND node_modules/.bin/tsc -p js/tsconfig.types.json --outDir ${folder}/types
  COMMAND ${LIFSCOPE_NPM} pack --loglevel=error --pack-destination ${PROJECT_BINARY_DIR} ${folder}
  DEPENDS lifscope_js lifscope_viewer ${folder}/index.js ${viewer}
  WORKING_DIRECTORY ${root}
  VERBATIM)
add_custom_target(lifscope_npm ALL DEPENDS ${tarball})

set(timer ${PROJECT_BINARY_DIR}/bench/lifscope-calls-js)
add_custom_command(
  OUTPUT ${timer}
  COMMAND node_modules/.bin/esbuild bench/binding.ts --banner:js=\#!${LIFSCOPE_NODE} --format=cjs
          --log-level=warning --outfile=${timer}.cjs
  COMMAND chmod +x ${timer}.cjs
  COMMAND ${CMAKE_COMMAND} -E create_symlink lifscope-calls-js.cjs ${timer}
  DEPENDS lifscope_js ${root}/bench/binding.ts
  WORKING_DIRECTORY ${root}
  VERBATIM)
add_custom_target(lifscope_calls_js DEPENDS ${timer})
