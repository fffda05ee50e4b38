#pragma once

#include <span>

#include "state/state.hpp"

namespace carom {

/// Finds the lives of all bodies in one walk, since both are in order of creation.
class LifeWalk {
 public:
  explicit LifeWalk(const State& state) : bodies_(&state.bodies), ahead_(state.emitters.lives) {}

  /// Null if it has none. Every body must be asked for, in order.
  const Life* life_of(BodyId body) {
    while (!ahead_.empty() && !bodies_->find(ahead_.front().body)) ahead_ = ahead_.subspan(1);
    if (ahead_.empty() || ahead_.front().body != body) return nullptr;
    const Life* const life = ahead_.data();
    ahead_ = ahead_.subspan(1);
    return life;
  }

 private:
  const Bodies* bodies_;
  std::span<const Life> ahead_;
};

}  // namespace carom
