# The engine as one WebAssembly module with no glue, which web/src/engine.ts loads. It compiles the
# library's sources anew, since only those that run in a step are worth their size at full speed.
get_target_property(library_sources carom SOURCES)
list(TRANSFORM library_sources PREPEND ${PROJECT_SOURCE_DIR}/src/ REGEX "^[^/]")
list(FILTER library_sources EXCLUDE REGEX "/base/numbers\\.cpp$")

set(small_sources ${library_sources})
list(FILTER small_sources INCLUDE REGEX "/src/(scene|world)/[^/]*$")
list(FILTER small_sources EXCLUDE REGEX "/(step|legs)\\.cpp$")
set(fast_sources ${library_sources})
list(REMOVE_ITEM fast_sources ${small_sources})

add_library(carom_web_step OBJECT ${fast_sources})
add_executable(carom_web ${small_sources}
  bodies.cpp
  call.cpp
  exports.cpp
  fixtures.cpp
  json.cpp
  links.cpp
  numbers.cpp
  runtime.cpp
  world.cpp)
target_link_libraries(carom_web PRIVATE carom_web_step)

foreach(target carom_web carom_web_step)
  foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET ${target} PROPERTY ${property} $<TARGET_PROPERTY:carom,${property}>)
  endforeach()
  carom_link_highway(${target})
  carom_allow_unity_build(${target})
endforeach()

# A step throws nothing but bad_alloc, so it needs no code to clean up after exceptions.
target_compile_options(carom_web_step PRIVATE -O2 -flto -fno-exceptions)
target_compile_options(carom_web PRIVATE -Oz -flto)
target_link_options(carom_web PRIVATE
  -O1 -Wl,--lto-O2 -msimd128 -fwasm-exceptions
  --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc -sSUPPORT_LONGJMP=0
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=256KB -sINITIAL_MEMORY=512KB)
set_target_properties(carom_web PROPERTIES
  OUTPUT_NAME carom SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
