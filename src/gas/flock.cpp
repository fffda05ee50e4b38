#include "gas/flock.hpp"

#include <algorithm>

#include "base/prefetch.hpp"
#include "base/room.hpp"

namespace carom {
namespace {

// A patch's bodies are strewn through the state.
constexpr std::size_t kRowsToPrefetch = 64;

/// How many of a task's first rows have one to prefetch for.
std::size_t rows_with_prefetching(const GasTask& task, std::size_t count) {
  return task.border.has_neighbours() ? count - std::min(count, kRowsToPrefetch) : 0;
}

}  // namespace

bool Flock::load(const GasTask& task) {
  Bodies& bodies = task.state->bodies;
  const Motion* const motions = motions_ = bodies.motion.data();
  const Matter* const matters = matters_ = bodies.matter.data();
  const Identity* const identities = bodies.identity.data();
  const History* const histories = bodies.history.data();
  const Material material = material_ = matters[rows.back()].material;
  any_picky_ = any_unlike_ = false;
  own_flyers_ = task.own_rows;
  scuffs_.clear();
  wrapping = Wrapping(task.state->settings);
  refit(flyers, rows.size());

  Flyer* next = flyers.data();
  std::uint32_t* kept = rows.data();
  const std::uint32_t* const end_of_prefetching = kept + rows_with_prefetching(task, rows.size());
  for (const std::uint32_t& listed : rows) {
    if (&listed < end_of_prefetching) {
      const std::uint32_t later = (&listed)[kRowsToPrefetch];
      prefetch_both_ends(motions[later]);
      prefetch_both_ends(matters[later]);
      prefetch(identities[later]);
      prefetch(histories[later]);
    }
    const std::uint32_t row = listed;
    const Motion& motion = motions[row];
    const Matter& matter = matters[row];
    if (matter.fixed) [[unlikely]] {
      if (&listed >= rows.data() + task.own_rows) continue;
      --own_flyers_;
      bodies.previous[row] = {motion.position, motion.angle};
      task.ends[row] = motion;
      continue;
    }
    if (!flies_freely(matter, histories[row])) return false;
    if (!matter.collides || (matter.filter.ignored_bits | matter.filter.family) != 0) [[unlikely]]
      any_picky_ = true;
    if (matter.material.restitution != material.restitution ||
        matter.material.friction != material.friction) [[unlikely]]
      any_unlike_ = true;
    *next++ = {duo(motion.position),
               duo(motion.velocity),
               matter.radius,
               matter.mass,
               identities[row].id,
               0,
               0};
    *kept++ = row;
  }
  flyers.resize(next - flyers.data());
  return !wrapping.is_on() || std::all_of(flyers.begin(), flyers.end(), [&](const Flyer& flyer) {
    return duo_box(wrapping.area()).meets({flyer.position, flyer.position});
  });
}

Flock::Scuff& Flock::scuff(std::uint32_t flyer) {
  if (scuffs_.empty()) refit(scuffs_, flyers.size());
  return scuffs_[flyer];
}

void Flock::store(GasTask& task, double duration) const {
  const Motion* const starts = motions_;
  Pose* const previous = task.state->bodies.previous.data();
  Motion* const ends = task.ends;
  const Duo gain = duo(task.state->settings.gravity) * duration;
  const Duo fall = gain * (duration / 2);

  const Flyer* flyer = flyers.data();
  const std::uint32_t* const end_of_prefetching =
      rows.data() + rows_with_prefetching(task, own_flyers_);
  for (const std::uint32_t& row : std::span(rows).first(own_flyers_)) {
    if (&row < end_of_prefetching) {
      const std::uint32_t later = (&row)[kRowsToPrefetch];
      prefetch_both_ends(starts[later]);
      prefetch_both_ends(previous[later]);
      prefetch_both_ends(ends[later]);
    }
    const auto [position, velocity, angle, spin] = starts[row];
    previous[row] = {position, angle};
    ends[row] = {vec2(flyer->position_at(duration) + fall), vec2(flyer->velocity + gain),
                 angle + spin * duration, spin};
    if (task.border.has_neighbours()) task.border.vouch(*flyer, true, duration);
    ++flyer;
  }
  for (const Flyer& of_halo : std::span(flyers).subspan(own_flyers_)) {
    task.border.vouch(of_halo, false, duration);
  }
  for (std::size_t at = 0; at < std::min(own_flyers_, scuffs_.size()); ++at) {
    ends[rows[at]].angle += scuffs_[at].angle;
    ends[rows[at]].spin += scuffs_[at].spin;
  }
}

}  // namespace carom
