#pragma once

#include "draw/look.hpp"

#include <carom/world.hpp>

#include <array>

namespace carom::draw {

/// The top of a scale, found from the run itself since a scene may be in any units. It is a round
/// number and never falls, so that one colour or length keeps one meaning.
class Gauge {
 public:
  /// The highest value after each step. A jerk does not flatten the scale for the rest of the run.
  void observe(double value);
  void raise_to(double value);

  [[nodiscard]] double top() const;
  [[nodiscard]] bool is_off_scale(double value) const;

 private:
  double peak_ = 0;
  std::array<double, 2> recent_{};
};

/// Those of speed and tension. One that no overlay uses starts afresh.
class Gauges {
 public:
  void observe(const World& world, const Look& look);

  [[nodiscard]] const Gauge& speed() const { return speed_; }
  [[nodiscard]] const Gauge& tension() const { return tension_; }
  /// Whether any link has pushed. If none has, half of the scale means nothing.
  [[nodiscard]] bool has_compression() const;

 private:
  Gauge speed_;
  Gauge tension_;
  double compression_ = 0;
  bool knows_falls_ = false;
};

double greatest_speed(const World& world);
/// Of either sign.
double greatest_tension(const World& world);

}  // namespace carom::draw
