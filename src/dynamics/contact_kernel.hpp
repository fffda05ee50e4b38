// The inner loops of a batch, in double precision.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "base/vec2.hpp"
#include "dynamics/contact_law.hpp"
#include "dynamics/rigid_bodies.hpp"

namespace carom {

/// A contact between the bodies in two slots.
struct SlotContact {
  std::uint32_t a;
  std::uint32_t b;
  double radius_a;
  double radius_b;
  ContactTerms<double> terms;
};

/// See ContactLaw::resume(). `offset` is its first body's position less its second one's.
void resume_contact(ContactTerms<double>& terms, ContactRest<double> rest, Vec2 offset);

/// Lists the contacts that it leaves out by their indices.
ContactTotals solve_contacts(std::span<SlotContact> contacts, const ContactPass& pass,
                             RigidBodies& bodies, ArenaList<std::uint32_t>& struck);

}  // namespace carom
