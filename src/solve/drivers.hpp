#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "solve/slice_force.hpp"

namespace carom {

/// Keeps driven bodies on their courses. They have no inverse mass, so nothing else can move them.
class Drivers final : public SliceForce {
 public:
  void enrol(const Leg& leg, Slicing& slicing) override;
  bool load(const Leg& leg, std::uint8_t rung, const SlicedBodies& bodies) override;
  void accelerate(const Leg& leg, const Kick& kick, SlicedBodies& bodies) override;

 private:
  struct Course {
    std::uint32_t mover;
    const Drive* drive;
    Vec2 center;   // Of its sway, as the leg began.
    double omega;  // Of its quickest term.
  };

  ArenaList<Course> all_;
  ByRung<Course> courses_;
};

}  // namespace carom
