#include "joints/link_plan.hpp"

#include <algorithm>
#include <cmath>

#include "joints/link_encounter.hpp"

namespace carom {
namespace {

// A lossy pair is held from this far, in radii, plus a step's fall.
constexpr double kHeldGap = 0.25;
// Enough for a disc to slide off a link at about the right time.
constexpr double kTouchSubsteps = 8;

/// The disc and the ends, taken together.
struct Company {
  double fall = 0;  // The greatest acceleration of free flight.
  bool crowded = false;
  bool jammed = false;
  bool limp = false;

  Company(const Interval& interval, const LinkPair& pair) {
    for_each_mover(interval, pair, [&](std::uint32_t mover) {
      const Mover& body = interval.movers.mover[mover];
      fall = std::max(fall, length(interval.movers.free_acceleration(mover)));
      crowded = crowded || body.crowded;
      jammed = jammed || body.jammed;
      limp = limp || body.limp;
    });
  }
};

void decide(const Interval& interval, const Company& company, const Encounter& meeting, double load,
            LinkPair& pair) {
  const Material material = material_of(interval, pair);
  pair.pressing = std::max(company.fall, meeting.pressing);
  const double slow = crowd_speed(pair.pressing, pair.radius, interval.duration);

  bool may_rest = false;
  if (interval.dissipates(material) || company.limp) {
    may_rest = meeting.gap <= kHeldGap * pair.radius + slow * interval.duration &&
               (company.crowded || (pair.pressing > 0 && std::abs(meeting.closing) <= 2 * slow));
    pair.bounce_speed =
        company.crowded ? slow : rest_speed(material.restitution, pair.pressing, interval.duration);
  } else {
    pair.bounce_speed = rest_speed(1, pair.pressing, interval.duration);
    may_rest = meeting.gap <= kNear * pair.radius &&
               std::abs(meeting.closing) < (company.crowded ? slow : 4 * pair.bounce_speed);
  }
  pair.held = may_rest || load > 0 || company.jammed;
  if (company.jammed) pair.bounce_speed = kNever;
}

}  // namespace

bool plan_link_contacts(const Interval& interval, IslandBuilder& island_builder) {
  bool any_overlap = false;
  for (LinkPair& pair : interval.link_neighbours.pairs()) {
    // Even a held pair has its impacts predicted.
    for_each_mover(interval, pair,
                   [&](std::uint32_t mover) { interval.movers.mover[mover].exposed = true; });
    const Company company(interval, pair);
    const Encounter meeting =
        encounter(segment_of(interval, pair, 0), clearance_of(interval, pair));
    const ContactLoad carried = ContactMemory::recall(interval.state, memory_key(interval, pair));
    any_overlap |= -meeting.gap - carried.compression > kNear * pair.radius;
    decide(interval, company, meeting, carried.normal_force, pair);
    if (!pair.held) continue;

    for_each_mover(interval, pair, [&](std::uint32_t mover) {
      island_builder.join(first_mover(interval, pair), mover);
      island_builder.tether(interval, mover, kTouchSubsteps);
    });
  }
  return any_overlap;
}

}  // namespace carom
