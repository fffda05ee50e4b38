#include "forces/pair_field.hpp"

#include <cstddef>
#include <cstdint>

#include "base/room.hpp"
#include "forces/pull_kernel.hpp"
#include "state/wrapping.hpp"

namespace carom {
namespace {

// A mass costs about as much as this many of the items that Workers counts.
constexpr std::size_t kItemsPerMass = 4;

void list_masses(const State& state, const PairLaw& pairs, std::vector<PointMass>& masses) {
  const Bodies& bodies = state.bodies;
  const Wrapping wrapping(state.settings);
  masses.clear();
  for (std::uint32_t row = 0; pairs.constant > 0 && row < bodies.rows(); ++row) {
    if (!bodies.matter[row].is_free() || bodies.is_sensor(row) || !pairs.includes(bodies, row))
      continue;
    // Wrapped here and now, or wrapping after the interval would void the field.
    Vec2 position = bodies.motion[row].position;
    if (wrapping.is_on()) position += wrapping.way_home(position);
    masses.push_back(
        {position, pairs.strength_of(bodies, row), row, pairs.response_of(bodies, row)});
  }
}

/// The sum of strength / r over all of the other masses.
double depth_at(const MassTree& tree, std::uint32_t leaf, const PointMass& mass,
                const InverseSquare& law) {
  double depth = tree.far_field(leaf).depth_at(mass.position - tree.cells()[leaf].center);
  for (const std::uint32_t near : tree.near(leaf)) {
    for (const PointMass& other : tree.masses_of(near)) {
      if (other.row == mass.row) continue;
      const Vec2 offset = law.nearest(other.position - mass.position);
      depth += other.strength * law.nearness(mass.strength_with(other), length_squared(offset));
    }
  }
  return depth;
}

}  // namespace

void PairField::update(const State& state, const PairLaw& pairs, double duration,
                       Workers& workers) {
  type_ = pairs.type;
  law_ = InverseSquare(state, pairs.softening);
  list_masses(state, pairs, latest_);
  if (law_.coarsened(duration) == interval_law_ && latest_ == masses_) return;
  interval_law_ = law_.coarsened(duration);
  masses_.swap(latest_);

  tree_.build(masses_, interval_law_);
  refit(accelerations_, masses_.size());
  workers.for_each(tree_.leaves().size(), kItemsPerMass * masses_.size(), [&](std::size_t task) {
    const std::uint32_t leaf = tree_.leaves()[task];
    const MassTree::Cell& cell = tree_.cells()[leaf];
    pull_from_near(tree_, leaf, interval_law_, type_ == ForceType::kCoulomb, accelerations_);
    for (std::uint32_t at = cell.begin; at < cell.end; ++at) {
      const PointMass& mass = tree_.masses()[at];
      const Vec2 far = tree_.far_field(leaf).acceleration_at(mass.position - cell.center);
      accelerations_[at] = (accelerations_[at] + far) * mass.response;
    }
  });
}

double PairMeter::energy(const State& state, const PairLaw& pairs) {
  const InverseSquare law(state, pairs.softening);
  list_masses(state, pairs, masses_);
  tree_.build(masses_, law);

  double twice = 0;  // Each pair counts from both sides.
  for (const std::uint32_t leaf : tree_.leaves()) {
    for (const PointMass& mass : tree_.masses_of(leaf)) {
      twice -=
          state.bodies.matter[mass.row].mass * mass.response * depth_at(tree_, leaf, mass, law);
    }
  }
  return twice / 2;
}

}  // namespace carom
