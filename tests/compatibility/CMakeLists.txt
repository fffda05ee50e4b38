# See README.md. The JavaScript is run from web/tests.
add_executable(v1_tests v1/cpp/bodies.cpp v1/cpp/builders.cpp v1/cpp/fixtures.cpp v1/cpp/links.cpp
  v1/cpp/limits.cpp v1/cpp/scenes.cpp v1/cpp/world.cpp)
target_link_libraries(v1_tests PRIVATE carom::carom GTest::gtest_main)
target_compile_options(v1_tests PRIVATE -O0)
# As one piece, which is quick. No advice from a later compiler or from clang-tidy could be taken.
set_target_properties(v1_tests PROPERTIES
  UNITY_BUILD ON COMPILE_WARNING_AS_ERROR OFF EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME Compatibility.V1Library COMMAND v1_tests
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/v1)

if(CAROM_BUILD_COMMAND)
  add_test(NAME Compatibility.V1Command
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/v1/command.sh $<TARGET_FILE:carom_command>)
endif()
