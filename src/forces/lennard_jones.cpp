#include "forces/lennard_jones.hpp"

#include <algorithm>
#include <cmath>

#include "base/room.hpp"
#include "forces/inverse_square.hpp"

namespace carom {
namespace {

// In sigmas.
constexpr double kUsualCutoff = 2.5;
constexpr double kAtomCore = 0.25;
constexpr double kSkin = 0.4;

bool is_atom(const Bodies& bodies, const LennardJonesDef& def, std::size_t row) {
  return def.epsilon > 0 && !bodies.is_hole(row) && !bodies.is_sensor(row) &&
         is_among(def.groups, bodies.matter[row]);
}

}  // namespace

LennardJones::LennardJones(const LennardJonesDef& def)
    : epsilon_(def.epsilon),
      sigma_(def.sigma),
      cutoff_(def.cutoff.value_or(kUsualCutoff * def.sigma)),
      cutoff_squared_(square(cutoff_)),
      core_squared_(square(kAtomCore * def.sigma)),
      shift_(unshifted(cutoff_squared_)) {}

double LennardJones::unshifted(double distance_squared) const {
  const double outside = std::max(distance_squared, core_squared_);
  const double sixth = sixth_power(1 / outside);
  const double in_core = 12 * sixth * (2 * sixth - 1) * (1 - distance_squared / outside);
  return epsilon_ * (4 * sixth * (sixth - 1) + in_core);
}

double LennardJones::potential(double distance_squared) const {
  return distance_squared < cutoff_squared_ ? unshifted(distance_squared) - shift_ : 0;
}

double LennardJones::stiffness_at(double energy) const {
  const double reached = (1 + std::sqrt(1 + std::max(energy + shift_, 0.0) / epsilon_)) / 2;
  const double sixth = std::min(reached, sixth_power(1 / core_squared_));
  return 24 * epsilon_ * sixth * (26 * sixth - 7) * cube_root(sixth) / square(sigma_);
}

void Atoms::gather(const State& state, const LennardJonesDef& def) {
  const Bodies& bodies = state.bodies;
  law_ = LennardJones(def);
  wrapping_ = Wrapping(state.settings);
  rows_.clear();
  make_room(rows_, bodies.rows());
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (is_atom(bodies, def, row)) rows_.push_back(row);
  }
  refit(are_free_, rows_.size());
  refit(positions_, rows_.size());
  refill(ways_home_, rows_.size(), {});
  for (std::size_t atom = 0; atom < rows_.size(); ++atom) {
    are_free_[atom] = bodies.matter[rows_[atom]].is_free() ? 1 : 0;
    positions_[atom] = bodies.motion[rows_[atom]].position;
  }
  list_neighbours();
}

double Atoms::skin() const { return kSkin * law_.sigma(); }

void Atoms::list_neighbours() {
  for (std::size_t atom = 0; wrapping_.is_on() && atom < rows_.size(); ++atom) {
    const Vec2 way = wrapping_.way_home(positions_[atom]);
    positions_[atom] += way;
    ways_home_[atom] += way;
  }
  refit(listed_at_, rows_.size());
  std::ranges::copy(positions_, listed_at_.begin());
  list_.build(positions_, law_.cutoff() + skin(), wrapping_);
  is_list_stale_ = false;
}

void Atoms::move(std::uint32_t atom, Vec2 position) {
  // One that ran away is stopped as the interval ends.
  if (!std::isfinite(position.x + position.y)) return;
  positions_[atom] = position + ways_home_[atom];
  is_list_stale_ |= length_squared(positions_[atom] - listed_at_[atom]) > square(skin() / 2);
}

void Atoms::for_each_pair(const auto& visit) const {
  for (std::uint32_t a = 0; a < rows_.size(); ++a) {
    for (const std::uint32_t b : list_.neighbours_of(a)) {
      if ((are_free_[a] | are_free_[b]) != 0)
        visit(a, b, vec2(wrapping_.nearest(duo(positions_[a] - positions_[b]))));
    }
  }
}

double Atoms::energy() const {
  double sum = 0;
  for_each_pair([&](auto, auto, Vec2 offset) { sum += law_.potential(length_squared(offset)); });
  return sum;
}

double Atoms::most_energy() const {
  double nearest = square(law_.sigma());
  for_each_pair(
      [&](auto, auto, Vec2 offset) { nearest = std::min(nearest, length_squared(offset)); });
  return std::max(law_.potential(nearest), 0.0);
}

double Atoms::find_forces() {
  if (is_list_stale_) list_neighbours();
  refill(forces_, rows_.size(), {});
  double virial = 0;
  for_each_pair([&](std::uint32_t a, std::uint32_t b, Vec2 offset) {
    const double distance_squared = length_squared(offset);
    const double push = law_.push(distance_squared);
    forces_[a] += offset * push;
    forces_[b] -= offset * push;
    virial += push * distance_squared;
  });
  return virial;
}

double lennard_jones_energy(const State& state, const LennardJonesDef& def, std::size_t row) {
  const Bodies& bodies = state.bodies;
  if (!is_atom(bodies, def, row)) return 0;
  const LennardJones law(def);
  const Wrapping wrapping(state.settings);
  double sum = 0;
  for (std::size_t other = 0; other < bodies.rows(); ++other) {
    if (other == row || !is_atom(bodies, def, other)) continue;
    if (!bodies.matter[row].is_free() && !bodies.matter[other].is_free()) continue;
    Vec2 offset = bodies.motion[other].position - bodies.motion[row].position;
    if (wrapping.is_on()) offset += wrapping.way_home(offset + wrapping.tile() / 2);
    sum += law.potential(length_squared(offset));
  }
  return sum;
}

}  // namespace carom
