#include "wide/wide_bodies.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

// Smaller ones would be mostly boundary, and larger ones could not be shared out as evenly.
constexpr std::size_t kSmallestPartition = 1024;
// Spare places are a cache line apart, since different threads write to them.
constexpr std::size_t kSparePlaceStride = 4;

Quad quad_of(Vec2 linear, double rim, double factor) {
  const auto narrow = [&](double value) {
    return static_cast<float>(
        std::clamp(value * factor, -WideUnits::kLargest, WideUnits::kLargest));
  };
  return {narrow(linear.x), narrow(linear.y), narrow(rim)};
}

/// For values that are known to be in range.
Quad small_quad_of(Vec2 linear, double rim, double factor) {
  return {static_cast<float>(linear.x * factor), static_cast<float>(linear.y * factor),
          static_cast<float>(rim * factor)};
}

Twist twist_of(const Quad& quad, double radius) { return {linear_of(quad), quad.rim / radius}; }

Quad difference(const Quad& a, const Quad& b) { return {a.x - b.x, a.y - b.y, a.rim - b.rim}; }

bool may_reside(const Mover& body) {
  return (body.hinged || !body.tethered) && !body.anchored && body.rotation.acceleration == 0;
}

/// Twice its kinetic energy, for each unit of mass.
double speeds_of(const WideBodies::Member& member, Vec2 velocity, double rim_speed) {
  const double rim_share =
      member.inverse_rim_mass > 0 ? member.inverse_mass / member.inverse_rim_mass : 0;
  return length_squared(velocity) + square(rim_speed) * rim_share;
}

/// An even number, so that two threads finish together.
std::size_t count_partitions(std::size_t bodies, std::size_t narrowest_band) {
  if (bodies < 2 * kSmallestPartition) return 1;
  const std::size_t smallest = std::max(2 * narrowest_band, kSmallestPartition);
  return 2 * std::max<std::size_t>(bodies / smallest / 2, 1);
}

}  // namespace

void WideBodies::load(const Interval& interval, std::span<const std::uint32_t> movers,
                      std::size_t room, std::size_t narrowest_band, const WideUnits& units) {
  units_ = units;
  next_kick_ = 0.5;
  kicked_ = kicks_ = 0;
  from_impacts_ = {};
  to_guests_ = {};
  partitions_ = interval.arena.take<Partition>(count_partitions(room, narrowest_band));
  partition_size_ = (room / partitions_.size() / kSparePlaceStride + 1) * kSparePlaceStride;

  const std::size_t places = spare_place(2 * partitions_.size());
  const bool any_shaped = interval.movers.any_shaped();
  members_.restart(interval.arena, movers.size(), {});
  seats_.restart(interval.arena);
  seats_.resize(interval.movers.count());
  roundings_.restart(interval.arena, movers.size(), {});
  for (auto* column : {&position_, &velocity_, &guess_, &range_})
    column->restart(interval.arena, places, {});
  frames_.restart(interval.arena, places, {});
  hulls_.restart(interval.arena, any_shaped ? places : 0, &kHullOfDisc);
  leashes_.restart(interval.arena, any_shaped ? movers.size() : 0, {});
  interval.workers.for_each(partitions_.size(), members_.size(), [&](std::size_t partition) {
    load_partition(interval, movers, partition);
  });
  guests_.restart(interval.arena);
  for (const Partition& partition : partitions_) {
    for (const std::uint32_t place : partition.guests) guests_.push_back({place, 0, 0, {}, {}});
  }
}

void WideBodies::load_partition(const Interval& interval, std::span<const std::uint32_t> movers,
                                std::size_t partition) {
  const WideUnits units = units_;
  restart_all(interval.arena, partitions_[partition].guests, partitions_[partition].exposed,
              partitions_[partition].far, partitions_[partition].strays);
  Holdings gained;
  const std::size_t first = partition * partition_size_;
  const std::size_t end = std::min(first + partition_size_, movers.size());
  for (auto place = static_cast<std::uint32_t>(first); place < end; ++place) {
    const std::uint32_t mover = movers[place];
    const Mover& body = interval.movers.mover[mover];
    const Path& path = interval.movers.path[mover];
    const Member member{
        interval.is_settled(mover) ? interval.neighbours.envelope(mover).center : path.arc.position,
        body.inverse_mass,
        body.inverse_inertia * square(path.radius),
        mover,
        may_reside(body),
        false,
        body.exposed};
    members_[place] = member;
    const auto band =
        static_cast<std::uint32_t>(2 * partition + (place < first + band_size() ? 0 : 1));
    seats_[mover] = {place, band};
    const Vec2 travel = path.arc.position - member.origin;
    position_[place] = small_quad_of(travel, 0, units.per_length);

    frames_[place].radius = static_cast<float>(path.radius * units.per_length);
    if (interval.movers.any_shaped()) load_shape(interval, place);
    set_range(interval, place);
    if (!member.is_resident) {
      partitions_[partition].guests.push_back(place);
      continue;
    }
    const Vec2 velocity = path.arc.velocity;
    const double rim_speed = body.rotation.spin * path.radius;
    velocity_[place] = small_quad_of(velocity, rim_speed, units.per_speed);
    guess_[place] = quad_of(path.arc.velocity_at(units.time / 2), rim_speed, units.per_speed);
    gained.add(
        {speeds_of(member, velocity, rim_speed) / 2 - dot(path.arc.acceleration, travel), velocity},
        -body.mass());
    if (body.exposed) partitions_[partition].exposed.push_back(mover);
  }
  partitions_[partition].gained = gained;
}

