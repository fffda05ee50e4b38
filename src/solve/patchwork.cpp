#include "solve/patchwork.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <span>
#include "base/room.hpp"
#include "base/sample.hpp"

namespace carom {
namespace {

// Larger patches outgrow the cache, and smaller ones are mostly halo.
constexpr double kBodiesInPatch = 9000;
constexpr std::size_t kFewestBodies = 30'000;
// A halo reaches beyond a body's own path by this many typical radii and typical travels.
constexpr double kHaloRadii = 10;
constexpr double kHaloTravels = 4;
constexpr double kWidestHalo = 0.25;  // Of a patch.
// Each failure widens the halo by half of that, and it narrows again every so many steps. With this
// many widenings the world is stepped whole.
constexpr std::uint64_t kStepsPerNarrowing = 256;
constexpr std::uint8_t kGivenUp = 4;
// Two patches round differently. Paths that end this close, in radii, are the same.
constexpr double kSamePath = 1e-7;

bool may_be_gas(const State& state) {
  return state.bodies.rows() >= kFewestBodies && state.links.rows() == 0 &&
         state.forces.all.entries().empty() && state.grabs.empty() && state.drives.empty() &&
         state.contacts.empty() && !state.any_asleep() && !state.bodies.any_pushed &&
         state.settings.bounds.type != BoundsType::kWrap;
}

PatchGrid grid_for(const State& state) {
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

  return PatchGrid::of_about(static_cast<double>(bodies.rows()) / kBodiesInPatch,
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

bool Patchwork::advance(State& state, Workers& workers) {
  std::uint8_t& widenings = state.halo_widenings;
  if (widenings > 0 && state.steps % kStepsPerNarrowing == 0) {
    widenings = widenings == kGivenUp ? 0 : widenings - 1;
  }
  if (widenings == kGivenUp || !may_be_gas(state)) return false;

  grid_ = grid_for(state);
  const double narrowest = narrowest_halo(state);
  for (; widenings < kGivenUp && grid_.count() > 1; ++widenings) {
    const double halo = narrowest * (1 + 0.5 * widenings);
    if (halo > kWidestHalo * grid_.narrowest()) break;
    const Outcome outcome = attempt(state, halo, workers);
    if (outcome == Outcome::kSolved) {
      merge_.run(std::span(impacts_).first(grid_.count()), state, workers);
      state.parting_spawns = false;
      return true;
    }
    put_back(state.bodies);
    if (outcome == Outcome::kNoGas) break;
  }
  widenings = kGivenUp;
  return false;
}

Patchwork::Outcome Patchwork::attempt(State& state, double halo, Workers& workers) {
  const std::size_t rows = state.bodies.rows();
  refit(velocities_, rows);
  workers.for_each(kRuns, rows, [&](std::size_t run) {
    deal(state.bodies, halo, 1 / state.settings.rate, run);
  });

  patches_.resize(std::max(patches_.size(), grid_.count()));
  impacts_.resize(patches_.size());
  const std::size_t threads = std::min(workers.count(), grid_.count());
  while (solvers_.size() < threads) solvers_.push_back(std::make_unique<PatchSolver>());
  // A solver remembers nothing, so which one takes a patch makes no difference.
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> is_gas = true;
  workers.for_each(threads, rows, [&](std::size_t thread) {
    for (std::size_t index = next++; index < grid_.count() && is_gas; index = next++) {
      Patch& patch = patches_[index];
      patch.rows.clear();
      for (const auto& of_run : rows_by_patch_) {
        patch.rows.insert(patch.rows.end(), of_run[index].begin(), of_run[index].end());
      }
      solvers_[thread]->solve(state, velocities_, grid_, index, patch, impacts_[index]);
      if (!patch.was_gas) is_gas = false;
    }
  });
  if (!is_gas) return Outcome::kNoGas;
  return patches_agree(state) ? Outcome::kSolved : Outcome::kHaloTooNarrow;
}

/// Also notes how each body starts.
void Patchwork::deal(Bodies& bodies, double halo, double duration, std::size_t run) {
  std::vector<std::vector<std::uint32_t>>& lists = rows_by_patch_[run];
  if (lists.size() < grid_.count()) lists.resize(grid_.count());
  for (std::vector<std::uint32_t>& list : lists) list.clear();
  const PatchGrid grid = grid_;
  // Bodies that were made one after another are often close.
  std::size_t last_patch = 0;
  Extent last_core;
  const std::size_t end = bodies.rows() * (run + 1) / kRuns;
  for (std::size_t row = bodies.rows() * run / kRuns; row < end; ++row) {
    const Motion& motion = bodies.motion[row];
    bodies.previous[row] = {motion.position, motion.angle};
    velocities_[row] = motion.velocity;
    if (bodies.matter[row].fixed) continue;
    const double reach =
        halo + bodies.matter[row].radius + largest_component(motion.velocity) * duration;
    const Extent around = Extent::around(motion.position, reach);
    if (last_core.surrounds(around)) {
      lists[last_patch].push_back(static_cast<std::uint32_t>(row));
      continue;
    }
    grid.for_each_in(grid.under(around), [&](std::size_t patch) {
      lists[patch].push_back(static_cast<std::uint32_t>(row));
      last_patch = patch;
    });
    last_core = grid.core_of(last_patch);
  }
}

/// A sighting that agrees with the owner is one of the owner's visits. So if there are as many of
/// one as of the other, no visit went unseen.
bool Patchwork::patches_agree(const State& state) const {
  std::size_t visits = 0;
  std::size_t sightings = 0;
  bool agree = true;
  for (const Patch& patch : std::span(patches_).first(grid_.count())) {
    visits += patch.visits;
    sightings += patch.sightings.size();
    for (const Patch::Sighting& seen : patch.sightings) {
      const Motion& motion = state.bodies.motion[seen.row];
      const double apart = largest_component(seen.position - motion.position) +
                           largest_component(seen.velocity - motion.velocity) / state.settings.rate;
      agree = agree && apart <= kSamePath * state.bodies.matter[seen.row].radius;
    }
  }
  return agree && visits == sightings;
}

void Patchwork::put_back(Bodies& bodies) const {
  for (std::size_t row = 0; row < bodies.rows(); ++row) {
    Motion& motion = bodies.motion[row];
    motion = {bodies.previous[row].position, velocities_[row], bodies.previous[row].angle,
              motion.spin};
  }
}

}  // namespace carom
