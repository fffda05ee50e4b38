#pragma once

#include "broad/link_pair.hpp"
#include "collide/segment.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// Follows a LinkPair ahead in time. A point on a body that turns keeps to a parabola only for a
/// while, so such a pair is followed in pieces.
class LinkApproach {
 public:
  LinkApproach(const Interval& interval, const LinkPair& pair, double now, double until);

  /// Goes on to the moment when the pair is `distance` apart, by the rules of time_of_impact.hpp.
  /// Returns false if that does not come in time.
  bool advance_to(double distance, double slack);

  [[nodiscard]] double time() const { return now_ + delay_; }
  /// From time() on.
  [[nodiscard]] const MovingSegment& segment() const { return segment_; }

 private:
  [[nodiscard]] double time_on_parabolas(double distance, ToiQuery query) const;
  [[nodiscard]] double top_speed() const;
  void advance_by(double time);
  void polish(double distance, double piece, double earliest);

  const Interval& interval_;
  const LinkPair& pair_;
  double now_;
  double horizon_;
  double delay_ = 0;
  double jerk_ = 0;   // The most that its points have together, up to the horizon.
  double swing_ = 0;  // Likewise the speed that they get from turning.
  MovingSegment segment_;
};

}  // namespace carom
