find_package(fmt REQUIRED)
find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)

add_executable(carom_bench
  accuracy.cpp
  drawing.cpp
  engine_carom.cpp
  engine_chipmunk.cpp
  main.cpp
  race.cpp
  workloads.cpp)
target_include_directories(carom_bench SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
target_link_libraries(carom_bench PRIVATE carom::carom carom_raster fmt::fmt ${CHIPMUNK_LIBRARY})
carom_allow_unity_build(carom_bench)
