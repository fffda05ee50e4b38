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

void resume_one(ContactTerms<double>& terms, ContactRest<double> rest, Vec2 offset) {
  Law::resume(terms, rest, 0, Law::measure(terms, 0, Law::every(offset.x), Law::every(offset.y)));
}

ContactTotals solve_each(std::span<SlotContact> contacts, const ContactPass& pass,
                         RigidBodies& bodies, ArenaList<std::uint32_t>& struck) {
  const Law law(pass);
  const auto velocity_of = [&](std::size_t slot, double radius) HWY_ATTR {
    const auto [linear, spin] = bodies.velocities[slot];
    return Law::Freedoms{Law::every(linear.x), Law::every(linear.y), Law::every(spin * radius)};
  };
  const auto set_velocity = [&](std::size_t slot, double radius, const Law::Freedoms& to) HWY_ATTR {
    bodies.velocities[slot] = {{hn::GetLane(to.x), hn::GetLane(to.y)},
                               hn::GetLane(to.rim) / radius};
  };

  ContactTotals totals;
  for (SlotContact& contact : contacts) {
    const Vec2 offset = bodies.all[contact.a].position - bodies.all[contact.b].position;
    const Law::Geometry geometry =
        Law::measure(contact.terms, 0, Law::every(offset.x), Law::every(offset.y));
    Law::Freedoms a = velocity_of(contact.a, contact.radius_a);
    Law::Freedoms b = velocity_of(contact.b, contact.radius_b);
    const Law::Outcome outcome = law.solve(contact.terms, 0, geometry, a, b);
    law.impel(contact.terms, 0, outcome.change, a, b);
    set_velocity(contact.a, contact.radius_a, a);
    set_velocity(contact.b, contact.radius_b, b);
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

HWY_EXPORT(resume_one);
HWY_EXPORT(solve_each);

void resume_contact(ContactTerms<double>& terms, ContactRest<double> rest, Vec2 offset) {
  HWY_DYNAMIC_DISPATCH(resume_one)(terms, rest, offset);
}

ContactTotals solve_contacts(std::span<SlotContact> contacts, const ContactPass& pass,
                             RigidBodies& bodies, ArenaList<std::uint32_t>& struck) {
  return HWY_DYNAMIC_DISPATCH(solve_each)(contacts, pass, bodies, struck);
}

}  // namespace carom
#endif
