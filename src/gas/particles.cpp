#include "gas/particles.hpp"

#include <algorithm>

#include "base/prefetch.hpp"
#include "base/room.hpp"

namespace carom {
namespace {

// A subdomain's bodies are strewn through the state.
constexpr std::size_t kRowsToPrefetch = 64;

/// How many of a task's first rows have one to prefetch for.
std::size_t rows_with_prefetching(const GasTask& task, std::size_t count) {
  return task.subdomain.has_neighbours() ? count - std::min(count, kRowsToPrefetch) : 0;
}

}  // namespace

bool Particles::load(const GasTask& task) {
  Bodies& bodies = task.state->bodies;
  const Motion* const motions = motions_ = bodies.motion.data();
  const Matter* const matters = matters_ = bodies.matter.data();
  const Identity* const identities = bodies.identity.data();
  const History* const histories = bodies.history.data();
  const Material material = material_ = matters[rows.back()].material;
  any_filtered_ = any_unlike_ = false;
  own_particles_ = task.own_rows;
  changes_.clear();
  duration_ = 1 / task.state->settings.rate;
  are_resisted_ = task.forces->drag().is_present() || task.state->forces.has_flows();
  wrapping = Wrapping(task.state->settings);
  refit(all_, rows.size());

  Particle* next = all_.data();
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
      --own_particles_;
      bodies.previous[row] = {motion.position, motion.angle};
      task.ends[row] = motion;
      continue;
    }
    if (!flies_freely(matter, histories[row])) return false;
    if (bodies.is_sensor(row)) return false;
    if (!matter.collides || (matter.filter.ignored_bits | matter.filter.family) != 0) [[unlikely]]
      any_filtered_ = true;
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
  all_.resize(next - all_.data());
  load_bends(task);
  return !wrapping.is_on() || std::all_of(all_.begin(), all_.end(), [&](const Particle& particle) {
    return duo_box(wrapping.area()).meets({particle.position, particle.position});
  });
}

void Particles::load_bends(const GasTask& task) {
  const std::span<const Vec2> accelerations = task.forces->accelerations();
  refit(bends_, accelerations.empty() ? 0 : all_.size());
  for (std::size_t at = 0; at < bends_.size(); ++at) {
    const Vec2 acceleration = accelerations[rows[at]] - task.state->settings.gravity;
    bends_[at] = {duo(acceleration), all_[at].radius};
    all_[at].velocity += duo(acceleration) * (duration_ / 2);
    all_[at].radius += length(acceleration) * square(duration_) / 8;
  }
}

Arc Particles::relative_arc(std::uint32_t a, std::uint32_t b, double time) const {
  const Particle first = tangent(a, time);
  const Particle second = tangent(b, time);
  return {vec2(offset_between(first, second, time)), vec2(first.velocity - second.velocity),
          vec2(bend(a) - bend(b))};
}

Particles::Changes& Particles::changes(std::uint32_t particle) {
  if (changes_.empty()) refit(changes_, all_.size());
  return changes_[particle];
}

void Particles::store(GasTask& task) const {
  const double duration = duration_;
  const Motion* const starts = motions_;
  Pose* const previous = task.state->bodies.previous.data();
  Motion* const ends = task.ends;
  const Duo gain = duo(task.state->settings.gravity) * duration;
  const Duo fall = gain * (duration / 2);

  const Particle* particle = all_.data();
  const std::uint32_t* const end_of_prefetching =
      rows.data() + rows_with_prefetching(task, own_particles_);
  for (const std::uint32_t& row : std::span(rows).first(own_particles_)) {
    if (&row < end_of_prefetching) {
      const std::uint32_t later = (&row)[kRowsToPrefetch];
      prefetch_both_ends(starts[later]);
      prefetch_both_ends(previous[later]);
      prefetch_both_ends(ends[later]);
    }
    const auto [position, velocity, angle, spin] = starts[row];
    previous[row] = {position, angle};
    ends[row] = {vec2(particle->position_at(duration) + fall), vec2(particle->velocity + gain),
                 angle + spin * duration, spin};
    if (task.subdomain.has_neighbours()) task.subdomain.record(*particle, true, duration);
    ++particle;
  }
  for (const Particle& of_halo : std::span(all_).subspan(own_particles_)) {
    task.subdomain.record(of_halo, false, duration);
  }
  for (std::size_t at = 0; at < std::min(own_particles_, bends_.size()); ++at)
    ends[rows[at]].velocity += vec2(bends_[at].acceleration) * (duration / 2);
  for (std::size_t at = 0; at < std::min(own_particles_, changes_.size()); ++at) {
    ends[rows[at]].angle += changes_[at].angle;
    ends[rows[at]].spin += changes_[at].spin;
  }
}

}  // namespace carom
