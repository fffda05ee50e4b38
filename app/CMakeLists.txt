find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)

add_executable(carom_command
  csv.cpp
  files.cpp
  interrupt.cpp
  main.cpp
  outputs.cpp
  progress.cpp
  report.cpp
  run.cpp)
target_compile_definitions(carom_command PRIVATE CAROM_VERSION="${PROJECT_VERSION}")
target_link_libraries(carom_command PRIVATE carom::carom carom_draw CLI11::CLI11 fmt::fmt)
set_target_properties(carom_command PROPERTIES
  OUTPUT_NAME carom
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
