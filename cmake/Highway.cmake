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

  # WebAssembly has no dispatch at run time, so the host's headers are enough. They are reached
  # through a link, because their folder also holds the host's C library.
  find_path(CAROM_HIGHWAY_HEADERS hwy/highway.h
    HINTS ${EMSCRIPTEN_ROOT_PATH}/../../include # Beside conda-forge's Emscripten.
    PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(folder ${PROJECT_BINARY_DIR}/highway)
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${CAROM_HIGHWAY_HEADERS}/hwy ${folder}/hwy SYMBOLIC)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
  # Highway 1.0.3 has no doubles in its WebAssembly target. Its portable one is plain loops over
  # 128 bits, which give the same results, but are larger and slower.
  file(STRINGS ${folder}/hwy/ops/wasm_128-inl.h has_doubles REGEX "wasm_f64x2_add")
  if(NOT has_doubles)
    target_compile_definitions(${target} PRIVATE HWY_COMPILE_ONLY_EMU128)
  endif()
endfunction()
