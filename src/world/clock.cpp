#include <carom/clock.hpp>

#include <algorithm>
#include <cmath>

#include "world/check.hpp"

namespace carom {
namespace {

// Keeps the count within an int.
constexpr double kMostStepsInAFrame = 1e9;
// In steps. Frames of exactly one step must give one each, though (1 / 49.0) * 49 is below 1.
constexpr double kRounding = 1e-9;

}  // namespace

Clock::Clock(const ClockDef& def) : def_(def) {
  check_rate(def.rate);
  check_positive("catch_up", def.catch_up, 0, kMostStepsInAFrame / def.rate);
}

int Clock::advance(double seconds) {
  check_not_negative("seconds", seconds);
  const double kept = std::min(seconds, def_.catch_up);
  dropped_ += seconds - kept;
  steps_owed_ += kept * def_.rate;
  const double due = std::floor(steps_owed_ + kRounding);
  steps_owed_ -= due;
  return static_cast<int>(due);
}

double Clock::blend() const { return std::max(steps_owed_, 0.0); }

double Clock::dropped() const { return dropped_; }

}  // namespace carom
