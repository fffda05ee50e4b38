add_library(carom)
add_library(carom::carom ALIAS carom)
target_compile_features(carom PUBLIC cxx_std_20)
target_include_directories(carom
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

# A fused multiply-add rounds differently, so it would tie the bits to the processor.
target_compile_options(carom PRIVATE -ffp-contract=off -fno-math-errno)

find_package(hwy 1.0 CONFIG REQUIRED)
target_link_libraries(carom PRIVATE hwy::hwy)

if(CAROM_THREADS)
  find_package(TBB REQUIRED)
  target_link_libraries(carom PRIVATE TBB::tbb)
endif()
target_compile_definitions(carom PRIVATE CAROM_THREADS=$<BOOL:${CAROM_THREADS}>)

include(engine.cmake)
add_subdirectory(world)
add_subdirectory(scene)
