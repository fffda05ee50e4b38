# Forces that act on many bodies.
target_sources(carom PRIVATE
  forces/attraction.cpp
  forces/centers.cpp
  forces/clipping.cpp
  forces/drag.cpp
  forces/expansion.cpp
  forces/fields.cpp
  forces/flows.cpp
  forces/free_flight.cpp
  forces/gravitation.cpp
  forces/gusts.cpp
  forces/inverse_square.cpp
  forces/kepler.cpp
  forces/mass_tree.cpp
  forces/media.cpp
  forces/pair_search.cpp
  forces/passes.cpp
  forces/potential.cpp
  forces/pull_kernel.cpp
  forces/pulls.cpp
  forces/relaxation.cpp
  forces/resistances.cpp
  forces/scope.cpp
  forces/stiffness.cpp
  scene/forces.cpp
  world/forces.cpp)
