# The simulation proper: everything below the public World.
target_sources(carom PRIVATE
  base/workers.cpp
  state/bodies.cpp
  world/step.cpp)