void WideBodies::load_shape(const Interval& interval, std::uint32_t place) {
  const Movers& movers = interval.movers;
  const std::uint32_t mover = members_[place].mover;
  leashes_[place] = Leash(interval, mover);
  hulls_[place] = movers.hull_of(mover);
  const Vec2 turn = movers.is_shaped(mover) ? movers.first_turn(mover) : Vec2{1, 0};

  frames_[place] = {static_cast<float>(turn.x), static_cast<float>(turn.y), frames_[place].radius,
                    static_cast<float>(movers.rounding_of_hull(mover) * units_.per_length)};
}

std::span<const WideBodies::Member> WideBodies::members_of(std::size_t partition) const {
  const std::size_t first = std::min(partition * partition_size_, members_.size());
  return std::span(members_).subspan(first, std::min(partition_size_, members_.size() - first));
}

std::uint32_t WideBodies::spare_place(std::size_t band) const {
  return static_cast<std::uint32_t>(partitions_.size() * partition_size_ +
                                    band * kSparePlaceStride);
}

void WideBodies::list_guests(ArenaList<std::uint32_t>& movers) const {
  for (const Guest& guest : guests_) movers.push_back(members_[guest.place].mover);
}

void WideBodies::list_exposed_residents(ArenaList<std::uint32_t>& movers) const {
  for (const Partition& partition : partitions_) {
    for (const std::uint32_t mover : partition.exposed) movers.push_back(mover);
  }
}

void WideBodies::greet(const Interval& interval, SolverBodies& guests) {
  const double scale = 1 / (next_kick_ * units_.per_acceleration);
  for (Guest& guest : guests_) {
    guest.slot = interval.movers.mover[members_[guest.place].mover].slot;
    guest.radius = interval.movers.path[members_[guest.place].mover].radius;
    guest.acceleration = twist_of(guess_[guest.place], guest.radius) * scale;
    guests.accelerations[guest.slot] += guest.acceleration;
  }
}

void WideBodies::admit(const SolverBodies& guests) {
  for (Guest& guest : guests_) {
    const Member& member = members_[guest.place];
    if (member.has_left) continue;
    const RigidBody& body = guests.all[guest.slot];
    position_[guest.place] =
        quad_of(body.position - member.origin, body.angle * guest.radius, units_.per_length);
    const Quad velocity =
        quad_of(guests.velocities[guest.slot].linear,
                guests.velocities[guest.slot].angular * guest.radius, units_.per_speed);
    guess_[guest.place] = velocity;
    guest.admitted = velocity;
  }
}

void WideBodies::dismiss(double kick_ratio, SolverBodies& guests) {
  const double per_duration = 1 / (next_kick_ * units_.time);
  for (Guest& guest : guests_) {
    if (members_[guest.place].has_left) continue;
    const Twist change =
        twist_of(difference(velocity_[guest.place], guest.admitted), guest.radius) * units_.speed;
    guests.velocities[guest.slot] += change;
    guest.acceleration += change * per_duration;
    to_guests_ += guests.all[guest.slot].momentum_at(guest.acceleration).linear / per_duration;
  }
  ++kicks_;
  kicked_ += next_kick_;
  next_kick_ *= kick_ratio;
}

double WideBodies::power_on_guests(const SolverBodies& guests) const {
  double power = 0;
  for (const Guest& guest : guests_) {
    power += dot(guests.all[guest.slot].momentum_at(guest.acceleration),
                 guests.mean_velocities()[guest.slot]);
  }
  return power;
}

SubstepMotion WideBodies::motion_of(const Interval& interval, std::uint32_t mover) const {
  const double per_radius = 1 / interval.movers.path[mover].radius;
  const std::uint32_t place = place_of(mover);
  const Quad gain = difference(guess_[place], velocity_[place]);
  const double per_gain = 1 / (next_kick_ * units_.per_acceleration);
  return {{members_[place].origin + linear_of(position_[place]) * units_.length,
           linear_of(velocity_[place]) * units_.speed, linear_of(gain) * per_gain},
          {position_[place].rim * units_.length * per_radius,
           velocity_[place].rim * units_.speed * per_radius, gain.rim * per_gain * per_radius}};
}

