# Forces that act on many bodies.
target_sources(carom PRIVATE
  forces/drag.cpp
  forces/free_flight.cpp
  scene/forces.cpp
  world/forces.cpp)
