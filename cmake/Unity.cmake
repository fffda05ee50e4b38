# With CAROM_UNITY_BUILD, compiles each folder of a target's sources as one. They are many small files
# over the same large headers, so that makes a clean build and clang-tidy several times faster. In
# return, the files of one folder must not share a private name.
function(carom_allow_unity_build target)
  if(NOT CAROM_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "_kernel\\.cpp$") # Highway has these include themselves.
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    # Clang's analyser looks into included sources only from a file with this in its name.
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${folder})
  endforeach()
endfunction()
