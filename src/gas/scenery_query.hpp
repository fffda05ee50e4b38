#pragma once

#include <cstdint>
#include <vector>

#include "base/room.hpp"
#include "collide/time_of_impact.hpp"
#include "gas/particle.hpp"
#include "gas/static_grid.hpp"

namespace carom {

/// Predicts when a disc of a gas meets the scenery.
class SceneryQuery {
 public:
  struct FirstHit {
    double delay = kNever;
    std::uint32_t surface = 0;
    /// False if it meets two surfaces at once, or touches one as the step begins.
    bool is_plain = true;
  };

  void begin(const StaticGrid& static_grid, Vec2 gravity, double duration);

  /// A box that falls past no surface.
  [[nodiscard]] const DuoBox& clear_area() const { return clear_area_; }
  /// Whether discs that stay in a box, as it falls, may meet a surface.
  [[nodiscard]] bool is_near(const DuoBox& swept) const {
    return !clear_area_.surrounds(swept) && static_grid_->may_be_in(as_it_falls(swept));
  }
  /// The first from `now` on.
  FirstHit find(const Particle& particle, const Matter& matter, double now);

  /// In packet tests.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  [[nodiscard]] Extent as_it_falls(const DuoBox& box) const {
    return {vec2(box.low + fall_.low), vec2(box.high + fall_.high)};
  }

  const StaticGrid* static_grid_ = nullptr;
  Vec2 gravity_;
  double duration_ = 0;
  DuoBox fall_{};  // Around the way that a point at rest falls in the step.
  DuoBox clear_area_{};
  std::uint64_t work_ = 0;
  std::vector<Scenery::Candidate> candidates_ = roomy_list<Scenery::Candidate>();
};

}  // namespace carom
