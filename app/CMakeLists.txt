find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.json5)
set(embed ${PROJECT_SOURCE_DIR}/cmake/EmbedScenes.cmake)
add_custom_command(OUTPUT built_in_scenes.cpp
  COMMAND ${CMAKE_COMMAND} "-DSCENES=${scenes}" -DSTARTER=${CMAKE_CURRENT_SOURCE_DIR}/starter.json5
          -DOUTPUT=built_in_scenes.cpp -P ${embed}
  DEPENDS ${scenes} starter.json5 ${embed}
  COMMENT "Embedding the scenes"
  VERBATIM)

# Scenes in, and files out.
add_library(carom_app STATIC
  built_in_scenes.cpp
  csv.cpp
  experiment.cpp
  ffmpeg.cpp
  files.cpp
  film.cpp
  findings.cpp
  interrupt.cpp
  memory.cpp
  outputs.cpp
  pictures.cpp
  plots.cpp
  progress.cpp
  report.cpp
  run.cpp
  saved_run.cpp
  scene_source.cpp
  sweep.cpp
  sweep_results.cpp
  sweep_values.cpp
  typed_numbers.cpp
  wanted_bodies.cpp
  wanted_joints.cpp)
target_include_directories(carom_app PUBLIC .)
target_link_libraries(carom_app PUBLIC carom_raster fmt::fmt PRIVATE Threads::Threads)
carom_allow_unity_build(carom_app)

add_executable(carom_command command_line.cpp main.cpp)
target_compile_definitions(carom_command PRIVATE CAROM_VERSION="${PROJECT_VERSION}")
# It runs once, so optimising CLI11's templates would only slow the build.
target_compile_options(carom_command PRIVATE -O0)
target_link_libraries(carom_command PRIVATE carom_app CLI11::CLI11)
set_target_properties(carom_command PROPERTIES
  OUTPUT_NAME carom
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(CAROM_BUILD_WINDOW)
  add_subdirectory(window)
  target_link_libraries(carom_command PRIVATE carom_window)
else()
  target_sources(carom_command PRIVATE no_window.cpp)
endif()
