#pragma once

#include <cmath>
#include <cstdint>

#include "dynamics/interval.hpp"

namespace carom {

/// The lengths that a rod or a rope is held at, as an interval begins and as it ends.
///
/// One that is off its own length, because that was changed or an end was moved, is reeled toward
/// it. The reel stops as the interval ends, so the bodies are left with no speed from it.
struct Reel {
  /// Off by this share, a rod cannot follow its reel, which then waits.
  static constexpr double kLagging = 0.03;

  double start = 0;
  double end = 0;

  [[nodiscard]] bool turns() const { return start != end; }
  [[nodiscard]] double at(double share) const { return start + (end - start) * share; }
};

/// Whether a body of a link or a joint was put where it is.
bool any_end_was_placed(const Interval& interval, std::uint32_t tie);
/// The same for a link, or whether that is new.
bool was_placed(const Interval& interval, std::uint32_t link);
/// Once every reel is planned.
void forget_placings(const Interval& interval);
/// `distance` is that between its ends now. With `from_there`, the reel starts at it.
Reel turn_reel(const Interval& interval, std::uint32_t link, double distance, bool from_there);
/// The same, and quick for a link that is at its length.
inline Reel plan_reel(const Interval& interval, std::uint32_t link, double distance,
                      bool from_there) {
  const LinkLoad& load = interval.state.links.load[link];
  const bool rests = load.is_reeled_in && !from_there &&
                     std::abs(distance - load.reeled) <= Reel::kLagging * load.reeled;
  return rests ? Reel{load.reeled, load.reeled} : turn_reel(interval, link, distance, from_there);
}

/// Whether the work of a link's reel and slack in this interval is the user's. `moves` is whether
/// they do any.
inline bool is_users_work(const Interval& interval, LinkLoad& load, bool is_placed, bool moves) {
  // The engine places bodies too, when it parts those that sank into each other.
  const bool is_adjusted = load.was_adjusted || (is_placed && interval.state.parting_spawns);
  load.was_adjusted = is_adjusted && (!load.is_reeled_in || load.slack != 0);
  return is_adjusted && moves;
}

}  // namespace carom
