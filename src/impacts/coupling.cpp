#include "impacts/coupling.hpp"

#include <algorithm>
#include <cstddef>

#include "dynamics/lasting_contacts.hpp"
#include "impacts/hit.hpp"
#include "joints/link_encounter.hpp"

namespace carom {
namespace {

// Rods that leave a body less than this share of its lightness along a direction have locked it.
// If it closes that way all the same, the cause is their own small error, and no impulse would do.
constexpr double kLocked = 1e-4;
// The share of a closing speed that may come from the opening of rods.
constexpr double kYielding = 0.02;

void add_lever(const Interval& interval, const End& end, Vec2 push, double now, Thrust& thrust) {
  if (!end.moves()) return;
  thrust.levers.push_back(
      {end.mover, push,
       cross(end.arm_at(interval.movers, now), push) / interval.movers.path[end.mover].radius});
}

/// `rim` is the push on the rim of each disc that is touched there.
void find_levers(const Interval& interval, const Event& event, Vec2 direction, double rim,
                 double now, Thrust& thrust) {
  if (event.kind == Event::Kind::kRope) {
    add_lever(interval, interval.graph[event.b][1], direction, now, thrust);
    add_lever(interval, interval.graph[event.b][0], -direction, now, thrust);
    thrust.shares.push_back({event.b, 1});
  } else if (event.kind == Event::Kind::kLink) {
    const LinkPair& pair = interval.link_neighbours.pairs()[event.b];
    const double share = segment_of(interval, pair, now).nearest_at(0).share;
    if (pair.disc.moves()) thrust.levers.push_back({pair.disc.mover, direction, rim});
    add_lever(interval, interval.graph[pair.link][0], direction * (share - 1), now, thrust);
    add_lever(interval, interval.graph[pair.link][1], direction * -share, now, thrust);
  } else {
    thrust.levers.push_back({event.a, direction, rim});
    if (event.kind == Event::Kind::kBodies) thrust.levers.push_back({event.b, -direction, rim});
  }
}

Lever free_response(const Interval& interval, const Lever& lever) {
  const Mover& body = interval.movers.mover[lever.mover];
  return {lever.mover, lever.linear * body.inverse_mass, lever.rim * body.inverse_rim_mass()};
}

/// Null unless the mover is in a frame that can answer as a whole.
Frame* answering_frame(const Interval& interval, LastingContacts& contacts, std::uint32_t mover) {
  const Mover& body = interval.movers.mover[mover];
  if (!body.articulated || body.limp) return nullptr;
  Frame* const frame = contacts.batch(body.batch).rods().frame_of(body);
  const auto waits = [&](std::uint32_t member) { return interval.movers.mover[member].stalled; };
  if (std::none_of(frame->members().begin(), frame->members().end(), waits)) return frame;
  frame->jolt();
  return nullptr;
}

void respond_as_frame(const Interval& interval, Batch& batch, Frame& frame, double now,
                      Thrust& thrust) {
  const std::span<const std::uint32_t> members = frame.members();
  FreedomColumn& change = batch.scratch();
  for (const std::uint32_t mover : members) {
    batch.publish(interval, mover);
    interval.movers.advance(mover, now);
  }
  const auto work_of = [&](const Lever& response) {
    const Mover& body = interval.movers.mover[response.mover];
    return body.mass() * (dot(response.linear, interval.movers.path[response.mover].arc.velocity) +
                          response.rim * body.rim_speed / 2);
  };

  double rod_work = 0;
  for (const Lever& lever : thrust.levers) {
    if (!std::binary_search(members.begin(), members.end(), lever.mover)) continue;
    const Lever alone = free_response(interval, lever);
    change.add(interval.movers.mover[lever.mover].slot, alone.linear, alone.rim);
    rod_work -= work_of(alone);
  }

  frame.brace(batch.bodies(), now - batch.substep_end());
  const std::span<const double> impulses = frame.share_out(change);
  for (std::size_t row = 0; row < impulses.size(); ++row) {
    const Rod& rod = frame.rods()[row];
    thrust.shares.push_back({rod.link, impulses[row]});
    const double driven = impulses[row] * rod.strand.driven_opening(batch.bodies().velocity,
                                                                    frame.braced_axes()[row]);
    thrust.driver_work += driven;
    rod_work -= driven;
  }
  for (const std::uint32_t mover : members) {
    const std::uint32_t slot = interval.movers.mover[mover].slot;
    thrust.response.push_back({mover, change.linear(slot), change.rim(slot)});
    rod_work += work_of(thrust.response.back());
    change.set(slot, {}, 0);
  }
  thrust.rod_work.push_back({&frame, rod_work});
}

double inverse_mass_of(const Thrust& thrust) {
  double sum = 0;
  for (const Lever& lever : thrust.levers) {
    for (const Lever& change : thrust.response) {
      if (change.mover == lever.mover)
        sum += dot(lever.linear, change.linear) + lever.rim * change.rim;
    }
  }
  return sum;
}

void find_response(const Interval& interval, LastingContacts& contacts, double now,
                   bool through_rods, Thrust& thrust) {
  thrust.response.clear();
  thrust.rod_work.clear();
  thrust.driver_work = 0;
  for (const Lever& lever : thrust.levers) {
    const Mover& body = interval.movers.mover[lever.mover];
    const auto is_listed = [&](const Lever& change) { return change.mover == lever.mover; };
    if (body.is_driven()) {
      thrust.driver_work -= dot(lever.linear, interval.movers.path[lever.mover].arc.velocity) +
                            lever.rim * body.rim_speed;
    } else if (std::none_of(thrust.response.begin(), thrust.response.end(), is_listed)) {
      Frame* const frame = answering_frame(interval, contacts, lever.mover);
      if (frame != nullptr && through_rods) {
        respond_as_frame(interval, contacts.batch(body.batch), *frame, now, thrust);
      } else {
        thrust.response.push_back(free_response(interval, lever));
      }
    }
  }
  thrust.inverse_mass = inverse_mass_of(thrust);
}

/// Taut loops stretch and recoil. Taken as rigid meanwhile, they would act like a driven bat.
bool is_yielding(const Interval& interval, const Thrust& thrust) {
  return std::any_of(thrust.rod_work.begin(), thrust.rod_work.end(), [&](const Thrust::Work& work) {
    return work.frame->gives() &&
           std::abs(work.amount) > kYielding * std::abs(thrust.speed(interval.movers));
  });
}

void build_thrust(const Interval& interval, LastingContacts& contacts, double now, Thrust& thrust) {
  const std::size_t own_shares = thrust.shares.size();
  find_response(interval, contacts, now, false, thrust);
  const double unarticulated = thrust.inverse_mass;
  find_response(interval, contacts, now, true, thrust);
  if (thrust.inverse_mass > kLocked * unarticulated && !is_yielding(interval, thrust)) return;
  thrust.shares.resize(own_shares);
  find_response(interval, contacts, now, false, thrust);
  // Only a point right on a pin has no lightness at all. Nothing can be done there.
  if (unarticulated == 0) thrust.inverse_mass = kNever;
}

}  // namespace

void Thrust::account(const Interval& interval, double impulse) const {
  interval.state.tally.added_energy += driver_work * impulse;
  for (const auto& [frame, amount] : rod_work) frame->add_work(amount * impulse);
  for (const Share& share : shares) {
    add_tension(interval, share.link, share.impulse * impulse,
                interval.state.links.load[share.link].reeled);
  }
}

Coupling::Coupling(Arena& arena) {
  for (Thrust* const thrust : {&normal, &tangent}) {
    restart_all(arena, thrust->levers, thrust->response, thrust->shares, thrust->rod_work);
  }
}

bool Coupling::is_needed(const Interval& interval, const Hit& hit) {
  const auto is_plain = [&](std::uint32_t mover) {
    const Mover& body = interval.movers.mover[mover];
    return (!body.articulated || body.limp) && !body.is_driven();
  };
  return hit.event.involves_link() ||
         !std::all_of(hit.movers().begin(), hit.movers().end(), is_plain);
}

void Coupling::build(const Interval& interval, LastingContacts& contacts, const Hit& hit,
                     double now) {
  for (Thrust* const thrust : {&normal, &tangent}) {
    thrust->levers.clear();
    thrust->response.clear();
    thrust->shares.clear();
    thrust->rod_work.clear();
    thrust->driver_work = 0;
  }
  find_levers(interval, hit.event, hit.meeting.normal, 0, now, normal);
  build_thrust(interval, contacts, now, normal);
  if (hit.material.friction == 0) return;
  find_levers(interval, hit.event, perpendicular(hit.meeting.normal), -1, now, tangent);
  build_thrust(interval, contacts, now, tangent);
}

}  // namespace carom
