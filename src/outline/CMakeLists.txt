# From the definitions of shapes to convex parts and their mass.
target_sources(carom PRIVATE
  moments.cpp
  region.cpp
  shape_check.cpp
  solid.cpp)
