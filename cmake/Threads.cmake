# Results are the same with threads and without, so neither pip nor a project that takes Carom in
# is made to find oneTBB. Carom's own build insists, or it could be packaged or timed without them by
# accident.
if(NOT DEFINED CAROM_THREADS OR CAROM_THREADS)
  find_package(TBB 2021 CONFIG QUIET)
endif()
if(NOT DEFINED CAROM_THREADS AND NOT TBB_FOUND AND (SKBUILD OR NOT PROJECT_IS_TOP_LEVEL))
  message(STATUS "Carom will use one thread, since oneTBB was not found")
  set(CAROM_THREADS OFF) # Not cached, so that it looks again next time.
  return()
endif()

option(CAROM_THREADS "Share large steps among threads, through oneTBB" ON)
if(CAROM_THREADS AND NOT TBB_FOUND)
  message(FATAL_ERROR "Carom needs oneTBB 2021 or later for its threads. On Debian or Ubuntu, run: "
    "apt install libtbb-dev\nOr do without them: -DCAROM_THREADS=OFF")
endif()
