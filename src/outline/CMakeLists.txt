# From the definitions of shapes to convex parts and their mass.
target_sources(carom PRIVATE
  boundary.cpp
  grid.cpp
  inset.cpp
  moments.cpp
  path_flattening.cpp
  path_reader.cpp
  pieces.cpp
  region.cpp
  shape_check.cpp
  simple_boundary.cpp
  solid.cpp
  tessellation.cpp
  triangulation.cpp)
