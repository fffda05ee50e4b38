// Resistance is *stiff* if it changes a body's motion too quickly to be split from it. It then acts
// in substeps: see forces/resistances.hpp. So does every fluid on a shaped body, since only there
// can it turn the body too, and a body's own drag wherever rows pass it on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "forces/media.hpp"
#include "state/state.hpp"

namespace carom {

/// Finds the bodies whose resistance is stiff in an interval.
class Stiffness {
 public:
  /// The most that resistance may change a speed in a step or a substep, as a share of it.
  /// Splitting it from motion errs by about the square of this over 12.
  static constexpr double kMostChange = 0.1;

  /// Each of these counts how many times over the interval has that much change.
  struct Body {
    std::uint32_t row = 0;
    double viscous = 0;  // By the linear and quadratic parts.
    double dry = 0;      // By the constant part. It is infinite at rest.
    double paced = 0;    // In the media themselves.
  };

  void find(const State& state, const Media& media, double duration);

  [[nodiscard]] std::span<const Body> bodies() const { return bodies_; }
  [[nodiscard]] bool includes(std::size_t row) const {
    return !bodies_.empty() && by_row_[row] == Level::kStiff;
  }
  /// Whether anything resists the body at all, stiffly or not.
  [[nodiscard]] bool is_resisted(std::size_t row) const {
    return !by_row_.empty() && by_row_[row] != Level::kNone;
  }

 private:
  enum class Level : std::uint8_t { kNone, kMild, kStiff };

  std::vector<Body> bodies_;
  std::vector<Level> by_row_;
};

}  // namespace carom
