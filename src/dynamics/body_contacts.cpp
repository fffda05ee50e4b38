#include "dynamics/body_contacts.hpp"

#include <algorithm>
#include <cstddef>

#include "dynamics/contact_terms.hpp"

namespace carom {
namespace {

// More passes in each kick make contacts deader, as rigid ones would be. A small batch can afford
// them.
constexpr std::size_t kSpareWork = 256;
constexpr std::size_t kMostPasses = 4;

}  // namespace

void BodyContacts::load(const Interval& interval, std::span<Contact* const> contacts,
                        double substep, SolverBodies& bodies) {
  contacts_ = contacts;
  restart_all(interval.arena, solved_, struck_);
  solved_.reserve(contacts.size());
  for (const Contact* contact : contacts) {
    const std::uint32_t a = interval.movers.mover[contact->pair.a].slot;
    const std::uint32_t b = interval.movers.mover[contact->pair.b].slot;
    ContactTerms<double> terms = terms_of(interval, *contact, substep);
    resume_contact(terms, rest_of(interval, *contact),
                   bodies.all[a].position - bodies.all[b].position);
    const double radius_a = interval.movers.path[contact->pair.a].radius;
    const double radius_b = interval.movers.path[contact->pair.b].radius;
    solved_.push_back({a, b, radius_a, radius_b, terms});

    const Vec2 force{terms.force_x, terms.force_y};
    bodies.accelerations[a] +=
        {force * terms.share_a, -terms.tangent_force * terms.rim_share_a / radius_a};
    bodies.accelerations[b] +=
        {-force * terms.share_b, -terms.tangent_force * terms.rim_share_b / radius_b};
  }
}

ContactTotals BodyContacts::solve(ContactPass pass, SolverBodies& bodies) {
  ContactTotals totals;
  if (solved_.empty()) return totals;
  const std::size_t passes =
      std::clamp<std::size_t>(kSpareWork / (solved_.size() + 1), 1, kMostPasses);
  for (std::size_t count = 1; count <= passes; ++count) {
    pass.is_last = count == passes;
    totals = solve_contacts(solved_, pass, bodies, struck_);
  }
  return totals;
}

double BodyContacts::driver_work(double kick, const SolverBodies& bodies) const {
  double total = 0;
  for (const auto& [a, b, radius_a, radius_b, terms] : solved_) {
    if (terms.share_a != 0 && terms.share_b != 0) continue;
    const bool is_a = terms.share_a == 0;
    const Vec2 on_a{terms.force_x, terms.force_y};
    const Twist force{is_a ? -on_a : on_a, terms.tangent_force * (is_a ? radius_a : radius_b)};
    total += kick * terms.mass * dot(force, bodies.mean_velocities()[is_a ? a : b]);
  }
  return total;
}

void BodyContacts::take_struck(const Interval& interval, ArenaList<Pair>& pairs) {
  for (const std::uint32_t index : struck_) {
    if (!hand_over(interval, contacts_[index]->pair, pairs))
      solved_[index].terms.bounce_speed = kNever;
  }
  struck_.clear();
}

void BodyContacts::store(double substep) const {
  for (std::size_t index = 0; index < solved_.size(); ++index) {
    const ContactTerms<double>& terms = solved_[index].terms;
    contacts_[index]->load =
        ContactLoad::of(terms.normal_force * terms.mass, terms.tangent_force * terms.mass,
                        terms.reach - terms.distance, substep);
  }
}

}  // namespace carom
