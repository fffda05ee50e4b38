#pragma once

#include <cstdint>

#include "base/arena_list.hpp"
#include "solve/hit.hpp"
#include "solve/lasting_contacts.hpp"
#include "solve/leg.hpp"
#include "solve/moment.hpp"
#include "solve/schedule.hpp"

namespace carom {

/// Takes the events of a leg in time order: impacts, exits from envelopes, and ends of slices.
///
/// Where impacts would never end, the bodies stall: they wait in place, keeping their velocities,
/// for the contact solver to take them in the next step. That loses them part of a step's travel,
/// but no energy or momentum, and lets nothing through a wall.
class ImpactLoop {
 public:
  void run(const Leg& leg, const Shortlist& shortlist, LastingContacts& contacts);

 private:
  struct Stall {
    std::uint32_t mover;
    Vec2 velocity;
  };

  void leave_envelope(const Leg& leg, LastingContacts& contacts, std::uint32_t mover);
  void collide(const Leg& leg, LastingContacts& contacts, const Event& first);
  bool admit(const Leg& leg, const Event& event);
  const Event* peek_simultaneous(const Leg& leg);
  void admit_simultaneous(const Leg& leg);
  void take_blows(const Leg& leg, LastingContacts& contacts);
  void jam(const Leg& leg, LastingContacts& contacts, const Hit& hit);
  void stall(const Leg& leg, LastingContacts& contacts, std::uint32_t mover);
  void take_blow_in_batch(const Leg& leg, LastingContacts& contacts, std::uint32_t mover);
  bool disturbs_contacts(const Leg& leg, LastingContacts& contacts, std::uint32_t mover);
  void release(const Leg& leg, LastingContacts& contacts, std::uint32_t mover);

  double now_ = 0;
  Schedule schedule_;
  Moment moment_;
  ArenaList<std::uint32_t> changed_;  // Movers whose paths the present event changed.
  ArenaList<Stall> stalls_;
};

}  // namespace carom
