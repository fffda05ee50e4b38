#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "dynamics/substep_force.hpp"
#include "joints/strand.hpp"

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

/// Whether the link is new, or one of its ends was put where it is.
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

/// `force` is that as the interval ends, and `mean` that over the interval. `kept` is the share of
/// an earlier peak that still counts.
inline void remember_force(LinkLoad& load, double force, double mean, double kept) {
  load.force = force;
  load.peak = std::max(load.peak * kept, std::max(std::abs(force), std::abs(mean)));
}
/// Notes what a rod or a rope carried in the interval.
void store_load(const Interval& interval, std::uint32_t link, double impulse, double force);

/// What an articulation's rods did in an interval.
struct RodWork {
  double on_slots = 0;  // In kicks, to the bodies of the batch.
  double added = 0;     // By drivers and reels.
  double lost = 0;      // As booked. It is negative if they gave more than they took.
};
/// Books what rods took in a jolt, or else by giving way.
void book_loss(Tally& tally, double loss, bool is_jolt);
/// Whether the work of a link's reel and slack in this interval is the user's. `moves` is whether
/// they do any.
inline bool is_users_work(const Interval& interval, LinkLoad& load, bool is_placed, bool moves) {
  // The engine places bodies too, when it parts those that sank into each other.
  const bool is_adjusted = load.was_adjusted || (is_placed && interval.state.parting_spawns);
  load.was_adjusted = is_adjusted && (!load.is_reeled_in || load.slack != 0);
  return is_adjusted && moves;
}

/// A rod or a rope, in a batch.
struct Rod {
  Strand strand;
  Axis axis;  // In the last kick.
  Reel reel;
  std::uint32_t link = 0;
  bool is_rope = false;
  bool is_taut = true;
  double slack = 0;          // In a frame: see LinkLoad.
  double force = 0;          // In the last kick.
  double impulse = 0;        // In this one.
  double total_impulse = 0;  // In this interval.

  /// Also adds the remembered force to the bodies' accelerations.
  Rod(const Interval& interval, std::uint32_t its_link, SolverBodies& bodies);

  void set_reel(const Interval& interval, Reel planned, const SolverBodies& bodies);
  /// The length to have at the end of the kick's drift.
  [[nodiscard]] double target(const Interval& interval, const Kick& kick) const {
    return reel.at((kick.time + kick.drift) / interval.duration);
  }
  void add_impulse(SolverBodies& bodies, double more) {
    strand.pull(bodies.velocity, axis, more);
    impulse += more;
  }
};

}  // namespace carom
