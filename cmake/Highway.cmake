# Gives `target` the Highway SIMD library.
function(carom_link_highway target)
  if(NOT EMSCRIPTEN)
    if(NOT TARGET hwy::hwy)
      find_package(hwy 1.0 CONFIG QUIET)
    endif()
    if(NOT TARGET hwy::hwy)
      message(FATAL_ERROR "Carom needs Highway 1.0 or later, a SIMD library. On Debian or Ubuntu, "
        "run: apt install libhwy-dev\nIf it is in a place of your own, add that to CMAKE_PREFIX_PATH.")
    endif()
    target_link_libraries(${target} PRIVATE hwy::hwy)
    return()
  endif()

  # WebAssembly has no dispatch at run time, so the host's headers are enough.
  carom_include_host_headers(${target} hwy highway.h libhwy-dev)
  # Highway 1.0.3 has no doubles in its WebAssembly target. Its portable one is plain loops over
  # 128 bits, which give the same results, but are larger and slower.
  file(STRINGS ${CAROM_HWY_HEADERS}/hwy/ops/wasm_128-inl.h has_doubles REGEX "wasm_f64x2_add")
  if(NOT has_doubles)
    target_compile_definitions(${target} PRIVATE HWY_COMPILE_ONLY_EMU128)
  endif()
endfunction()
