#include "world/springs.hpp"

#include <cmath>
#include <numbers>

#include "world/bodies.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/ledger.hpp"

namespace carom {
namespace {

double reduced_mass(std::string_view field, double inverse_mass) {
  if (inverse_mass == 0) throw Error(field, "needs a body that is neither fixed nor driven");
  return 1 / inverse_mass;
}

double critical_damping(double stiffness, double inverse_mass) {
  return 2 * std::sqrt(stiffness * reduced_mass("damping_ratio", inverse_mass));
}

double checked_coefficient(std::string_view field, double coefficient) {
  if (coefficient > kMostForce) throw Error(field, "is too high for so large a mass");
  return coefficient;
}

double stiffness_of(const Springiness& wanted, double inverse_mass) {
  if (wanted.stiffness) {
    if (wanted.frequency) throw Error("frequency", "cannot be given together with stiffness");
    check_between("stiffness", *wanted.stiffness, 0, kMostForce);
    return *wanted.stiffness;
  }
  if (!wanted.frequency) throw Error("stiffness", "must be given, or else frequency");
  check_not_negative("frequency", *wanted.frequency);
  return checked_coefficient("frequency", square(2 * std::numbers::pi * *wanted.frequency) *
                                              reduced_mass("frequency", inverse_mass));
}

double damping_of(const Springiness& wanted, double stiffness, double inverse_mass) {
  if (!wanted.damping_ratio) {
    check_between("damping", wanted.damping.value_or(0), 0, kMostForce);
    return wanted.damping.value_or(0);
  }
  if (wanted.damping) throw Error("damping_ratio", "cannot be given together with damping");
  check_not_negative("damping_ratio", *wanted.damping_ratio);
  return checked_coefficient("damping_ratio",
                             *wanted.damping_ratio * critical_damping(stiffness, inverse_mass));
}

Link as_spring(const Link& link) {
  if (link.type == LinkType::kSpring) return link;
  throw Error("link",
              link.type == LinkType::kRod ? "is a rod, not a spring" : "is a rope, not a spring");
}

void retune(State& state, std::uint32_t row, const Springiness& wanted) {
  change_link_and_book(state, row,
                       [&](Link& link) { tune(link, wanted, inverse_mass(state, link)); });
  state.links.load[row].was_adjusted = true;
}

}  // namespace

double inverse_mass(const State& state, const Link& link) {
  double sum = 0;
  for (const BodyId body : {link.from.body, link.to.body}) {
    const auto row = state.bodies.find(body);
    if (row && state.bodies.matter[*row].is_free()) sum += 1 / state.bodies.matter[*row].mass;
  }
  return sum;
}

void tune(Link& spring, const Springiness& wanted, double inverse_mass) {
  const double stiffness = stiffness_of(wanted, inverse_mass);
  spring.damping = damping_of(wanted, stiffness, inverse_mass);
  spring.stiffness = stiffness;
}

double World::stiffness(LinkId spring) const { return as_spring(data_->link(spring)).stiffness; }
double World::damping(LinkId spring) const { return as_spring(data_->link(spring)).damping; }

double World::frequency(LinkId spring) const {
  const Link link = as_spring(data_->link(spring));
  const double mass = reduced_mass("frequency", inverse_mass(data_->state, link));
  return std::sqrt(link.stiffness / mass) / (2 * std::numbers::pi);
}

double World::damping_ratio(LinkId spring) const {
  const Link link = as_spring(data_->link(spring));
  const double critical = critical_damping(link.stiffness, inverse_mass(data_->state, link));
  return link.damping == 0 ? 0 : link.damping / critical;
}

void World::set_stiffness(LinkId spring, double stiffness) {
  retune(data_->state, data_->row(spring), {.stiffness = stiffness, .damping = damping(spring)});
}

void World::set_damping(LinkId spring, double damping) {
  retune(data_->state, data_->row(spring), {.stiffness = stiffness(spring), .damping = damping});
}

void World::set_frequency(LinkId spring, double frequency) {
  retune(data_->state, data_->row(spring), {.damping = damping(spring), .frequency = frequency});
}

void World::set_damping_ratio(LinkId spring, double ratio) {
  retune(data_->state, data_->row(spring),
         {.stiffness = stiffness(spring), .damping_ratio = ratio});
}

}  // namespace carom
