# The engine as a user sees it: these tests include only the public headers.
add_executable(engine_tests
  any_call.cpp
  any_calls_test.cpp
  any_def.cpp
  api_test.cpp
  arcs_test.cpp
  attraction_test.cpp
  belts_test.cpp
  builders_test.cpp
  charges_test.cpp
  cloth_test.cpp
  contacts_test.cpp
  emitters_test.cpp
  errors_test.cpp
  events_test.cpp
  flows_test.cpp
  forces_on_shapes_test.cpp
  forces_test.cpp
  formula_forces_test.cpp
  gas_test.cpp
  general_solver.cpp
  gravitation_test.cpp
  hinged_heaps_test.cpp
  holding_shapes_test.cpp
  impacts_test.cpp
  invariants_test.cpp
  joined_surfaces_test.cpp
  joint_api_test.cpp
  joints_test.cpp
  lab.cpp
  large_worlds_test.cpp
  lennard_jones_test.cpp
  limits_test.cpp
  motors_test.cpp
  one_way_test.cpp
  overlaps_test.cpp
  link_api_test.cpp
  lossless_test.cpp
  own_forces_test.cpp
  passivity_test.cpp
  piles_test.cpp
  polygon_contacts_test.cpp
  polygon_impacts_test.cpp
  queries_test.cpp
  random_mechanisms_test.cpp
  random_outlines_test.cpp
  resistance_test.cpp
  rods_test.cpp
  rolling_test.cpp
  ropes_test.cpp
  running_test.cpp
  scatter_test.cpp
  sensors_test.cpp
  shape_api_test.cpp
  shape_scatter_test.cpp
  sleep_test.cpp
  solid_links_and_shapes_test.cpp
  solid_links_test.cpp
  springs_test.cpp
  static_friction_test.cpp
  subdomains_test.cpp
  surface_api_test.cpp
  symmetry_test.cpp
  tight_spots_test.cpp
  trial.cpp)
target_link_libraries(engine_tests PRIVATE carom::carom GTest::gtest_main rapidcheck)
carom_allow_unity_build(engine_tests)
# Scenes are then built with the same bits everywhere, as they are stepped.
target_compile_options(engine_tests PRIVATE -ffp-contract=off)

# CTest fixes the seed of the random scenes. Run the program by itself to try new ones.
gtest_discover_tests(engine_tests PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
