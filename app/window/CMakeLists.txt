find_package(PkgConfig REQUIRED)
pkg_check_modules(Window REQUIRED IMPORTED_TARGET sdl2>=2.0.22 imgui)

add_library(carom_window STATIC
  canvas.cpp
  display.cpp
  gallery.cpp
  hand.cpp
  inspector.cpp
  knobs.cpp
  lesson.cpp
  live_plots.cpp
  mechanism.cpp
  number_fields.cpp
  parameters.cpp
  player.cpp
  plot_record.cpp
  saving.cpp
  setup.cpp
  sidebar.cpp
  stage.cpp
  theme.cpp
  timeline.cpp
  transport.cpp
  typed_number.cpp
  view.cpp)
target_link_libraries(carom_window PUBLIC carom_app PRIVATE PkgConfig::Window)
carom_allow_unity_build(carom_window)
