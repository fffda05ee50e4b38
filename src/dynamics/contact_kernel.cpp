#include "dynamics/contact_kernel.hpp"

#include <numeric>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/contact_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"
#include "dynamics/contact_law-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

using One = hn::CappedTag<double, 1>;
using Law = ContactLaw<One, false>;

double total(const LaneValues& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

void begin_kick_lanes(const Freedoms& freedoms, double kick) {
  const Freedoms at = freedoms;
  for (std::size_t first = 0; first < at.count; first += kWidth) {
    const Vector velocity = load(at.velocity + first);
    store(velocity, at.velocity_before + first);
    store(velocity + load(at.acceleration + first) * all(kick), at.velocity + first);
  }
}

double end_kick_lanes(const Freedoms& freedoms, double kick, double drift) {
  const Freedoms at = freedoms;
  const Vector per_kick = all(1 / kick);
  LaneValues work{};
  for (std::size_t first = 0; first < at.count; first += kWidth) {
    const Vector before = load(at.velocity_before + first);
    const Vector after = load(at.velocity + first);
    const Vector change = after - before;
    const Vector impulse =
        load(at.inertia + first) * (change - load(at.applied + first) * all(kick));
    add_to(&work[first % kLanes], impulse * (before + after));
    store(change * per_kick, at.acceleration + first);
    add_to(at.position + first, after * all(drift));
  }
  return total(work) / 2;
}

void resume_one(ContactTerms<double>& terms, ContactRest<double> rest, Vec2 offset) {
  Law::resume(terms, rest, 0, Law::measure(terms, 0, Law::every(offset.x), Law::every(offset.y)));
}

ContactTotals solve_each(std::span<SlotContact> contacts, const ContactPass& pass,
                         const SlotColumns& columns, ArenaList<std::uint32_t>& struck) {
  const Law law(pass);
  const SlotColumns at = columns;
  const auto read = [](const double* value) HWY_ATTR { return hn::LoadU(One{}, value); };
  const auto velocity_of = [&](std::size_t slot) HWY_ATTR {
    return Law::Freedoms{read(at.velocity + 2 * slot), read(at.velocity + 2 * slot + 1),
                         read(at.rim_speed + slot)};
  };
  const auto set_velocity = [&](std::size_t slot, const Law::Freedoms& velocity) HWY_ATTR {
    at.velocity[2 * slot] = hn::GetLane(velocity.x);
    at.velocity[2 * slot + 1] = hn::GetLane(velocity.y);
    at.rim_speed[slot] = hn::GetLane(velocity.rim);
  };

  ContactTotals totals;
  for (SlotContact& contact : contacts) {
    const double* const position_a = at.position + std::size_t{2} * contact.a;
    const double* const position_b = at.position + std::size_t{2} * contact.b;
    const Law::Geometry geometry =
        Law::measure(contact.terms, 0, read(position_a) - read(position_b),
                     read(position_a + 1) - read(position_b + 1));
    Law::Freedoms a = velocity_of(contact.a);
    Law::Freedoms b = velocity_of(contact.b);
    const Law::Outcome outcome = law.solve(contact.terms, 0, geometry, a, b);
    law.impel(contact.terms, 0, outcome.change, a, b);
    set_velocity(contact.a, a);
    set_velocity(contact.b, b);
    totals.friction_heat -= hn::GetLane(outcome.friction_power) * pass.kick;
    totals.virial += hn::GetLane(outcome.virial_rate) * pass.kick;
    if (!hn::AllFalse(One{}, outcome.struck)) {
      struck.push_back(static_cast<std::uint32_t>(&contact - contacts.data()));
    }
  }
  return totals;
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(begin_kick_lanes);
HWY_EXPORT(end_kick_lanes);
HWY_EXPORT(resume_one);
HWY_EXPORT(solve_each);

void begin_kick(const Freedoms& freedoms, double kick) {
  HWY_DYNAMIC_DISPATCH(begin_kick_lanes)(freedoms, kick);
}

double end_kick(const Freedoms& freedoms, double kick, double drift) {
  return HWY_DYNAMIC_DISPATCH(end_kick_lanes)(freedoms, kick, drift);
}

void resume_contact(ContactTerms<double>& terms, ContactRest<double> rest, Vec2 offset) {
  HWY_DYNAMIC_DISPATCH(resume_one)(terms, rest, offset);
}

ContactTotals solve_contacts(std::span<SlotContact> contacts, const ContactPass& pass,
                             const SlotColumns& columns, ArenaList<std::uint32_t>& struck) {
  return HWY_DYNAMIC_DISPATCH(solve_each)(contacts, pass, columns, struck);
}

}  // namespace carom
#endif
