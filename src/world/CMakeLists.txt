# The public API over the simulation.
target_sources(carom PRIVATE
  area.cpp
  body_changes.cpp
  body_reads.cpp
  check.cpp
  clock.cpp
  discs.cpp
  error.cpp
  figure.cpp
  grabs.cpp
  groups.cpp
  hash.cpp
  ledger.cpp
  link_changes.cpp
  link_reads.cpp
  links.cpp
  looks.cpp
  occupancy.cpp
  placement.cpp
  pushes.cpp
  queries.cpp
  scatter.cpp
  springs.cpp
  walls.cpp
  world.cpp)
