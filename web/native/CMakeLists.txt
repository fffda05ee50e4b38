# The engine as WebAssembly with no glue, which web/src/engine.ts loads.
get_target_property(library_sources carom SOURCES)
list(TRANSFORM library_sources PREPEND ${PROJECT_SOURCE_DIR}/src/ REGEX "^[^/]")

set(api_sources ${library_sources})
list(FILTER api_sources INCLUDE REGEX "/src/(measure|scene|scene/saved|world)/[^/]*$")
list(FILTER api_sources EXCLUDE REGEX "/(step|legs)\\.cpp$")
set(step_sources ${library_sources})
list(REMOVE_ITEM step_sources ${api_sources})
list(APPEND api_sources
  bodies.cpp
  call.cpp
  exports.cpp
  fixtures.cpp
  joints.cpp
  lessons.cpp
  links.cpp
  runtime.cpp
  tables.cpp
  world.cpp)
# The rest of a picture is drawn in TypeScript, but a scene is framed as the window frames it.
foreach(source framing look viewport)
  list(APPEND api_sources ${PROJECT_SOURCE_DIR}/src/draw/${source}.cpp)
endforeach()

# Compiles `sources` like the library's, with further options.
function(carom_add_objects target sources)
  add_library(${target} OBJECT ${sources})
  foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET ${target} PROPERTY ${property} $<TARGET_PROPERTY:carom,${property}>)
  endforeach()
  # V8 leaves WebAssembly for each memory.copy, which is slow for one struct.
  target_compile_options(${target} PRIVATE -flto -mno-bulk-memory-opt ${ARGN})
  carom_link_highway(${target})
  carom_allow_unity_build(${target})
endfunction()

# Every page downloads all of it, but only a step needs speed.
carom_add_objects(carom_api "${api_sources}" -Oz)
carom_add_objects(carom_step "${step_sources}" -O2)

add_executable(carom_linked $<TARGET_OBJECTS:carom_api> $<TARGET_OBJECTS:carom_step>)
set_target_properties(carom_linked PROPERTIES SUFFIX .wasm LINKER_LANGUAGE CXX)
target_link_options(carom_linked PRIVATE -O1 -g2 -Wl,--lto-O2 -msimd128 -fwasm-exceptions
  --no-entry -sSTANDALONE_WASM -sSUPPORT_LONGJMP=0 -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH
  -sGLOBAL_BASE=1024 -sSTACK_SIZE=256KB -sINITIAL_HEAP=256KB)

# Above -O1 Emscripten would run wasm-opt itself, with flags that conda-forge's lacks.
find_program(CAROM_WASM_OPT wasm-opt REQUIRED
  HINTS ${EMSCRIPTEN_ROOT_PATH}/../bin ${EMSCRIPTEN_ROOT_PATH}/../../bin)
set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int
  reference-types sign-ext simd)
list(TRANSFORM features PREPEND --enable-)
set(module ${PROJECT_BINARY_DIR}/carom.wasm)
add_custom_command(OUTPUT ${module} DEPENDS carom_linked
  COMMAND ${CAROM_WASM_OPT} ${features} -O2 --low-memory-unused --zero-filled-memory
    --traps-never-happen --strip-debug --strip-producers --strip-target-features
    $<TARGET_FILE:carom_linked> -o ${module})
add_custom_target(carom_web DEPENDS ${module})
