#include "impacts/link_approach.hpp"

#include <algorithm>
#include <cmath>

#include "joints/link_encounter.hpp"

namespace carom {
namespace {

// How far a point may stray from its parabola within a piece, as a share of the pair's distance.
constexpr double kMostStray = 1e-3;
// Enough for a corner to whirl some fifty times in an interval, right beside a link.
constexpr int kMostPieces = 8192;
constexpr std::uint64_t kWorkOfPiece = 6;

}  // namespace

LinkApproach::LinkApproach(const Interval& interval, const LinkPair& pair, double now, double until)
    : interval_(interval),
      pair_(pair),
      now_(now),
      horizon_(until - now),
      segment_(segment_of(interval, pair, now)) {
  for (const End* const end : {&pair.disc, pair.segment.data(), &pair.segment[1]}) {
    if (end->arm == Vec2{}) continue;
    const Rotation rotation = interval.movers.rotation_from(end->mover, now);
    const double spin = std::max(std::abs(rotation.spin), std::abs(rotation.from(horizon_).spin));
    const double speed = length(end->arm) * spin;
    swing_ += speed;
    jerk_ += speed * (square(spin) + 3 * std::abs(rotation.acceleration));
  }
}

bool LinkApproach::advance_to(double distance, double slack) {
  double piece = horizon_ - delay_;
  const double stray = kMostStray * std::min(std::abs(distance), pair_.size);
  while (stray > 0 && jerk_ * square(piece) * piece > 6 * stray) piece /= 2;

  const double earliest = delay_;
  for (int pieces = 0; pieces < kMostPieces; ++pieces) {
    const double left = horizon_ - delay_;
    const double clear =
        piece < left ? encounter(interval_, pair_, segment_, distance).gap / top_speed() : 0;
    if (clear <= piece) {
      const double time = time_on_parabolas(distance, {std::min(piece, left), slack});
      if (time != kNever) {
        advance_by(time);
        if (jerk_ > 0 && time > 0) polish(distance, piece, earliest);
        return true;
      }
    }
    if (std::max(clear, piece) >= left) return false;
    interval_.budget.spend(kWorkOfPiece);
    advance_by(std::max(clear, piece));
  }
  interval_.budget.lost_sight = true;
  return false;
}

double LinkApproach::time_on_parabolas(double distance, ToiQuery query) const {
  if (pair_.kind == LinkPair::Kind::kEndInRing)
    return time_to_leave_circle(segment_.origin_seen_from(0), -distance, query);
  return time_to_touch(segment_, distance, query, interval_.budget);
}

/// At which the gap may close, from now to the horizon.
double LinkApproach::top_speed() const {
  const auto center_of = [&](const End& end) {
    return end.moves() ? interval_.movers.path[end.mover].from(time()) : Arc{};
  };
  double most = 0;
  for (const End& end : pair_.segment) {
    const Arc arc = center_of(end).relative_to(center_of(pair_.disc));
    most = std::max(
        {most, length_squared(arc.velocity), length_squared(arc.velocity_at(horizon_ - delay_))});
  }
  return std::sqrt(most) + swing_;
}

void LinkApproach::advance_by(double time) {
  delay_ += time;
  segment_ = jerk_ > 0 ? segment_of(interval_, pair_, now_ + delay_) : segment_.from(time);
}

/// Newton's method, on the true paths. A graze is left as the parabolas had it.
void LinkApproach::polish(double distance, double piece, double earliest) {
  for (int round = 0; round < 2; ++round) {
    const Encounter meeting = encounter(interval_, pair_, segment_, distance);
    if (!(std::abs(meeting.gap) < meeting.closing * piece / 4)) return;
    advance_by(std::clamp(meeting.gap / meeting.closing, earliest - delay_, horizon_ - delay_));
  }
}

}  // namespace carom
