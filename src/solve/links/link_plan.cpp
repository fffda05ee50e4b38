#include "solve/links/link_plan.hpp"

#include <algorithm>
#include <cmath>

#include "solve/contact_kernel.hpp"
#include "solve/links/link_encounter.hpp"

namespace carom {
namespace {

// A lossy pair is held from this far, in radii, plus a step's fall.
constexpr double kHeldGap = 0.25;
// The overlap to aim for under a steady load, in radii.
constexpr double kOverlap = 0.01;
constexpr double kLeastTouchSlices = 8;
constexpr double kMostTouchSlices = 128;

/// The disc and the ends, taken together.
struct Company {
  double fall = 0;  // The greatest acceleration of free flight.
  double heaviest = 0;
  double lightness = 0;
  bool crowded = false;
  bool jammed = false;
  bool limp = false;

  Company(const Leg& leg, const LinkPair& pair) {
    for_each_mover(leg, pair, [&](std::uint32_t mover) {
      const Mover& body = leg.movers.mover[mover];
      fall = std::max(fall, length(leg.movers.free_acceleration(mover)));
      heaviest = std::max(heaviest, body.mass());
      lightness += body.inverse_mass;
      crowded = crowded || body.crowded;
      jammed = jammed || body.jammed;
      limp = limp || body.limp;
    });
  }
};

void decide(const Leg& leg, const Company& company, const Encounter& meeting, double load,
            LinkPair& pair) {
  const Material material = material_of(leg, pair);
  pair.pressing = std::max(company.fall, meeting.pressing);
  const double slow = crowd_speed(pair.pressing, pair.radius, leg.duration);

  bool may_rest = false;
  if (leg.dissipates(material) || company.limp) {
    may_rest = meeting.gap <= kHeldGap * pair.radius + slow * leg.duration &&
               (company.crowded || (pair.pressing > 0 && std::abs(meeting.closing) <= 2 * slow));
    pair.bounce_speed =
        company.crowded ? slow : rest_speed(material.restitution, pair.pressing, leg.duration);
  } else {
    pair.bounce_speed = rest_speed(1, pair.pressing, leg.duration);
    may_rest = meeting.gap <= kNear * pair.radius &&
               std::abs(meeting.closing) < (company.crowded ? slow : 4 * pair.bounce_speed);
  }
  pair.held = may_rest || load > 0 || company.jammed;
  if (company.jammed) pair.bounce_speed = kNever;
}

}  // namespace

bool plan_link_contacts(const Leg& leg, Slicing& slicing) {
  bool any_overlap = false;
  for (LinkPair& pair : leg.link_neighbours.pairs()) {
    // Even a held pair has its impacts predicted.
    for_each_mover(leg, pair, [&](std::uint32_t mover) { leg.movers.mover[mover].exposed = true; });
    const Company company(leg, pair);
    const Encounter meeting = encounter(segment_of(leg, pair, 0), clearance_of(leg, pair));
    const ContactLoad carried = ContactMemory::recall(leg.state, memory_key(leg, pair));
    any_overlap |= -meeting.gap - carried.compression > kNear * pair.radius;
    decide(leg, company, meeting, carried.normal_force, pair);
    if (!pair.held) continue;

    const double load = std::max(
        {carried.normal_force, company.fall * company.heaviest, pair.pressing / company.lightness});
    const double slices =
        leg.duration * std::sqrt(load * company.lightness / (kStiffness * kOverlap * pair.radius));
    // Every rod of a large assembly would pay for them.
    const double most = company.limp ? kAlwaysAffordable : kMostTouchSlices;
    for_each_mover(leg, pair, [&](std::uint32_t mover) {
      slicing.join(first_mover(leg, pair), mover);
      slicing.tether(leg, mover, std::clamp(slices, kLeastTouchSlices, most));
    });
  }
  return any_overlap;
}

}  // namespace carom
