# Saved runs as a user sees them: these tests include only the public headers.
add_executable(saved_run_tests
  damage_test.cpp
  fixtures_test.cpp
  inventory.cpp
  menagerie.cpp
  resuming_test.cpp
  shapes_test.cpp)
target_compile_definitions(saved_run_tests PRIVATE CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(saved_run_tests PRIVATE -O0) # Their time goes into the engine.
target_link_libraries(saved_run_tests PRIVATE carom::carom GTest::gtest_main)
carom_allow_unity_build(saved_run_tests)
gtest_discover_tests(saved_run_tests)
