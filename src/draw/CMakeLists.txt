# Frames, and the back ends that need no library. All of it also builds as WebAssembly.
add_library(carom_draw STATIC
  axes.cpp
  bodies.cpp
  captions.cpp
  chart.cpp
  curve.cpp
  fields.cpp
  framing.cpp
  free_body.cpp
  gauges.cpp
  illustrator.cpp
  joints.cpp
  labels.cpp
  links.cpp
  look.cpp
  marks.cpp
  mesh.cpp
  outlines.cpp
  plots.cpp
  quantity_plot.cpp
  ruler.cpp
  scan_converter.cpp
  scenery.cpp
  step_paths.cpp
  strobe.cpp
  surfaces.cpp
  svg.cpp
  trails.cpp
  typography.cpp
  viewport.cpp)
target_include_directories(carom_draw PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_compile_options(carom_draw PRIVATE -fno-math-errno)
target_link_libraries(carom_draw PUBLIC carom::carom)
carom_allow_unity_build(carom_draw)

# Frames as pixels, and for print.
if(CAROM_BUILD_COMMAND OR CAROM_BUILD_BENCH)
  find_package(PNG REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(Pango REQUIRED IMPORTED_TARGET pangocairo cairo-pdf)

  add_library(carom_raster STATIC pdf.cpp png.cpp raster.cpp text.cpp)
  target_compile_options(carom_raster PRIVATE -fno-math-errno)
  target_link_libraries(carom_raster PUBLIC carom_draw PRIVATE PNG::PNG PkgConfig::Pango)
  carom_allow_unity_build(carom_raster)
endif()
