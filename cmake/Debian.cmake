# `cpack` makes a .deb of each component, so that the command brings no development files with it.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Carom authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS # Whatever the builder's umask is.
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_COMMAND_PACKAGE_NAME carom)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_COMMAND_PACKAGE_RECOMMENDS "ffmpeg, fonts-dejavu-core, fonts-wqy-microhei")
set(CPACK_DEBIAN_COMMAND_DESCRIPTION
  "The carom command plays scenes of bodies, springs, rods and cloth in a window,
and simulates them to pictures, films, plots and tables. Films need ffmpeg.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libcarom-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libhwy-dev (>= 1.0)")
if(CAROM_THREADS)
  string(APPEND CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS ", libtbb-dev (>= 2021)")
endif()
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
  "The static C++20 library, its headers, and its files for CMake and pkg-config.")

include(CPack)
