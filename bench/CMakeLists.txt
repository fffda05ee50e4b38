find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
find_package(box2d 3.2...<3.3 QUIET) # Its joints are defined differently in each minor version.

add_executable(carom_bench
  accuracy.cpp
  chart.cpp
  child.cpp
  contests_carom.cpp
  contests_rivals.cpp
  contests_shapes.cpp
  drawing.cpp
  engine_all_pairs.cpp
  engine_box2d.cpp
  engine_carom.cpp
  engine_chipmunk.cpp
  engine_node.cpp
  gallery.cpp
  main.cpp
  race.cpp
  scene_text.cpp
  table.cpp
  workload.cpp
  workloads_discs.cpp
  workloads_polygons.cpp)
target_compile_definitions(carom_bench PRIVATE
  CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  CAROM_BENCH_BOX2D=$<BOOL:${box2d_FOUND}>)
target_include_directories(carom_bench SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
target_link_libraries(carom_bench PRIVATE
  carom::carom carom_raster fmt::fmt Threads::Threads
  ${CHIPMUNK_LIBRARY} $<TARGET_NAME_IF_EXISTS:box2d::box2d>)
carom_allow_unity_build(carom_bench)
# Compiled apart, since GCC warns of a mismatch wherever it inlines this file's new and delete.
target_sources(carom_bench PRIVATE heap.cpp)
