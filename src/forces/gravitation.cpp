#include "forces/gravitation.hpp"

#include <cstddef>
#include <cstdint>

#include "base/room.hpp"
#include "forces/pull_kernel.hpp"
#include "forces/scope.hpp"

namespace carom {
namespace {

// A mass costs about as much as this many of the items that Workers counts.
constexpr std::size_t kItemsPerMass = 4;

void list_masses(const State& state, const GravitationDef& def, std::vector<PointMass>& masses) {
  const Bodies& bodies = state.bodies;
  const Wrapping wrapping(state.settings);
  masses.clear();
  for (std::uint32_t row = 0; def.constant > 0 && row < bodies.rows(); ++row) {
    const Matter& matter = bodies.matter[row];
    if (bodies.is_hole(row) || !matter.is_free() || bodies.is_sensor(row) ||
        !is_among(def.groups, matter))
      continue;
    // Wrapped here and now, or wrapping after the interval would void the field.
    Vec2 position = bodies.motion[row].position;
    if (wrapping.is_on()) position += wrapping.way_home(position);
    masses.push_back({position, def.constant * matter.mass, row});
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
      depth +=
          other.strength * law.nearness(mass.strength + other.strength, length_squared(offset));
    }
  }
  return depth;
}

}  // namespace

void Gravitation::update(const State& state, const GravitationDef& def, double duration,
                         Workers& workers) {
  law_ = InverseSquare(state, def.softening);
  list_masses(state, def, latest_);
  if (law_.coarsened(duration) == interval_law_ && latest_ == masses_) return;
  interval_law_ = law_.coarsened(duration);
  masses_.swap(latest_);

  tree_.build(masses_, interval_law_);
  refit(accelerations_, masses_.size());
  workers.for_each(tree_.leaves().size(), kItemsPerMass * masses_.size(), [&](std::size_t task) {
    const std::uint32_t leaf = tree_.leaves()[task];
    const MassTree::Cell& cell = tree_.cells()[leaf];
    pull_from_near(tree_, leaf, interval_law_, accelerations_);
    for (std::uint32_t at = cell.begin; at < cell.end; ++at) {
      accelerations_[at] +=
          tree_.far_field(leaf).acceleration_at(tree_.masses()[at].position - cell.center);
    }
  });
}

void Gravitation::add_to(std::span<Vec2> accelerations) const {
  for (std::size_t at = 0; at < accelerations_.size(); ++at) {
    accelerations[tree_.masses()[at].row] += accelerations_[at];
  }
}

double GravitationMeter::energy(const State& state, const GravitationDef& def) {
  const InverseSquare law(state, def.softening);
  list_masses(state, def, masses_);
  tree_.build(masses_, law);

  double twice = 0;  // Each pair counts from both sides.
  for (const std::uint32_t leaf : tree_.leaves()) {
    for (const PointMass& mass : tree_.masses_of(leaf)) {
      twice -= state.bodies.matter[mass.row].mass * depth_at(tree_, leaf, mass, law);
    }
  }
  return twice / 2;
}

}  // namespace carom
