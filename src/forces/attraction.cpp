#include "forces/attraction.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/room.hpp"

namespace carom {
namespace {

// The kicks that an interval may spend on passes by centres, in all and for each body. A pass
// counts for some however few it needs, which bounds their memory too.
constexpr double kCenterKicks = 3e7;
constexpr double kCenterKicksPerBody = 2048;
constexpr double kFewestKicks = 64;

}  // namespace

void Attraction::begin(State& state, double time, double duration, Workers& workers,
                       std::span<Vec2> accelerations) {
  center_passes_.clear();
  pair_passes_.clear();
  left_out_a_pass_ = false;
  work_ = 0;
  if (!state.forces.has_attraction()) return;

  start_time_ = time;
  earlier_impacts_ = state.impacts.list.size();
  take(state, duration, workers, before_);
  for (std::size_t row = 0; row < accelerations.size(); ++row) {
    accelerations[row] += before_.accelerations[row];
  }
  find_center_passes(state, duration);
  work_ = std::uint64_t{4} * before_.centers.size() * state.bodies.rows();
  for (const PairField& field : pair_fields_) {
    work_ += field.tree().near_pulls();
    left_out_a_pass_ |= field.tree().is_blurred();
    left_out_a_pass_ |= !search_.run(state, field, duration, pair_passes_);
  }
  choose_orbits(state.bodies.rows());
  take_out_passes(state, duration, before_);
  note_pulls(state, duration, before_);
}

void Attraction::finish(State& state, double duration, Workers& workers) {
  if (!state.forces.has_attraction()) return;
  take(state, duration, workers, after_);
  take_out_passes(state, duration, after_);
  note_pulls(state, duration, after_);
  reflect_kicks(state, duration);

  double twice_work = 0;
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    state.bodies.motion[row].velocity +=
        (after_.accelerations[row] - before_.accelerations[row]) * (duration / 2);
    twice_work +=
        state.bodies.matter[row].mass * dot(before_.regional[row] + after_.regional[row],
                                            after_.positions[row] - before_.positions[row]);
  }
  for (std::size_t index = 0; index < before_.centers.size(); ++index) {
    twice_work += dot(before_.forces[index] + after_.forces[index],
                      after_.centers[index].def.position - before_.centers[index].def.position);
  }
  state.tally.added_energy += twice_work / 2;
}

double Attraction::moment_at(const State& state, std::uint32_t row, const Impact& impact,
                             Vec2 normal, double duration) const {
  const Matter& matter = state.bodies.matter[row];
  if (!state.bodies.geometry[row] || !matter.rotates) return 0;
  const Vec2 travel = after_.positions[row] - before_.positions[row];
  const Vec2 center = before_.positions[row] + travel * ((impact.time - start_time_) / duration);
  const Vec2 arm = vec2(Wrapping(state.settings).nearest(duo(impact.point - center)));
  return std::clamp(cross(arm, normal), -matter.radius, matter.radius);
}

/// The kick stands for a pull that acted all through the interval, so an impact must reflect the
/// part that came before it. Its work is then the change in pull times half of the true travel,
/// which is what the potential lost. Otherwise each impact would take a little energy.
void Attraction::reflect_kicks(State& state, double duration) {
  Bodies& bodies = state.bodies;
  refill(reflections_, bodies.rows(), {});
  for (const Impact& impact : state.impacts.in_order().subspan(earlier_impacts_)) {
    if (impact.b.kind == Target::Kind::kLink || impact.speed <= 0) continue;
    const auto for_each_side = [&](const auto& visit) {
      for (const auto& [body, sign] : {std::pair{impact.a.body, 1.0}, {impact.b.body, -1.0}}) {
        const auto row = bodies.find(body);
        if (!row || !bodies.matter[*row].is_free()) continue;
        const Vec2 normal = impact.normal * sign;
        visit(*row, normal, moment_at(state, *row, impact, normal, duration));
      }
    };
    double opening = 0;
    double inverse_mass = 0;
    for_each_side([&](std::uint32_t row, Vec2 normal, double moment) {
      const Vec2 change = after_.accelerations[row] - before_.accelerations[row];
      opening +=
          dot(change * ((impact.time - start_time_) / 2) + reflections_[row].linear, normal) +
          reflections_[row].angular * moment;
      inverse_mass += 1 / bodies.matter[row].mass + square(moment) / inertia(bodies.matter[row]);
    });
    // Rods or a third body may have made the impulse greater than these two alone would.
    const double impulse = -opening * std::min(impact.impulse / impact.speed, 2 / inverse_mass);
    for_each_side([&](std::uint32_t row, Vec2 normal, double moment) {
      const Twist change{normal * (impulse / bodies.matter[row].mass),
                         moment * impulse / inertia(bodies.matter[row])};
      reflections_[row] += change;
      bodies.motion[row].velocity += change.linear;
      bodies.motion[row].spin += change.angular;
    });
  }
}

