# Apart from the engine, which so needs no graphics library.
find_package(PNG REQUIRED)

add_library(carom_draw STATIC frame.cpp png.cpp raster.cpp)
target_include_directories(carom_draw PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(carom_draw PUBLIC carom::carom PRIVATE PNG::PNG)
