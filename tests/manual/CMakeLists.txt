# The manual's C++ examples, taken from its pages. The rest are in web/tests/manual.test.js.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT examples.cpp
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -DOUTPUT=examples.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/GatherExamples.cmake
  DEPENDS ${pages} GatherExamples.cmake examples.cpp.in
  COMMENT "Gathering the manual's examples"
  VERBATIM)

add_executable(manual_examples ${CMAKE_CURRENT_BINARY_DIR}/examples.cpp)
target_link_libraries(manual_examples PRIVATE carom::carom)
# An example may hide what it is given, and need not use what it reads.
target_compile_options(manual_examples PRIVATE -O0 -Wno-shadow -Wno-unused)
set_target_properties(manual_examples PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # Spares clang-tidy.
add_test(NAME Manual.CppExamplesRun COMMAND manual_examples)
