# Forces that act on many bodies.
target_sources(carom PRIVATE
  forces/drag.cpp
  forces/fields.cpp
  forces/flows.cpp
  forces/free_flight.cpp
  forces/gusts.cpp
  forces/scope.cpp
  scene/forces.cpp
  world/forces.cpp)