SubstepMotion WideBodies::guessed_motion_of(const Interval& interval, std::uint32_t mover) const {
  const std::uint32_t place = place_of(mover);
  const double per_radius =
      interval.movers.is_shaped(mover) ? 1 / interval.movers.path[mover].radius : 0;
  return {{members_[place].origin + linear_of(position_[place]) * units_.length,
           linear_of(guess_[place]) * units_.speed,
           {}},
          {position_[place].rim * units_.length * per_radius,
           guess_[place].rim * units_.speed * per_radius}};
}

void WideBodies::set_motion(const Interval& interval, std::uint32_t mover,
                            const SubstepMotion& motion) {
  const std::uint32_t place = place_of(mover);
  const Quad gain = difference(guess_[place], velocity_[place]);
  const double radius = interval.movers.path[mover].radius;
  note_path_before_impact(interval, mover);
  position_[place] = quad_of(motion.arc.position - members_[place].origin,
                             motion.rotation.angle * radius, units_.per_length);
  const Quad now = velocity_[place] =
      quad_of(motion.arc.velocity, motion.rotation.spin * radius, units_.per_speed);
  guess_[place] = {now.x + gain.x, now.y + gain.y, now.rim + gain.rim};
  from_impacts_.add(holdings_of(interval, mover, 0.5), 1);
  const Vec2 rounded_off = motion.arc.velocity - linear_of(now) * units_.speed;
  from_impacts_.momentum += rounded_off * interval.movers.mover[mover].mass();
  roundings_[place] = {rounded_off, kicks_};
}

void WideBodies::note_path_before_impact(const Interval& interval, std::uint32_t mover) {
  from_impacts_.add(holdings_of(interval, mover, 0.5), -1);
  const Rounding& rounding = roundings_[place_of(mover)];
  if (rounding.kick == kicks_) {
    from_impacts_.momentum -= rounding.velocity * interval.movers.mover[mover].mass();
  }
}

/// Leapfrog keeps the energy of the middle of a substep, which is where velocities are from.
inline WideBodies::Holdings WideBodies::holdings_of(const Interval& interval, std::uint32_t mover,
                                                    double substeps_ago) const {
  const std::uint32_t place = place_of(mover);
  const Vec2 velocity = linear_of(velocity_[place]);
  const Vec2 travel = (linear_of(position_[place]) - velocity * substeps_ago) * units_.length;
  const double speeds = speeds_of(members_[place], velocity, velocity_[place].rim);
  const Vec2 fall = interval.movers.free_acceleration(mover);
  const double mass = interval.movers.mover[mover].mass();
  return {mass * (speeds * square(units_.speed) / 2 - dot(fall, travel)),
          (velocity * units_.speed - fall * (kicked_ * units_.time)) * mass};
}

double WideBodies::finish(const Interval& interval, bool is_supported) {
  interval.workers.for_each(partitions_.size(), members_.size(),
                            [&](std::size_t partition) { finish_partition(interval, partition); });
  Holdings from_contacts;
  double mass = 0;
  from_contacts.add(from_impacts_, -1);
  for (const Partition& partition : partitions_) {
    from_contacts.add(partition.gained, 1);
    mass += partition.mass;
  }
  // With nothing else to exchange it with, any momentum that they and the guests gained is
  // rounding.
  const auto keeps_momentum = [&](const Guest& guest) {
    return members_[guest.place].inverse_mass > 0 && !members_[guest.place].has_left;
  };
  if (!is_supported && std::ranges::all_of(guests_, keeps_momentum)) {
    for (const Member& member : members_) {
      if (member.is_resident && !member.has_left)
        interval.movers.path[member.mover].arc.velocity -=
            (from_contacts.momentum + to_guests_) / mass;
    }
  }
  return from_contacts.energy;
}

void WideBodies::finish_partition(const Interval& interval, std::size_t partition) {
  Holdings gained = partitions_[partition].gained;
  double mass = 0;
  for (const Member& member : members_of(partition)) {
    if (!member.is_resident || member.has_left) continue;
    const std::uint32_t place = place_of(member.mover);
    gained.add(holdings_of(interval, member.mover, 0), 1);
    mass += interval.movers.mover[member.mover].mass();
    const double per_radius = 1 / interval.movers.path[member.mover].radius;
    end_path(interval.movers, member.mover, interval.duration,
             {{member.origin + linear_of(position_[place]) * units_.length,
               linear_of(velocity_[place]) * units_.speed,
               {}},
              {position_[place].rim * units_.length * per_radius,
               velocity_[place].rim * units_.speed * per_radius}});
  }
  partitions_[partition].gained = gained;
  partitions_[partition].mass = mass;
}

}  // namespace carom
