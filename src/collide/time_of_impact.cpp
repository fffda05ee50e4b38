#include "collide/time_of_impact.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

namespace carom {
namespace {

// Bisection alone would narrow the bracket to rounding in this many rounds.
constexpr int kMostRootRounds = 64;

struct Tangent {
  double value;
  double slope;
};

/// The one root in a bracket, by Newton's method, and by bisection where that would leave it.
template <typename Function>
double bracketed_root(const Function& function, double low, double high) {
  const bool positive_at_low = function(low).value > 0;
  const double precision = (high - low) * 0x1p-50;
  double time = (low + high) / 2;
  for (int round = 0; round < kMostRootRounds; ++round) {
    const Tangent here = function(time);
    ((here.value > 0) == positive_at_low ? low : high) = time;
    const double newton = here.slope == 0 ? kNever : time - here.value / here.slope;
    const double next = newton >= low && newton <= high ? newton : (low + high) / 2;
    if (std::abs(next - time) <= precision) return next;
    time = next;
  }
  return time;
}

/// Rising times that cut [0, horizon] into pieces.
struct Cuts {
  std::array<double, 5> times{};
  std::size_t count = 1;

  void add(double time) { times[count++] = time; }
};

/// Cuts wherever the distance from the origin turns. Its square is a quartic whose second
/// derivative is a quadratic, so between that one's roots the first derivative changes sign at most
/// once.
Cuts turning_points(const Arc& arc, double horizon) {
  const Quadratic bend{length_squared(arc.velocity) + dot(arc.position, arc.acceleration),
                       3 * dot(arc.velocity, arc.acceleration),
                       1.5 * length_squared(arc.acceleration)};
  const auto recession = [&](double time) {
    return Tangent{dot(arc.position_at(time), arc.velocity_at(time)), bend.at(time)};
  };

  Cuts cuts;
  double start = 0;
  for (const double end : {bend.falling_root(), bend.rising_root(), horizon}) {
    if (end <= start || end > horizon) continue;
    if ((recession(start).value > 0) != (recession(end).value > 0)) {
      cuts.add(bracketed_root(recession, start, end));
    }
    start = end;
  }
  cuts.add(horizon);
  return cuts;
}

/// `side` is 1 outside the circle and -1 inside it.
double time_on_parabola(const Arc& arc, double radius, double side, ToiQuery query) {
  // The gap times about twice the radius, which spares the square roots.
  const auto excess = [&](double time) {
    const Vec2 position = arc.position_at(time);
    return Tangent{side * (length_squared(position) - square(radius)),
                   side * 2 * dot(position, arc.velocity_at(time))};
  };
  const Cuts cuts = turning_points(arc, query.horizon);
  for (std::size_t piece = 1; piece < cuts.count; ++piece) {
    const double start = cuts.times[piece - 1];
    const double end = cuts.times[piece];
    const double at_start = excess(start).value;
    if (excess(end).value < std::min(at_start, 0.0) - 2 * radius * query.slack) {
      return at_start <= 0 ? start : bracketed_root(excess, start, end);
    }
  }
  return kNever;
}

}  // namespace

double Quadratic::falling_root() const {
  const double discriminant = square(slope) - 4 * curve * value;
  if (discriminant < 0) return kNever;
  // Of the root's two forms, take the one that adds numbers of the same sign.
  if (slope < 0) return 2 * value / (std::sqrt(discriminant) - slope);
  return curve == 0 ? kNever : -(slope + std::sqrt(discriminant)) / (2 * curve);
}

double time_to_close(const Quadratic& gap, ToiQuery query) {
  double start = 0;
  double end = query.horizon;
  if (gap.curve != 0) {
    (gap.curve < 0 ? start : end) = std::clamp(-gap.slope / (2 * gap.curve), 0.0, end);
  }
  const double at_start = gap.at(start);
  if (gap.at(end) >= std::min(at_start, 0.0) - query.slack) return kNever;
  return at_start <= 0 ? start : std::clamp(gap.falling_root(), start, end);
}

double time_to_enter_on_parabola(const Arc& arc, double radius, ToiQuery query) {
  // The arc strays from its chord by at most this, which rules most cases out.
  const double sag = length(arc.acceleration) * square(query.horizon) / 8;
  const Vec2 chord = arc.position_at(query.horizon) - arc.position;
  const double approach = -dot(arc.position, chord);
  const double share = approach <= 0 ? 0 : std::min(approach / length_squared(chord), 1.0);
  if (length_squared(arc.position + chord * share) > square(radius + sag)) return kNever;
  return time_on_parabola(arc, radius, 1, query);
}

double time_to_leave_circle(const Arc& arc, double radius, ToiQuery query) {
  if (stays_within(arc, radius, query.horizon)) return kNever;
  if (arc.acceleration != Vec2{}) return time_on_parabola(arc, radius, -1, query);

  const Quadratic excess{square(radius) - length_squared(arc.position),
                         -2 * dot(arc.position, arc.velocity), -length_squared(arc.velocity)};
  return time_to_close(excess, {query.horizon, 2 * radius * query.slack});
}

}  // namespace carom
