# Never shared: definitions gain fields, so no binary interface could last.
add_library(carom STATIC)
add_library(carom::carom ALIAS carom)
target_compile_features(carom PUBLIC cxx_std_20)
target_include_directories(carom
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

if(NOT PROJECT_IS_TOP_LEVEL)
  # Another project's flags reach these sources too. It may have none, or ones that break exactness.
  target_compile_options(carom PRIVATE $<$<CONFIG:>:-O2> -fno-fast-math)
endif()
if(BUILD_SHARED_LIBS)
  set_target_properties(carom PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()

# A fused multiply-add rounds differently, so it would tie the bits to the processor.
target_compile_options(carom PRIVATE -ffp-contract=off -fno-math-errno)

if(EMSCRIPTEN)
  target_compile_options(carom PUBLIC -msimd128 -fwasm-exceptions)
  target_link_options(carom PUBLIC -msimd128 -fwasm-exceptions)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/Headers.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Highway.cmake)
carom_link_highway(carom)
carom_include_host_headers(carom tao pegtl.hpp tao-pegtl-dev)

if(CAROM_THREADS)
  target_link_libraries(carom PRIVATE TBB::tbb)
endif()
target_compile_definitions(carom PRIVATE CAROM_THREADS=$<BOOL:${CAROM_THREADS}>)
target_compile_definitions(carom PRIVATE CAROM_ASSERTIONS=$<BOOL:${CAROM_BUILD_TESTS}>)

target_sources(carom PRIVATE base/exponential.cpp base/id_table.cpp base/numbers.cpp base/spelling.cpp
  base/unicode.cpp)
include(engine.cmake)
include(forces.cmake)
add_subdirectory(formula)
add_subdirectory(outline)
add_subdirectory(world)
add_subdirectory(scene)
add_subdirectory(measure)
carom_allow_unity_build(carom)
