// Births and deaths. Deaths come before a step and births after it, so every body that the step
// reports is still there when it is over.
#pragma once

#include <cstddef>
#include <vector>

#include "forces/potential.hpp"
#include "state/state.hpp"
#include "world/check.hpp"
#include "world/figure.hpp"
#include "world/names.hpp"

namespace carom {

/// Holds only scratch memory.
class Births {
 public:
  /// Removes the bodies that would not live to the end of the next step.
  void retire_discs(State& state, Names& names);
  /// Adds the bodies that fell due during the last step, each as far along as it would be by now.
  void catch_up(State& state, Names& names, std::size_t most_bodies = kMostBodies);

 private:
  void catch_up(State& state, Names& names, Emitter& emitter, std::size_t most_bodies);
  bool afford(std::uint64_t work);
  void survey(const State& state, const Emitter& emitter);
  void bear(State& state, Names& names, Emitter& emitter, double age);
  /// The share of `way` that a disc can go from `start` before it would hit something.
  [[nodiscard]] double clear_share(Vec2 start, Vec2 way, double radius) const;

  PotentialMeter meter_;
  std::vector<Figure> obstacles_;  // Within one step's flight of the emitter at hand.
  // Of the present step.
  std::uint64_t work_left_ = 0;
  bool was_full_ = false;
  bool was_hurried_ = false;
};

}  // namespace carom
