find_package(PkgConfig REQUIRED)
pkg_check_modules(Window REQUIRED IMPORTED_TARGET sdl2>=2.0.22 imgui)

target_sources(carom_app PRIVATE
  canvas.cpp
  display.cpp
  gallery.cpp
  hand.cpp
  knobs.cpp
  player.cpp
  sidebar.cpp
  stage.cpp
  theme.cpp
  timeline.cpp
  transport.cpp
  view.cpp)
target_link_libraries(carom_app PRIVATE PkgConfig::Window)
