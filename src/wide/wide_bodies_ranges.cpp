// How a wide solver moves its bodies, and watches how far they go.
#include <algorithm>
#include <limits>

#include "wide/body_kernel.hpp"
#include "wide/wide_bodies.hpp"

namespace carom {
namespace {

constexpr float kEndless = std::numeric_limits<float>::infinity();
constexpr Quad kBoundless{kEndless, kEndless, kEndless, kEndless};

}  // namespace

/// A box about its origin that fits in its envelope, and within its leash.
void WideBodies::set_range(const Interval& interval, std::uint32_t place) {
  const Member& member = members_[place];
  range_[place] = kBoundless;
  if (!member.is_resident || member.has_left) return;
  double side = kNever;
  if (!member.roams) {
    const Envelope& envelope = interval.neighbours.envelope(member.mover);
    side = 0.7 * (envelope.reach - interval.movers.path[member.mover].radius) -
           largest_component(envelope.center - member.origin);
  }
  if (!leashes_.empty() && leashes_[place].margin != kNever) {
    const double share = 0.41 * leashes_[place].margin;  // 1 / (1 + √2)
    side = std::min(side, share - largest_component(leashes_[place].position - member.origin));
    range_[place].rim = static_cast<float>(share * units_.per_length);
  }
  range_[place].x = range_[place].y = static_cast<float>(side * units_.per_length);
}

void WideBodies::move(const Interval& interval, std::size_t partition, double kick_ratio) {
  ArenaList<std::uint32_t>& far = partitions_[partition].far;
  far.clear();
  move_wide(columns(), static_cast<std::uint32_t>(partition * partition_size_),
            static_cast<std::uint32_t>((partition + 1) * partition_size_),
            static_cast<float>(kick_ratio), kick_ratio > 0 ? 1 : 0, far);

  partitions_[partition].strays.clear();
  for (const std::uint32_t first : far) {
    for (std::uint32_t place = first; place < first + kBodiesMovedAtOnce; ++place) {
      if (place < members_.size() && range_[place].x != kEndless)
        look_at(interval, place, partitions_[partition].strays);
    }
  }
}

void WideBodies::look_at(const Interval& interval, std::uint32_t place, ArenaList<Stray>& strays) {
  const Member& member = members_[place];
  const Vec2 position = member.origin + linear_of(position_[place]) * units_.length;
  if (!leashes_.empty() &&
      leashes_[place].is_broken(position, position_[place].rim * units_.length)) {
    leashes_[place].margin = kNever;
    strays.push_back({member.mover, true});
    set_range(interval, place);
    return;
  }
  const Envelope& envelope = interval.neighbours.envelope(member.mover);
  if (!member.roams && length_squared(position - envelope.center) >
                           square(envelope.reach - interval.movers.path[member.mover].radius))
    strays.push_back({member.mover, false});
}

void WideBodies::let_roam(const Interval& interval, std::uint32_t mover) {
  members_[place_of(mover)].roams = true;
  set_range(interval, place_of(mover));
}

void WideBodies::abandon(const Interval& interval, std::uint32_t mover) {
  // Beyond all that a body can reach, and apart from the other parked ones.
  constexpr float kFarAway = 1e12F;
  const std::uint32_t place = place_of(mover);
  if (members_[place].is_resident) note_path_before_impact(interval, mover);
  members_[place].has_left = true;
  position_[place] = {kFarAway * static_cast<float>(place + 1)};
  set_range(interval, place);
}

}  // namespace carom
