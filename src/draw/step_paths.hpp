// Where bodies were between two steps.
#pragma once

#include <carom/world.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <span>

namespace carom::draw {

struct BodyState {
  Vec2 center{};  ///< Of mass.
  Vec2 velocity{};
  double angle = 0;
  double spin = 0;
};

/// One body's motion through one step, rebuilt from its ends and the times of its impacts. It is
/// exact for free flight with up to two of those, and of fourth order for any smooth motion.
struct StepPath {
  Range times{};  ///< They are equal if the step was not seen.
  BodyState before{};
  BodyState after{};
  std::optional<Range> impacts{};  ///< The times of the first and the last.
  Vec2 gravity{};
  std::optional<Vec2> wrapping{};  ///< The size of an area that wraps.

  [[nodiscard]] BodyState at(double time) const;
};

/// The last step of each of some bodies.
class StepPaths {
 public:
  void observe(const World& world, std::span<const BodyId> bodies);

  [[nodiscard]] const std::map<BodyId, StepPath>& all() const { return paths_; }

 private:
  std::map<BodyId, StepPath> paths_;
  std::uint64_t steps_ = 0;
};

}  // namespace carom::draw
