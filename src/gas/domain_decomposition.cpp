#include "gas/domain_decomposition.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <span>

#include "base/room.hpp"
#include "base/sample.hpp"
#include "dynamics/wrap_around.hpp"

namespace carom {
namespace {

// With fewer bodies, an IntervalSolver is as quick.
constexpr std::size_t kFewestInGas = 100;
// Each setback in a row doubles the steps until the next try, but only so many times.
constexpr int kMostSetbacks = 6;

// Larger subdomains outgrow the cache, and smaller ones are mostly halo.
constexpr double kBodiesInSubdomain = 16'000;
constexpr std::size_t kFewestForSubdomains = 30'000;
// Each thread's solver holds a whole subdomain, so fewer would take much of the gas's memory again.
constexpr double kFewestSubdomains = 6;
// A halo reaches beyond a body's own path by this many typical radii and typical travels.
constexpr double kHaloRadii = 10;
constexpr double kHaloTravels = 4;
constexpr double kWidestHalo = 0.25;  // Of a subdomain.
// Each failure widens the halo by half of that. It soon narrows again, since a million discs fail
// by chance once in 200 steps or so.
constexpr std::uint64_t kStepsPerNarrowing = 32;
// With this many widenings the gas is stepped in one piece, and starts afresh only seldom.
constexpr std::uint8_t kMostWidenings = 4;
constexpr std::uint64_t kStepsPerFreshStart = 256;

/// A fixed body is scenery, which is judged when it is struck.
bool any_moving_surface_is_special(const Bodies& bodies) {
  for (std::size_t row = 0; row < bodies.traits.values.size(); ++row) {
    if (bodies.traits[row].has_special_surface() && !bodies.matter[row].fixed) return true;
  }
  return false;
}

/// Under gravitation or Coulomb's law some pair nearly always needs substeps, and it costs too much
/// to find out twice.
bool may_be_gas(const State& state) {
  return state.bodies.rows() >= kFewestInGas && !state.forces.has_pair_laws() &&
         !state.forces.has_substep_forces() && !state.any_joined() && state.grabs.empty() &&
         state.drives.empty() && state.contacts.empty() && !state.any_asleep() &&
         state.cached_island.intervals_left == 0 && !state.bodies.any_shaped_in_play() &&
         state.bodies.rows() - state.bodies.count_sensors() >= kFewestInGas &&
         !any_moving_surface_is_special(state.bodies);
}

void book(const GasTally& part, Tally& tally) {
  tally.bounds_impulse += part.bounds_impulse;
  tally.lost.impacts += part.lost_in_impacts;
  tally.lost.friction += part.lost_to_friction;
  tally.lost.drag += part.lost_to_drag;
  tally.virial += part.virial;
}

UniformGrid grid_for(const State& state) {
  const Bodies& bodies = state.bodies;
  const Sample xs(bodies.rows(), [&](std::size_t row) { return bodies.motion[row].position.x; });
  const Sample ys(bodies.rows(), [&](std::size_t row) { return bodies.motion[row].position.y; });
  Vec2 size{xs.spread(), ys.spread()};
  Vec2 middle{xs.median(), ys.median()};
  // A gas that seems to fill the area most likely does.
  const Vec2 area = state.settings.size;
  if (largest_component({size.x / area.x - 1, size.y / area.y - 1}) < 0.4 &&
      largest_component({middle.x / area.x - 0.5, middle.y / area.y - 0.5}) < 0.25) {
    size = area;
    middle = area / 2;
  }
  if (size.x == 0 || size.y == 0) return {};
  // Off centre, so that no cut runs along a line of symmetry, where impacts would be on both sides.
  middle += size * 1.234567e-4;

  const double subdomains = static_cast<double>(bodies.rows()) / kBodiesInSubdomain;
  return UniformGrid::of_about(std::max(subdomains, kFewestSubdomains),
                               {middle - size / 2, middle + size / 2});
}

double narrowest_halo(const State& state) {
  const Bodies& bodies = state.bodies;
  const Sample radii(bodies.rows(), [&](std::size_t row) { return bodies.matter[row].radius; });
  const Sample speeds(bodies.rows(),
                      [&](std::size_t row) { return length(bodies.motion[row].velocity); });
  return kHaloRadii * radii.median() + kHaloTravels * speeds.median() / state.settings.rate;
}

}  // namespace

bool DomainDecomposition::advance(State& state, Workers& workers, Budget& budget) {
  const int setbacks = std::min<int>(state.gas_setbacks, kMostSetbacks);
  if (!may_be_gas(state) || state.steps % (1U << setbacks) != 0) return false;

  const double earlier_heat = state.tally.lost.friction;
  state.free_bodies.begin(state);
  if (solve(state, workers, budget) != Outcome::kSolved) {
    forces_->undo(state);
    state.gas_setbacks = static_cast<std::uint8_t>(std::min(setbacks + 1, kMostSetbacks));
    return false;
  }

  state.gas_setbacks = 0;
  state.tally.impacts += state.impacts.count();
  state.parting_spawns = false;
  if (state.free_bodies.any())
    state.free_bodies.add_impacts_of_gas(state, state.tally.lost.friction != earlier_heat);
  forces_->finish(state, workers, budget);
  if (Wrapping(state.settings).is_on()) {
    bring_home(state, budget);
    tally_flight(state, 1 / state.settings.rate);
  }
  return true;
}

DomainDecomposition::Outcome DomainDecomposition::solve(State& state, Workers& workers,
                                                        Budget& budget) {
  if (!forces_->begin(state, workers, budget)) return Outcome::kNoGas;
  static_grid_.refresh(state);
  const Outcome outcome = solve_in_subdomains(state, workers);
  return outcome == Outcome::kUndecided ? solve_in_one_piece(state) : outcome;
}

void DomainDecomposition::forget_forces() {
  forces_.emplace();
  for (const std::unique_ptr<GasSolver>& solver : solvers_) solver->forget_forces();
}

void DomainDecomposition::size_ends(const Bodies& bodies) {
  if (ends_.capacity() < bodies.rows()) reserve_exactly(ends_, bodies.motion.capacity());
  ends_.resize(bodies.rows());
}

void DomainDecomposition::make_solvers(std::size_t solvers) {
  while (solvers_.size() < solvers) solvers_.push_back(std::make_unique<GasSolver>());
}

DomainDecomposition::Outcome DomainDecomposition::solve_in_one_piece(State& state) {
  make_solvers(1);
  GasSolver& solver = *solvers_[0];
  refit(solver.rows(), state.bodies.rows());
  std::iota(solver.rows().begin(), solver.rows().end(), 0);
  state.impacts.clear();
  GasTask task{&state,
               &static_grid_,
               &*forces_,
               static_grid_.scenery().within_planes(),
               state.bodies.rows(),
               state.bodies.motion.data()};
  if (!solver.solve(task)) return Outcome::kNoGas;
  book(task.tally, state.tally);
  return Outcome::kSolved;
}

DomainDecomposition::Outcome DomainDecomposition::solve_in_subdomains(State& state,
                                                                      Workers& workers) {
  if (state.bodies.rows() < kFewestForSubdomains || state.impacts.wants_exchanges)
    return Outcome::kUndecided;
  std::uint8_t& widenings = state.halo_widenings;
  if (widenings >= kMostWidenings) {
    if (state.steps % kStepsPerFreshStart == 0) widenings = 0;
  } else if (widenings > 0 && state.steps % kStepsPerNarrowing == 0) {
    --widenings;
  }

  grid_ = grid_for(state);
  const double narrowest = narrowest_halo(state);
  for (; widenings < kMostWidenings && grid_.count() > 1; ++widenings) {
    const double halo = narrowest * (1 + 0.5 * widenings);
    if (halo > kWidestHalo * grid_.narrowest()) break;
    const Outcome outcome = attempt(state, halo, workers);
    if (outcome == Outcome::kSolved) {
      state.bodies.motion.swap(ends_);
      for (const GasTask& task : tasks_) book(task.tally, state.tally);
    }
    if (outcome != Outcome::kUndecided) return outcome;
  }
  return Outcome::kUndecided;
}

DomainDecomposition::Outcome DomainDecomposition::attempt(State& state, double halo,
                                                          Workers& workers) {
  const std::size_t rows = state.bodies.rows();
  rows_.assign(state, grid_, halo, workers);

  size_ends(state.bodies);
  refit(tasks_, grid_.count());
  const std::span<PackedImpacts> impacts =
      state.impacts.split(grid_.count(), time_of(state), 1 / state.settings.rate);
  const std::size_t threads = std::min(workers.count(), grid_.count());
  make_solvers(threads);
  // A solver remembers nothing, so which one takes a subdomain makes no difference.
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> is_gas = true;
  workers.for_each(threads, rows, [&](std::size_t thread) {
    GasSolver& solver = *solvers_[thread];
    for (std::size_t subdomain = next++; subdomain < grid_.count() && is_gas; subdomain = next++) {
      const std::size_t own_rows = rows_.gather(subdomain, solver.rows());
      impacts[subdomain].expect(solver.rows().size() / 3);
      GasTask task{&state,
                   &static_grid_,
                   &*forces_,
                   grid_.extent_of(subdomain).widened_by(halo),
                   own_rows,
                   ends_.data(),
                   &impacts[subdomain],
                   Subdomain(grid_, subdomain, Wrapping(state.settings))};
      if (!solver.solve(task)) is_gas = false;
      tasks_[subdomain] = task;
    }
  });
  if (!is_gas) return Outcome::kNoGas;

  std::uint64_t checksum = 0;
  for (const GasTask& task : tasks_) checksum += task.subdomain.checksum();
  return checksum == 0 ? Outcome::kSolved : Outcome::kUndecided;
}

}  // namespace carom
