#include "forces/formula_pace.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace carom {
namespace {

// A trial is fine enough if it has a sample for so many substeps.
constexpr double kSubstepsPerSample = 8;
constexpr double kFewestSamples = 2;
constexpr double kRefinement = 4;
// Differences are taken over no less than this share of the body's radius, or of its speed.
constexpr double kLeastDifference = 1e-3;
// In samples. It is irrational, so that no period in the formula can hide between them.
constexpr double kTimeDifference = 1 / std::numbers::phi;

class Trial {
 public:
  Trial(const FormulaField& field, const Flight& flight)
      : field_(field),
        flight_(flight),
        uses_(field.uses()),
        least_move_(kLeastDifference * flight.radius),
        least_speedup_(kLeastDifference *
                       std::max(length(flight.arc.velocity), flight.radius / flight.duration)),
        first_pull_(pull_at(flight.arc.position, flight.arc.velocity, flight.start_time)) {}

  [[nodiscard]] bool is_steady() const { return !uses_.position && !uses_.velocity && !uses_.time; }

  /// Along both axes where it starts. A blow may send it any way, even from rest.
  [[nodiscard]] FormulaPace pace_at_start() const {
    const Arc& arc = flight_.arc;
    const Point start{arc.position, arc.velocity, flight_.start_time, first_pull_};
    FormulaPace pace;
    for (const Vec2 axis : {Vec2{1, 0}, Vec2{0, 1}}) {
      pace.spring = std::max(pace.spring, spring_pace(start, arc.position + axis * least_move_));
      pace.drag = std::max(pace.drag, drag_pace(start, arc.velocity + axis * least_speedup_));
    }
    pace.top = std::max(pace.spring, pace.drag);
    return pace;
  }

  /// By velocity Verlet.
  [[nodiscard]] double pace_along(int samples) const {
    const double stride = flight_.duration / samples;
    const double difference = kTimeDifference * stride;
    Point point{flight_.arc.position, flight_.arc.velocity, flight_.start_time, first_pull_};
    double pace = 0;
    double bends = 0;  // The sum of the pull's second differences in time.
    double strongest = 0;
    for (int sample = 1; sample <= samples; ++sample) {
      const double time = flight_.start_time + sample * stride;
      const Point last = point;
      const Vec2 speedup = (last.pull + flight_.arc.acceleration) * stride;
      point.position += (last.velocity + speedup / 2) * stride;
      point.velocity += speedup;
      point.time = time;
      point.pull = pull_at(point.position, point.velocity, time);
      pace = std::max({pace, spring_pace(point, last.position), drag_pace(point, last.velocity)});
      if (uses_.time) {
        const Vec2 earlier = pull_at(point.position, point.velocity, time - difference);
        const Vec2 earliest = pull_at(point.position, point.velocity, time - 2 * difference);
        bends += length(point.pull - earlier * 2 + earliest);
        strongest = std::max({strongest, length(point.pull), length(earlier), length(earliest)});
      }
      point.velocity += (point.pull - last.pull) * (stride / 2);
    }
    // The mean, so that a force that is switched on gets fine substeps and is not called too quick.
    return bends > 0 ? std::max(pace, std::sqrt(bends / samples / strongest) / difference) : pace;
  }

 private:
  struct Point {
    Vec2 position;
    Vec2 velocity;
    double time;
    Vec2 pull;
  };

  [[nodiscard]] Vec2 pull_at(Vec2 position, Vec2 velocity, double time) const {
    return field_.pull_at(position, velocity, time).all;
  }

  /// That of a spring which would make the same difference to the pull.
  [[nodiscard]] double spring_pace(const Point& point, Vec2 position) const {
    if (!uses_.position) return 0;
    const double change = length(pull_at(position, point.velocity, point.time) - point.pull);
    return std::sqrt(change / std::max(least_move_, length(position - point.position)));
  }

  /// Likewise of a drag.
  [[nodiscard]] double drag_pace(const Point& point, Vec2 velocity) const {
    if (!uses_.velocity) return 0;
    const double change = length(pull_at(point.position, velocity, point.time) - point.pull);
    return change / std::max(least_speedup_, length(velocity - point.velocity));
  }

  const FormulaField& field_;
  const Flight& flight_;
  ForceFormula::Uses uses_;
  double least_move_;
  double least_speedup_;
  Vec2 first_pull_;
};

}  // namespace

FormulaPace find_pace(const FormulaField& field, const Flight& flight, const PaceLimits& limits) {
  const Trial trial(field, flight);
  if (trial.is_steady()) return {};
  const double most_samples = limits.most_substeps / kRefinement;
  const auto samples_for = [&](double pace) {
    return std::min(pace * flight.duration / limits.turn / kSubstepsPerSample, most_samples);
  };
  const FormulaPace at_start = trial.pace_at_start();
  const double radii = length(flight.arc.velocity) * flight.duration / flight.radius;
  double samples = std::max(
      {kFewestSamples, std::min(radii, limits.most_first_samples), samples_for(at_start.top)});
  for (;;) {
    const double pace =
        std::max(at_start.top, trial.pace_along(static_cast<int>(std::ceil(samples))));
    if (samples_for(pace) <= std::ceil(samples)) return {pace, at_start.spring, at_start.drag};
    samples = std::min(samples * kRefinement, most_samples);
  }
}

}  // namespace carom
