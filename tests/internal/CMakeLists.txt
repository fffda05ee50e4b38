# The parts of the engine that the public API cannot isolate.
add_executable(internal_tests
  arena_test.cpp
  broad_phase_test.cpp
  calendar_queue_test.cpp
  emission_test.cpp
  free_bodies_test.cpp
  halo_test.cpp
  hulls_test.cpp
  ledger_test.cpp
  cached_island_test.cpp
  obstacles_test.cpp
  outline_test.cpp
  path_test.cpp
  query_index_test.cpp
  radix_sort_test.cpp
  sleeping_islands_test.cpp
  row_test.cpp
  static_grid_test.cpp
  time_of_impact_test.cpp
  until_test.cpp
  vector_targets_test.cpp
  workers_test.cpp)
target_include_directories(internal_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(internal_tests PRIVATE carom::carom GTest::gtest_main rapidcheck)
carom_link_highway(internal_tests)
carom_allow_unity_build(internal_tests)
target_compile_options(internal_tests PRIVATE -ffp-contract=off)
target_compile_definitions(internal_tests PRIVATE CAROM_ASSERTIONS=1)

gtest_discover_tests(internal_tests PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
