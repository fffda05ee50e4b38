# What `cmake --install` gives, in two components. The files find each other by relative paths, so
# the prefix may be chosen as late as that, and moved afterwards.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The library

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS carom EXPORT carom INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/carom TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/libcarom-dev RENAME copyright)

set(made ${PROJECT_BINARY_DIR}/install)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/carom)
configure_file(cmake/carom-config.cmake.in ${made}/carom-config.cmake @ONLY)
write_basic_package_version_file(${made}/carom-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT carom NAMESPACE carom:: FILE carom-targets.cmake DESTINATION ${config_folder})
install(FILES ${made}/carom-config.cmake ${made}/carom-config-version.cmake
  DESTINATION ${config_folder})

file(RELATIVE_PATH libdir_to_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(required_modules libhwy)
if(CAROM_THREADS)
  string(APPEND required_modules ", tbb")
endif()
configure_file(cmake/carom.pc.in ${made}/carom.pc @ONLY)
install(FILES ${made}/carom.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The command

if(CAROM_BUILD_COMMAND)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME command)
  install(TARGETS carom_command)
  install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/carom)
  install(FILES schema/scene.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/carom)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/carom RENAME copyright)
  # These are compiled into the command, so their notices go with it. The paths are Debian's.
  set(built_in cli11)
  if(CAROM_BUILD_WINDOW)
    list(APPEND built_in imgui stb)
  endif()
  foreach(library IN LISTS built_in)
    install(FILES /usr/share/doc/lib${library}-dev/copyright OPTIONAL
      DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/carom RENAME copyright.${library})
  endforeach()
endif()
