# With CAROM_UNITY_BUILD, compiles a target's sources as one. Where a target is many small files over
# the same large headers, that makes a clean build and clang-tidy several times faster.
function(carom_allow_unity_build target)
  if(NOT CAROM_UNITY_BUILD)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  # Clang's analyser looks into included sources only from a file with this in its name.
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP UnifiedSource)
endfunction()
