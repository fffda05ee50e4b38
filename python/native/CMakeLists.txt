# The module carom._native, and the files that go into the wheel beside it.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native NB_SUPPRESS_WARNINGS
  call.cpp
  module.cpp
  operations.cpp
  pictures.cpp
  runner.cpp
  shared_scene.cpp
  traces.cpp)
target_compile_definitions(_native PRIVATE CAROM_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE carom_draw)
# The linker may take the engine's inline functions from here, and they must keep their bits.
target_compile_options(_native PRIVATE -ffp-contract=off)
target_compile_options(nanobind-static PRIVATE -w)
set_target_properties(_native PROPERTIES COMPILE_WARNING_AS_ERROR "$ENV{CAROM_WARNINGS_AS_ERRORS}")
set_target_properties(carom carom_draw PROPERTIES POSITION_INDEPENDENT_CODE ON)
# Assertions name their files. From the root, ccache finds a clone's to be the checkout's.
target_compile_options(carom PRIVATE -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
carom_allow_unity_build(_native)

install(TARGETS _native DESTINATION carom)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scenes/ DESTINATION carom/data)

# These are compiled in, or are added when the wheel is repaired. The paths are Debian's.
set(notices ${SKBUILD_METADATA_DIR}/licenses)
if(SKBUILD)
  install(FILES /usr/share/common-licenses/Apache-2.0 OPTIONAL DESTINATION ${notices})
  foreach(package libhwy-dev libtbb-dev tao-pegtl-dev)
    install(FILES /usr/share/doc/${package}/copyright OPTIONAL DESTINATION ${notices}
      RENAME copyright.${package})
  endforeach()
  file(GLOB nanobind_licence ${NB_DIR}/../nanobind-*.dist-info/licenses/LICENSE)
  install(FILES ${nanobind_licence} DESTINATION ${notices} RENAME copyright.nanobind)
endif()
