#include "state/movers.hpp"

#include <algorithm>
#include <atomic>

#include "base/prefetch.hpp"
#include "base/room.hpp"

namespace carom {
namespace {

constexpr Mover kBlank;
// A body stays crowded for a few steps, as one that rattles in a pile bears load only now and then.
constexpr std::uint8_t kCrowdedSteps = 4;
constexpr std::uint32_t kRowsAhead = 16;  // Geometries lie all over the heap.

void learn(const Mover& mover, History& history) {
  history.batch = mover.batch;
  history.shrinkings = mover.was_struck || mover.is_substepped() ? mover.shrinkings : 0;
  if (mover.is_collapsing()) {
    history.crowded_for = kCrowdedSteps;
  } else if (history.crowded_for > 0) {
    history.crowded_for = mover.crowded ? history.crowded_for - 1 : 0;
  }
  history.packing = mover.shaped && !mover.was_parted ? Packing::kLoose : Packing::kUnknown;
  if (mover.fits_pile && !mover.was_parted && mover.is_substepped() && history.crowded_for > 0)
    history.packing = Packing::kPiled;
  if (mover.is_collapsing() && mover.stalled) history.packing = Packing::kJammed;
}

void prefetch_geometry(const Bodies& bodies, std::uint32_t row) {
  if (row >= bodies.rows() || !bodies.geometry[row]) return;
  prefetch(bodies.geometry[row]->thickness);
  prefetch(bodies.geometry[row]->hull);
}

/// Calls `visit(row, index)` for the movers of some rows. That visits the movers at random, so it
/// fetches their parts of `columns` ahead.
template <typename Visit, typename... Values>
[[gnu::always_inline]] inline void for_each_row(std::span<const std::uint32_t> by_row,
                                                std::size_t begin, std::size_t end,
                                                const Visit& visit, const Values*... columns) {
  constexpr std::size_t kRun = 16;
  const auto moves = [](std::uint32_t index) { return index != Movers::kNone; };
  // Sleepers come in thousands.
  const auto next_mover = [&](std::size_t from) -> std::size_t {
    return std::find_if(by_row.data() + std::min(from, end), by_row.data() + end, moves) -
           by_row.data();
  };
  for (std::size_t first = next_mover(begin); first < end; first = next_mover(first + kRun)) {
    for (std::size_t row = first + kRun; row < std::min(first + 2 * kRun, end); ++row) {
      if (moves(by_row[row])) (prefetch(columns[by_row[row]]), ...);
    }
    for (std::size_t row = first; row < std::min(first + kRun, end); ++row) {
      if (moves(by_row[row])) visit(static_cast<std::uint32_t>(row), by_row[row]);
    }
  }
}

}  // namespace

void Movers::load(const Bodies& bodies, std::span<const std::uint32_t> by_row, std::size_t count,
                  std::span<const Vec2> accelerations, Workers& workers) {
  accelerations_ = accelerations;
  by_row_ = by_row;
  refit(path, count);
  refit(mover, count);
  refill(version, count, 0);
  refit(id, count);
  refit(placements_, bodies.any_shaped_in_play() ? count : 0);
  std::atomic<bool> any_crowded = false;
  // By row, because that reads the many columns of the state in order.
  workers.for_chunks(by_row.size(), [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
    const auto load_one = [&](std::uint32_t row, std::uint32_t index) {
      const Motion& motion = bodies.motion[row];
      const Matter& matter = bodies.matter[row];
      const History& history = bodies.history[row];
      Path& its_path = path[index];
      Mover& body = mover[index];
      id[index] = bodies.identity[row].id;
      // Field by field, since GCC builds a whole struct on the stack and stalls in copying it.
      its_path.arc = {motion.position, motion.velocity, accelerations[row]};
      its_path.since = 0;
      its_path.radius = matter.radius;
      body = kBlank;
      body.inverse_mass = matter.driven ? 0 : 1 / matter.mass;
      body.inverse_inertia = matter.driven || !matter.rotates ? 0 : 1 / inertia(matter);
      body.material = matter.material;
      body.rotation.spin = motion.spin;
      if (bodies.any_pushed)
        body.rotation.acceleration = bodies.push[row].torque * body.inverse_inertia;
      body.row = row;
      if (any_shaped() && bodies.geometry[row]) {
        body.shaped = true;
        placements_[index] = {*bodies.geometry[row], motion.angle};
        prefetch_geometry(bodies, row + kRowsAhead);
      }
      for (int left = history.shrinkings; left > 0; --left) shrink(index);
      if (history.crowded_for > 0) {
        body.crowded = true;
        body.jammed = history.packing == Packing::kJammed;
        body.piled = history.packing == Packing::kPiled;
        if (!any_crowded) any_crowded = true;
      }
    };
    for_each_row(by_row, begin, end, load_one, path.data(), mover.data(), id.data());
  });
  any_crowded_ = any_crowded;
}

void Movers::let_fly(std::uint32_t index, const Bodies& bodies) {
  Mover& body = mover[index];
  path[index].arc.acceleration = free_acceleration(index);
  body.rotation.acceleration = bodies.push[body.row].torque * body.inverse_inertia;
  body.propped = false;
}

void Movers::store(double time, Bodies& bodies, Workers& workers) {
  workers.for_chunks(by_row_.size(), [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
    const auto store_one = [&](std::uint32_t row, std::uint32_t index) {
      const Mover& body = mover[index];
      const Path& its_path = path[index];
      const double elapsed = time - its_path.since;
      Motion& motion = bodies.motion[row];
      const Arc arc = its_path.arc.from(elapsed);
      motion.position = arc.position;
      motion.velocity = arc.velocity;
      const Rotation rotation = body.rotation.from(elapsed);
      motion.angle += rotation.angle;
      motion.spin = rotation.spin;
      learn(body, bodies.history[row]);
    };
    for_each_row(by_row_, begin, end, store_one, path.data(), mover.data());
  });
}

}  // namespace carom
