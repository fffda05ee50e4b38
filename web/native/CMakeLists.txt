# The engine as WebAssembly with no glue, which web/src/engine.ts loads. There are two modules of the
# same sources and with the same results: carom.wasm for speed, and carom_small.wasm to keep the
# classic script small and quick to unpack. They share all that does not run in a step.
get_target_property(library_sources carom SOURCES)
list(TRANSFORM library_sources PREPEND ${PROJECT_SOURCE_DIR}/src/ REGEX "^[^/]")
list(FILTER library_sources EXCLUDE REGEX "/base/numbers\\.cpp$")

set(api_sources ${library_sources})
list(FILTER api_sources INCLUDE REGEX "/src/(scene|scene/saved|world)/[^/]*$")
list(FILTER api_sources EXCLUDE REGEX "/(step|legs)\\.cpp$")
set(step_sources ${library_sources})
list(REMOVE_ITEM step_sources ${api_sources})
list(APPEND api_sources
  bodies.cpp
  call.cpp
  exports.cpp
  fixtures.cpp
  links.cpp
  numbers.cpp
  runtime.cpp
  world.cpp)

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

carom_add_objects(carom_api "${api_sources}" -Oz)
carom_add_objects(carom_step "${step_sources}" -O2)
carom_add_objects(carom_small_step "${step_sources}" -Oz -DCAROM_BUILD_FOR_SIZE)

find_program(CAROM_WASM_OPT wasm-opt REQUIRED
  HINTS ${EMSCRIPTEN_ROOT_PATH}/../bin ${EMSCRIPTEN_ROOT_PATH}/../../bin)
add_custom_target(carom_web)

# Links NAME.wasm, and runs the given passes of wasm-opt on it. Above -O1 Emscripten would do that
# itself, with flags that conda-forge's lacks. The linker's -O0 leaves strings in the order of their
# use, which the packer foresees.
function(carom_add_module name passes)
  set(target ${name}_linked)
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES SUFFIX .wasm LINKER_LANGUAGE CXX)
  target_link_options(${target} PRIVATE -O1 -g2 -Wl,--lto-O2,-O0 -msimd128 -fwasm-exceptions
    --no-entry -sSTANDALONE_WASM -sSUPPORT_LONGJMP=0 -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH
    -sGLOBAL_BASE=1024 -sSTACK_SIZE=256KB -sINITIAL_HEAP=256KB)

  set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int
    reference-types sign-ext simd)
  list(TRANSFORM features PREPEND --enable-)
  set(module ${PROJECT_BINARY_DIR}/${name}.wasm)
  add_custom_command(OUTPUT ${module} DEPENDS ${target}
    COMMAND ${CAROM_WASM_OPT} ${features} ${passes} --low-memory-unused --zero-filled-memory
      --traps-never-happen --strip-debug --strip-producers --strip-target-features
      $<TARGET_FILE:${target}> -o ${module})
  add_custom_target(${name}_module DEPENDS ${module})
  add_dependencies(carom_web ${name}_module)
endfunction()

carom_add_module(carom -O2 $<TARGET_OBJECTS:carom_api> $<TARGET_OBJECTS:carom_step>)
# It packs smaller if no two values share a local.
carom_add_module(carom_small "-Oz;--ssa-nomerge"
  $<TARGET_OBJECTS:carom_api> $<TARGET_OBJECTS:carom_small_step>)

foreach(side pack unpack)
  carom_add_module(carom_${side} -O2 packing/${side}.cpp)
  target_compile_features(carom_${side}_linked PRIVATE cxx_std_20)
  target_compile_options(carom_${side}_linked PRIVATE -O2 -msimd128 -fno-exceptions)
endforeach()
target_compile_definitions(carom_pack_linked PRIVATE
  _LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST)
