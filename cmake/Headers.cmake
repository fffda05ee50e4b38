# Libraries of headers alone, which serve any target, WebAssembly too.

# Lets `target` include one `folder` of the host's headers, which has the file `sample`. It is
# reached through a link, because the host's C library lies beside it.
function(carom_include_host_headers target folder sample package)
  string(TOUPPER CAROM_${folder}_HEADERS found)
  find_path(${found} ${folder}/${sample}
    HINTS ${EMSCRIPTEN_ROOT_PATH}/../../include # Beside conda-forge's Emscripten.
    PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH)
  if(NOT ${found})
    message(FATAL_ERROR "Carom needs ${folder}/${sample}. On Debian or Ubuntu, run: apt install "
      "${package}\nIf it is in a place of your own, add that to CMAKE_PREFIX_PATH.")
  endif()
  set(links ${PROJECT_BINARY_DIR}/headers)
  file(MAKE_DIRECTORY ${links})
  file(CREATE_LINK ${${found}}/${folder} ${links}/${folder} SYMBOLIC)
  target_include_directories(${target} SYSTEM PRIVATE ${links})
endfunction()