/// A body can follow only one orbit, which is that of its closest pass.
void Attraction::choose_orbits(std::size_t rows) {
  const auto for_each_pass = [&](const auto& visit) {
    for (CenterPass& pass : center_passes_) visit(pass.following, pass.row, pass.row);
    for (PairPass& pass : pair_passes_) visit(pass.following, pass.a, pass.b);
  };
  refill(top_paces_, rows, 0);
  for_each_pass([&](const Following& following, std::uint32_t a, std::uint32_t b) {
    for (const std::uint32_t row : {a, b})
      top_paces_[row] = std::max(top_paces_[row], following.pace);
  });
  for_each_pass([&](Following& following, std::uint32_t a, std::uint32_t b) {
    following.is_keplerian &= following.pace == top_paces_[a] && following.pace == top_paces_[b];
    if (following.is_keplerian) top_paces_[a] = top_paces_[b] = 0;
  });
}

void Attraction::take(const State& state, double duration, Workers& workers, Snapshot& snapshot) {
  const Bodies& bodies = state.bodies;
  snapshot.centers.clear();
  for_each_center(state, [&](const Center& center) { snapshot.centers.push_back(center); });
  snapshot.forces.assign(snapshot.centers.size(), {});
  refit(snapshot.positions, bodies.rows());
  refill(snapshot.accelerations, bodies.rows(), {});
  refill(snapshot.regional, bodies.rows(), {});
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    snapshot.positions[row] = bodies.motion[row].position;
    if (!bodies.matter[row].is_free()) continue;
    for (std::uint32_t center = 0; center < snapshot.centers.size(); ++center) {
      snapshot.add(state, center, row, snapshot.centers[center].pull_on(state, row, duration));
    }
  }

  std::size_t laws = 0;
  for_each_pair_law(state.forces, [&](const PairLaw& pairs) {
    PairField& field =
        laws < pair_fields_.size() ? pair_fields_[laws] : pair_fields_.emplace_back();
    field.update(state, pairs, duration, workers);
    field.for_each_pull([&](std::uint32_t row, Vec2 pull) { snapshot.accelerations[row] += pull; });
    ++laws;
  });
  pair_fields_.resize(laws);
}

void Attraction::find_center_passes(const State& state, double duration) {
  const std::vector<Matter>& matter = state.bodies.matter;
  const auto free_bodies = static_cast<std::size_t>(std::count_if(
      matter.begin(), matter.end(), [](const Matter& each) { return each.is_free(); }));
  const PassGauge gauge(state, duration, free_bodies);
  if (!before_.centers.empty()) make_room(center_passes_, free_bodies / 8 + 1);
  double kicks_left = kCenterKicks + kCenterKicksPerBody * static_cast<double>(free_bodies);
  for (std::uint32_t index = 0; index < before_.centers.size(); ++index) {
    const Center& center = before_.centers[index];
    for (std::uint32_t row = 0; row < matter.size(); ++row) {
      const Following following = matter[row].is_free() && state.bodies.is_awake(row)
                                      ? gauge.weigh(center, row)
                                      : Following{};
      if (following.substeps <= 1) continue;
      kicks_left -= std::max(following.substeps, kFewestKicks);
      if (kicks_left < 0) {
        left_out_a_pass_ = true;
        return;
      }
      center_passes_.push_back({row, index, center.strength_on(state.bodies, row), following,
                                center.pull_on(state, row, duration)});
    }
  }
}

void Attraction::take_out_passes(const State& state, double duration, Snapshot& snapshot) const {
  for (const CenterPass& pass : center_passes_) {
    snapshot.add(state, pass.center, pass.row,
                 -snapshot.centers[pass.center].pull_on(state, pass.row, duration));
  }
  for (const PairPass& pass : pair_passes_) {
    const Vec2 pull =
        pass.pull_at(snapshot.positions[pass.b] - snapshot.positions[pass.a], duration);
    snapshot.accelerations[pass.a] -= pull * pass.strength_b;
    snapshot.accelerations[pass.b] += pull * pass.strength_a;
  }
}

/// What acts at either end of the interval counts for half of it. Passes tell of themselves.
void Attraction::note_pulls(State& state, double duration, const Snapshot& snapshot) const {
  FreeBodies& free_bodies = state.free_bodies;
  if (!free_bodies.any()) return;
  const auto note = [&](std::uint32_t row, ForceType type, Vec2 pull) {
    free_bodies.add(row, body_force_type(type),
                    pull * (state.bodies.matter[row].mass * duration / 2));
  };
  for (const Center& center : snapshot.centers) {
    free_bodies.for_each_row(
        [&](std::uint32_t row) { note(row, center.type, center.pull_on(state, row, duration)); });
  }
  for (const PairField& field : pair_fields_)
    field.for_each_pull([&](std::uint32_t row, Vec2 pull) { note(row, field.type(), pull); });
  for (const CenterPass& pass : center_passes_) {
    const Center& center = snapshot.centers[pass.center];
    note(pass.row, center.type, -center.pull_on(state, pass.row, duration));
  }
  for (const PairPass& pass : pair_passes_) {
    const Vec2 pull =
        pass.pull_at(snapshot.positions[pass.b] - snapshot.positions[pass.a], duration);
    note(pass.a, pass.type, pull * -pass.strength_b);
    note(pass.b, pass.type, pull * pass.strength_a);
  }
}

void Attraction::Snapshot::add(const State& state, std::uint32_t center, std::uint32_t row,
                               Vec2 pull) {
  accelerations[row] += pull;
  forces[center] += pull * state.bodies.matter[row].mass;
  if (centers[center].def.region) regional[row] += pull;
}

}  // namespace carom
