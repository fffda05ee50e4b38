#include "solve/patch_solver.hpp"

#include "base/prefetch.hpp"
#include "base/room.hpp"

namespace carom {
namespace {

// A patch's bodies are strewn through the state.
constexpr std::size_t kRowsToPrefetch = 12;
constexpr std::size_t kBodiesPerSighting = 40;  // A gas has about half as many sightings.

// In a patch, a body's id is its row plus 1. The ids of fixed bodies, which keep theirs, are
// higher.
BodyId stand_in_for(std::size_t row) { return {row + 1}; }

}  // namespace

void PatchSolver::solve(State& whole, std::span<const Vec2> velocities, const PatchGrid& grid,
                        std::size_t index, Patch& patch, PackedImpacts& impacts) {
  copy_in(whole, velocities, patch);
  if (!solver_) solver_.emplace();
  solver_->adopt_scenery(whole);
  Budget budget(patch.rows.size(), 0, part_.settings.rate);
  try {
    solver_->advance(part_, alone_, budget, Drag(part_), time_of(part_), 1 / part_.settings.rate);
  } catch (const Budget::Overrun&) {
    solver_.reset();
    patch.was_gas = false;
    return;
  }

  const Energy::Lost& lost = part_.tally.lost;
  patch.was_gas = solver_->was_free_flight() && budget == Shortfalls{} && lost.impacts == 0 &&
                  lost.friction == 0;
  if (!patch.was_gas) return;
  take_impacts(grid, index, impacts);
  copy_out(whole, grid, index, patch);
}

void PatchSolver::copy_in(const State& whole, std::span<const Vec2> velocities,
                          const Patch& patch) {
  part_.settings = whole.settings;
  part_.steps = whole.steps;
  part_.scenery_version = whole.scenery_version;
  part_.tally = {};
  part_.impacts.clear();
  part_.contacts.clear();

  const std::size_t count = patch.rows.size();
  const Bodies& from = whole.bodies;
  Bodies& to = part_.bodies;
  const std::size_t named = to.rows();
  to.resize(count);
  for (std::size_t row = named; row < count; ++row) to.identity[row].id = stand_in_for(row);
  refit(courses_, count);
  for (std::size_t at = 0; at < count; ++at) {
    if (at + kRowsToPrefetch < count) {
      const std::uint32_t later = patch.rows[at + kRowsToPrefetch];
      prefetch(from.previous[later].position);
      prefetch(velocities[later]);
      prefetch(from.identity[later].id);
      prefetch(from.motion[later].spin);
      prefetch(from.matter[later].radius);
      prefetch(from.matter[later].driven);
    }
    const std::uint32_t row = patch.rows[at];
    const Vec2 position = from.previous[row].position;
    to.motion[at] = {position, velocities[row], 0, from.motion[row].spin};
    to.previous[at] = from.previous[row];
    to.matter[at] = from.matter[row];
    to.history[at] = {};
    courses_[at] = {{position, position}, from.matter[row].radius, from.identity[row].id};
  }
}

void PatchSolver::take_impacts(const PatchGrid& grid, std::size_t index, PackedImpacts& impacts) {
  const auto translate = [&](Target& target, Vec2 point, Vec2 toward_center) {
    if (target.body.value - 1 >= courses_.size()) return;
    Course& course = courses_[static_cast<std::size_t>(target.body.value - 1)];
    course.corners.include(Extent::around(point + toward_center * course.radius, 0));
    target.body = course.id;
  };
  impacts.clear(part_.impacts.size());
  for (Impact& impact : part_.impacts) {
    translate(impact.a, impact.point, impact.normal);
    translate(impact.b, impact.point, -impact.normal);
    if (grid.patch_at(impact.point) == index) impacts.add(impact);
  }
}

void PatchSolver::copy_out(State& whole, const PatchGrid& grid, std::size_t index,
                           Patch& patch) const {
  const double duration = 1 / whole.settings.rate;
  const double sag = largest_component(whole.settings.gravity) * square(duration) / 8;
  const Extent core = grid.core_of(index);
  patch.sightings.clear();
  make_room(patch.sightings, patch.rows.size() / kBodiesPerSighting);
  patch.visits = 0;
  for (std::size_t at = 0; at < patch.rows.size(); ++at) {
    if (at + kRowsToPrefetch < patch.rows.size()) {
      prefetch_all(&whole.bodies.motion[patch.rows[at + kRowsToPrefetch]]);
    }
    const std::uint32_t row = patch.rows[at];
    const Motion& end = part_.bodies.motion[at];
    Extent swept = courses_[at].corners;
    swept.include({end.position, end.position});
    swept = swept.widened_by(courses_[at].radius + sag);

    if (!core.surrounds(swept)) {
      const PatchGrid::Block touched = grid.under(swept);
      if (grid.patch_at(part_.bodies.previous[at].position) != index) {
        if (grid.includes(touched, index)) {
          patch.sightings.push_back({row, end.position, end.velocity});
        }
        continue;
      }
      patch.visits += touched.count() - 1;
    }
    Motion& motion = whole.bodies.motion[row];
    motion.position = end.position;
    motion.velocity = end.velocity;
    motion.angle = part_.bodies.previous[at].angle + end.spin * duration;
  }
}

}  // namespace carom
