#include "cloth/cloth_nodes.hpp"

#include <cstddef>
#include <utility>

#include "cloth/cloth_kernel.hpp"

namespace carom {

BodyTotals ClothNodes::gather(const Interval& interval, std::span<const std::uint32_t> rows) {
  all_.nodes.resize(rows.size());
  all_.inverse_masses.resize(rows.size());
  all_.ranges_squared.resize(rows.size());
  for (Points* const points :
       {&all_.now, &all_.next, &all_.velocities, &all_.fall, &all_.pulls, &all_.centers}) {
    points->groups.resize(rows.size() / kStrips);
  }
  sort_out(interval, rows);

  const std::vector<Motion>& motions = interval.state.bodies.motion;
  all_.origin = motions[rows[0]].position;
  const BodyTotals totals =
      read_nodes(interval.movers, &interval.neighbours.envelope(0), interval.duration, all_);
  for (const std::uint32_t pin : pins_)
    all_.now.set(pin, motions[rows[pin]].position - all_.origin);
  work_ = -totals.energy;
  widest_range_ = totals.widest_range;
  room_ = 0;
  return totals;
}

void ClothNodes::sort_out(const Interval& interval, std::span<const std::uint32_t> rows) {
  const std::span<const std::uint32_t> movers_by_row = interval.neighbours.movers_by_row();
  const std::span<const History> histories = interval.state.bodies.history;
  const std::span<const Mover> movers = interval.movers.mover;
  shared_.clear();
  pins_.clear();
  bool any_placed = false;
  for (std::uint32_t place = 0; place < rows.size(); ++place) {
    ClothNode& node = all_.nodes[place];
    if (rows[place] == Movers::kNone) {
      node = {};
      continue;
    }
    const std::uint32_t mover = movers_by_row[rows[place]];
    const bool is_pin = mover == Movers::kNone;
    const bool is_owned =
        !is_pin && !movers[mover].tethered && movers[mover].rotation.acceleration == 0;
    node = {mover, is_owned};
    any_placed |= histories[rows[place]].was_placed;
    if (is_pin) {
      pins_.push_back(std::uint32_t{place});
    } else if (!is_owned) {
      shared_.push_back({place, mover});
    }
  }
  any_placed_ = any_placed;
}

// Only stretch carries load here, and the half kick that ends an interval has no drift to measure
// it by. So that one keeps the last forces, and the half kick that begins the next interval takes
// them back.
void ClothNodes::load(const Interval& interval, std::uint8_t rung, std::uint32_t first_slot,
                      const SolverBodies& bodies) {
  substep_ = interval.duration / kSubstepLadder[rung];
  per_substep_ = 1 / substep_;
  first_slot_ = first_slot;
  launch_nodes(substep_, all_);
  Mover* const movers = interval.movers.mover.data();
  std::uint32_t slot = first_slot;
  for (const ClothNode node : all_.nodes) {
    if (node.is_owned) {
      Mover& body = movers[node.mover];
      body.tethered = true;
      body.batch = rung;
      body.slot = slot;
    }
    ++slot;
  }

  // The repair of overlaps may have moved these since.
  for (Shared& node : shared_) {
    const Mover& body = interval.movers.mover[node.mover];
    node.slot = body.slot;
    node.pull = bodies.accelerations[node.slot] * -1;  // What is there so far is not theirs.
    any_placed_ |= interval.state.bodies.history[body.row].was_placed;
    all_.now.set(node.place, interval.movers.path[node.mover].arc.position - all_.origin);
  }
}

void ClothNodes::take_up_forces(SolverBodies& bodies) {
  for (Shared& node : shared_) {
    bodies.accelerations[node.slot].linear += first_pull_on(node);
    node.pull += bodies.accelerations[node.slot];
  }
}

void ClothNodes::coast(const Kick& kick, SolverBodies& bodies, bool is_last) {
  std::swap(all_.now, all_.next);
  for (Shared& node : shared_) {
    node.guess = bodies.velocities[node.slot];
    bodies.velocities[node.slot] = node.guess - node.pull * kick.substep;
    node.coasting = bodies.velocities[node.slot].linear;
    all_.now.set(node.place, coasted(node, bodies));
  }
  if (is_last) all_.pulls = all_.now;
}

void ClothNodes::write_velocities(SolverBodies& bodies) const {
  for (const Shared& node : shared_) {
    bodies.velocities[node.slot].linear =
        node.coasting + (all_.now.at(node.place) - coasted(node, bodies)) * per_substep_;
  }
}

void ClothNodes::read_velocities(const SolverBodies& bodies) {
  for (const Shared& node : shared_) {
    const Vec2 change = bodies.velocities[node.slot].linear - node.coasting;
    all_.now.set(node.place, coasted(node, bodies) + change * substep_);
  }
}

void ClothNodes::settle(const Kick& kick, SolverBodies& bodies, bool is_last,
                        ArenaList<std::uint32_t>& strays) {
  write_velocities(bodies);
  const double per_kick = 1 / kick.duration;
  for (Shared& node : shared_) node.pull += (bodies.velocities[node.slot] - node.guess) * per_kick;
  if (is_last) all_.pulls.subtract_from(all_.now);
  watch_envelopes(carom::coast(all_.next, all_.now, all_.fall), strays);
}

/// It looks only once the farthest travel of each substep has used up the least room that it found.
void ClothNodes::watch_envelopes(double travel, ArenaList<std::uint32_t>& strays) {
  room_ -= travel;
  if (room_ > 0) return;
  const std::size_t first = strays.size();
  room_ = find_strays(all_.now, all_.centers, all_.ranges_squared, strays) / (2 * widest_range_);
  for (std::uint32_t& stray : std::span(strays).subspan(first)) stray = all_.nodes[stray].mover;
}

double ClothNodes::work_in(const Kick& kick, const SolverBodies& bodies) const {
  double power = 0;
  for (const Shared& node : shared_)
    power += dot(bodies.all[node.slot].momentum_at(node.pull), bodies.mean_velocities()[node.slot]);
  return power * kick.duration;
}

double ClothNodes::finish(const Interval& interval) {
  return work_ + land_nodes(all_, substep_, interval.duration, interval.movers);
}

void ClothNodes::publish(const Interval& interval, std::uint32_t mover, double substep_end) {
  const std::size_t place = interval.movers.mover[mover].slot - first_slot_;
  all_.ranges_squared[place] = kNever;  // Its exits are now predicted from its path.
  interval.movers.advance(mover, substep_end);
  interval.movers.path[mover].arc = {all_.origin + all_.now.at(place), velocity_at(place), {}};
}

void ClothNodes::absorb(const Interval& interval, std::uint32_t mover) {
  const Mover& body = interval.movers.mover[mover];
  const std::size_t place = body.slot - first_slot_;
  const Arc& arc = interval.movers.path[mover].arc;
  work_ -= body.mass() * (length_squared(arc.velocity) - length_squared(velocity_at(place))) / 2;
  set_chord(place, arc.position, arc.velocity);
}

void ClothNodes::pause(const Interval& interval, std::uint32_t mover, double travelled) {
  const std::size_t place = interval.movers.mover[mover].slot - first_slot_;
  set_chord(place, interval.movers.path[mover].arc.position, velocity_at(place) * travelled);
}

void ClothNodes::set_chord(std::size_t place, Vec2 end, Vec2 velocity) {
  all_.now.set(place, end - all_.origin);
  all_.next.set(place, end - all_.origin + (velocity * substep_ + all_.fall.at(place)));
}

}  // namespace carom
