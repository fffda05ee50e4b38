# Only the readers report their coverage. The solver's loops would drown it, and slow the tests.
target_compile_options(carom PRIVATE -fsanitize=fuzzer-no-link
  -fsanitize-coverage-allowlist=${CMAKE_CURRENT_SOURCE_DIR}/readers.txt)

function(carom_add_fuzzer name seeds)
  cmake_parse_arguments(fuzzer "" "" SOURCES ${ARGN})
  add_executable(${name} ${name}.cpp ${fuzzer_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE carom::carom)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  carom_allow_unity_build(${name})

  file(GLOB seeds CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${seeds})
  list(JOIN seeds "," seeds)
  # Traced comparisons take in addresses, and without them the run is the same each time.
  add_test(NAME Fuzz.${name}
    COMMAND ${name} -seed=1 -use_cmp=0 -use_memmem=0 -verbosity=0 -seed_inputs=${seeds}
      ${fuzzer_UNPARSED_ARGUMENTS})
endfunction()

carom_add_fuzzer(scene_fuzzer scenes/*.json5 -runs=5000 SOURCES mutator.cpp)
carom_add_fuzzer(saved_run_fuzzer tests/compatibility/v*/runs/*.json -runs=500 SOURCES mutator.cpp)
carom_add_fuzzer(path_fuzzer tests/fuzz/paths/*.txt -runs=5000)
