// Numbers that are read off a world by formula.
#pragma once

#include <carom/scene.hpp>
#include <carom/world.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace carom {

/// A formula in the time, a scene's parameters, and what its world measures, such as
/// "ball.y", "rod.tension / (bob.mass * g)" or "t > 0 and ball.vy < 0". A condition is 1 or 0.
class Quantity {
 public:
  /// Throws `Error` if the formula is broken, or names what the scene neither has nor emits.
  Quantity(std::string_view formula, const Scene& scene);

  /// `world` is the scene's, or a copy, at any time. It is NaN while a thing that it names is not
  /// there.
  [[nodiscard]] double operator()(const World& world) const;
  /// Whether it is neither 0 nor NaN.
  [[nodiscard]] bool holds(const World& world) const;

  [[nodiscard]] const std::string& formula() const;
  /// In the scene's units, as "m/s". Empty if it has none, or if that cannot be told.
  [[nodiscard]] const std::string& unit() const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

/// Makes one step, or only the part of it up to the moment at which the condition turns from false
/// to true, and returns whether it did. Later steps are whole ones from that moment. The condition
/// is looked at after the step, and around each impact of a body that it names. Each call copies
/// the world.
bool step_until(World& world, const Quantity& condition);

/// Takes one of a scene's measurements as it runs.
class Measurement {
 public:
  Measurement(MeasurementDef def, const Scene& scene);

  /// To be called at the start and after each step.
  void observe(const World& world);

  [[nodiscard]] const std::string& name() const { return def_.name; }
  [[nodiscard]] const std::string& unit() const { return def_.unit; }
  /// NaN until there has been something to measure.
  [[nodiscard]] double value() const;
  [[nodiscard]] std::optional<double> theory() const;

 private:
  MeasurementDef def_;
  Quantity quantity_;
  std::optional<Quantity> theory_;
  std::optional<double> first_time_;
  double time_ = 0;
  double last_ = 0;
  double kept_ = 0;  // The least, the most, or the integral over time.
  double expected_ = 0;
};

}  // namespace carom
