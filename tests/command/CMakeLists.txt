function(carom_add_command_tests name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${name} PRIVATE CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE carom::carom GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

carom_add_command_tests(scene_tests
  collision_table_test.cpp
  formula_test.cpp
  json5_test.cpp
  lessons_test.cpp
  numbers_test.cpp
  parameters_test.cpp
  quantity_test.cpp
  scene_joints_test.cpp
  scene_mistakes_test.cpp
  scene_test.cpp
  shipped_scenes_test.cpp
  summary_test.cpp
  tables_test.cpp)
carom_allow_unity_build(scene_tests)

# The first Python on the path may not be the one that sees the system's packages.
function(carom_check_python_modules result python)
  execute_process(COMMAND ${python} -c "import json5, jsonschema" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(CAROM_PYTHON_WITH_JSONSCHEMA python3 VALIDATOR carom_check_python_modules)

add_executable(scene_verdicts scene_verdicts.cpp)
target_include_directories(scene_verdicts PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(scene_verdicts PRIVATE carom::carom)
add_test(NAME Schema.AgreesWithTheReader
  COMMAND ${CAROM_PYTHON_WITH_JSONSCHEMA} ${CMAKE_CURRENT_SOURCE_DIR}/schema_test.py
          $<TARGET_FILE:scene_verdicts>)

if(CAROM_BUILD_COMMAND)
  find_package(PNG REQUIRED)
  carom_add_command_tests(command_tests
    command_test.cpp
    draw_joints_test.cpp
    draw_overlays_test.cpp
    draw_shapes_test.cpp
    draw_surfaces_test.cpp
    draw_test.cpp
    draw_views_test.cpp
    measuring_test.cpp
    nothing_lost_test.cpp
    plots_test.cpp
    sandbox.cpp)
  target_link_libraries(command_tests PRIVATE carom_app PNG::PNG)
  if(CAROM_BUILD_WINDOW)
    target_sources(command_tests PRIVATE player_joints_test.cpp player_lessons_test.cpp
                                         player_test.cpp window_test.cpp)
    target_link_libraries(command_tests PRIVATE carom_window)
  endif()
  carom_allow_unity_build(command_tests)
  target_compile_options(command_tests PRIVATE -O0) # They wait on the command far more than they run.
  target_compile_definitions(command_tests PRIVATE CAROM_COMMAND="$<TARGET_FILE:carom_command>")
  add_dependencies(command_tests carom_command)
endif()
