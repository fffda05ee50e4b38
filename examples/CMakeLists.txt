# Builds NAME.cpp, with a test that its output matches the regular expression `expected`.
function(carom_add_example name expected)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE carom::carom)
  if(EMSCRIPTEN)
    target_link_options(${name} PRIVATE -sSINGLE_FILE=1 -sALLOW_MEMORY_GROWTH=1 -sEXIT_RUNTIME=1)
  endif()
  add_test(NAME Examples.${name} COMMAND ${name})
  set_tests_properties(Examples.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

# A fall of 4.9 m takes 1 s, and the first rebound 2 × 0.8 s.
carom_add_example(bouncing_ball "1.000 s: lands at 9.80 m/s\n2.600 s: lands at 7.84 m/s")
carom_add_example(pendulum "0.6 s: the rod breaks at 29 N")
carom_add_example(scene_text "\"steps\": 120,.*\"name\": \"ball39\"")
