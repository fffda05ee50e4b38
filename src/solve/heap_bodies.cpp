#include "solve/heap_bodies.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/room.hpp"

namespace carom {
namespace {

// Smaller ones would be mostly seam, and larger ones could not be shared out as evenly.
constexpr std::size_t kSmallestTile = 1024;
// Spare places are a cache line apart, since different threads write to them.
constexpr std::size_t kSparePlaceStride = 4;
// How far a body may be from the first one, in size and in mass.
constexpr double kWidestSizes = 1e4;
constexpr double kWidestMasses = 1e12;

constexpr float kEndless = std::numeric_limits<float>::infinity();
constexpr Quad kBoundless{kEndless, kEndless, kEndless, kEndless};

Quad quad_of(Vec2 linear, double rim, double factor) {
  const auto narrow = [&](double value) {
    return static_cast<float>(
        std::clamp(value * factor, -HeapUnits::kLargest, HeapUnits::kLargest));
  };
  return {narrow(linear.x), narrow(linear.y), narrow(rim)};
}

/// For values that are known to be in range.
Quad small_quad_of(Vec2 linear, double rim, double factor) {
  return {static_cast<float>(linear.x * factor), static_cast<float>(linear.y * factor),
          static_cast<float>(rim * factor)};
}

Vec2 linear_of(const Quad& quad) { return {quad.x, quad.y}; }

Quad difference(const Quad& a, const Quad& b) { return {a.x - b.x, a.y - b.y, a.rim - b.rim}; }

bool may_reside(const Mover& body) {
  return !body.tethered && !body.anchored && body.rim_acceleration == 0;
}

bool is_within_factor(double ratio, double widest) { return ratio < widest && ratio * widest > 1; }

bool fits_in(const HeapUnits& units, const Mover& body, const Path& path) {
  return is_within_factor(path.radius * units.per_length, kWidestSizes) &&
         largest_component(path.arc.velocity) * units.per_speed < HeapUnits::kLargest &&
         std::abs(body.rim_speed) * units.per_speed < HeapUnits::kLargest &&
         (body.is_driven() || is_within_factor(body.inverse_mass * units.mass, kWidestMasses));
}

/// An even number, so that two threads finish together.
std::size_t count_tiles(std::size_t bodies, std::size_t narrowest_band) {
  if (bodies < 2 * kSmallestTile) return 1;
  const std::size_t smallest = std::max(2 * narrowest_band, kSmallestTile);
  return 2 * std::max<std::size_t>(bodies / smallest / 2, 1);
}

}  // namespace

bool HeapBodies::load(const Leg& leg, std::span<const std::uint32_t> movers,
                      std::size_t narrowest_band, double slice) {
  refit(members_, movers.size());
  refit(seats_, leg.movers.count());
  const std::uint32_t typical =
      *std::find_if(movers.begin(), movers.end(),
                    [&](std::uint32_t mover) { return !leg.movers.mover[mover].is_driven(); });
  units_ = {leg.movers.path[typical].radius, leg.movers.mover[typical].mass(), slice};
  next_kick_ = 0.5;
  kicked_ = 0;
  from_impacts_ = {};
  refit(roundings_, members_.size());

  tiles_ = leg.arena.take<Tile>(count_tiles(movers.size(), narrowest_band));
  tile_size_ = (movers.size() / tiles_.size() / kSparePlaceStride + 1) * kSparePlaceStride;
  for (auto* column : {&position_, &velocity_, &guess_, &range_}) {
    refit(*column, spare_place(2 * tiles_.size()));
    std::fill(column->begin() + static_cast<std::ptrdiff_t>(members_.size()), column->end(),
              Quad{});
  }
  leg.workers.for_each(tiles_.size(), members_.size(),
                       [&](std::size_t tile) { load_tile(leg, movers, tile); });
  guests_.restart(leg.arena);
  for (const Tile& tile : tiles_) {
    if (!tile.fits) return false;
    for (const std::uint32_t place : tile.guests) guests_.push_back({place, 0, {}});
  }
  return true;
}

void HeapBodies::load_tile(const Leg& leg, std::span<const std::uint32_t> movers,
                           std::size_t tile) {
  const HeapUnits units = units_;
  restart_all(leg.arena, tiles_[tile].guests, tiles_[tile].exposed, tiles_[tile].far,
              tiles_[tile].strays);
  Holdings gained;
  const std::size_t first = tile * tile_size_;
  const std::size_t end = std::min(first + tile_size_, movers.size());
  for (auto place = static_cast<std::uint32_t>(first); place < end; ++place) {
    const std::uint32_t mover = movers[place];
    const Mover& body = leg.movers.mover[mover];
    const Path& path = leg.movers.path[mover];
    const Envelope& envelope = leg.neighbours.envelope(mover);
    const Member member{mover, may_reside(body), false,
                        leg.is_settled(mover) ? envelope.center : path.arc.position};
    members_[place] = member;
    const auto band = static_cast<std::uint32_t>(2 * tile + (place < first + band_size() ? 0 : 1));
    seats_[mover] = {place, band};
    if (!member.is_resident) tiles_[tile].guests.push_back(place);
    if (!leg.is_settled(mover) && !fits_in(units, body, path)) {
      tiles_[tile].fits = false;
      return;
    }
    const Vec2 travel = path.arc.position - member.origin;
    position_[place] = small_quad_of(travel, 0, units.per_length);
    velocity_[place] = guess_[place] = {};
    range_[place] = kBoundless;
    if (member.is_resident) {
      const Vec2 velocity = path.arc.velocity;
      velocity_[place] = small_quad_of(velocity, body.rim_speed, units.per_speed);
      guess_[place] =
          quad_of(path.arc.velocity_at(units.time / 2), body.rim_speed, units.per_speed);
      const double speeds = length_squared(velocity) + square(body.rim_speed) / 2;
      gained.add({speeds / 2 - dot(path.arc.acceleration, travel), velocity}, -body.mass());
    }
    if (member.is_resident && body.exposed) {
      tiles_[tile].exposed.push_back(mover);
    } else if (member.is_resident) {
      // The square that fits in its envelope.
      const double side =
          0.7 * (envelope.reach - path.radius) - largest_component(envelope.center - member.origin);
      range_[place].x = range_[place].y = static_cast<float>(side * units.per_length);
    }
  }
  tiles_[tile].gained = gained;
  tiles_[tile].fits = true;
}

std::span<const HeapBodies::Member> HeapBodies::members_of(std::size_t tile) const {
  const std::size_t first = std::min(tile * tile_size_, members_.size());
  return std::span(members_).subspan(first, std::min(tile_size_, members_.size() - first));
}

std::uint32_t HeapBodies::spare_place(std::size_t band) const {
  return static_cast<std::uint32_t>(tiles_.size() * tile_size_ + band * kSparePlaceStride);
}

void HeapBodies::list_guests(ArenaList<std::uint32_t>& movers) const {
  for (const Guest& guest : guests_) movers.push_back(members_[guest.place].mover);
}

void HeapBodies::list_exposed_residents(ArenaList<std::uint32_t>& movers) const {
  for (const Tile& tile : tiles_) {
    for (const std::uint32_t mover : tile.exposed) movers.push_back(mover);
  }
}

void HeapBodies::greet(const Leg& leg, SlicedBodies& guests) {
  const double scale = 1 / (next_kick_ * units_.per_acceleration);
  for (Guest& guest : guests_) {
    guest.slot = leg.movers.mover[members_[guest.place].mover].slot;
    const Quad& gain = guess_[guest.place];
    guests.acceleration.add(guest.slot, linear_of(gain) * scale, gain.rim * scale);
  }
}

void HeapBodies::admit(const SlicedBodies& guests) {
  for (Guest& guest : guests_) {
    const Member& member = members_[guest.place];
    if (member.has_left) continue;
    position_[guest.place] =
        quad_of(guests.position.linear(guest.slot) - member.origin, 0, units_.per_length);
    const Quad velocity = quad_of(guests.velocity.linear(guest.slot),
                                  guests.velocity.rim(guest.slot), units_.per_speed);
    guess_[guest.place] = velocity;
    guest.admitted = velocity;
  }
}

void HeapBodies::move(const Leg& leg, std::size_t tile, double kick_ratio) {
  ArenaList<std::uint32_t>& far = tiles_[tile].far;
  far.clear();
  move_heap(columns(), static_cast<std::uint32_t>(tile * tile_size_),
            static_cast<std::uint32_t>((tile + 1) * tile_size_), static_cast<float>(kick_ratio),
            kick_ratio > 0 ? 1 : 0, far);

  tiles_[tile].strays.clear();
  for (const std::uint32_t first : far) {
    for (const std::uint32_t place : {first, first + 1}) {
      if (place >= members_.size() || range_[place].x == kEndless) continue;
      const Member& member = members_[place];
      const Envelope& envelope = leg.neighbours.envelope(member.mover);
      const Vec2 offset =
          member.origin + linear_of(position_[place]) * units_.length - envelope.center;
      if (length_squared(offset) > square(envelope.reach - leg.movers.path[member.mover].radius)) {
        tiles_[tile].strays.push_back(member.mover);
      }
    }
  }
}

void HeapBodies::dismiss(double kick_ratio, SlicedBodies& guests) {
  ++kicks_;
  kicked_ += next_kick_;
  next_kick_ *= kick_ratio;
  for (const Guest& guest : guests_) {
    if (members_[guest.place].has_left) continue;
    const Quad change = difference(velocity_[guest.place], guest.admitted);
    guests.velocity.add(guest.slot, linear_of(change) * units_.speed, change.rim * units_.speed);
  }
}

SliceMotion HeapBodies::motion_of(std::uint32_t mover) const {
  const std::uint32_t place = place_of(mover);
  const Quad gain = difference(guess_[place], velocity_[place]);
  const double per_gain = 1 / (next_kick_ * units_.per_acceleration);
  return {{members_[place].origin + linear_of(position_[place]) * units_.length,
           linear_of(velocity_[place]) * units_.speed, linear_of(gain) * per_gain},
          position_[place].rim * units_.length,
          velocity_[place].rim * units_.speed,
          gain.rim * per_gain};
}

void HeapBodies::set_motion(const Leg& leg, std::uint32_t mover, const SliceMotion& motion) {
  const std::uint32_t place = place_of(mover);
  const Quad gain = difference(guess_[place], velocity_[place]);
  note_path_before_impact(leg, mover);
  position_[place] =
      quad_of(motion.arc.position - members_[place].origin, motion.rolled, units_.per_length);
  const Quad now = velocity_[place] =
      quad_of(motion.arc.velocity, motion.rim_speed, units_.per_speed);
  guess_[place] = {now.x + gain.x, now.y + gain.y, now.rim + gain.rim};
  from_impacts_.add(holdings_of(leg, mover, 0.5), 1);
  const Vec2 rounded_off = motion.arc.velocity - linear_of(now) * units_.speed;
  from_impacts_.momentum += rounded_off * leg.movers.mover[mover].mass();
  roundings_[place] = {rounded_off, kicks_};
}

void HeapBodies::note_path_before_impact(const Leg& leg, std::uint32_t mover) {
  from_impacts_.add(holdings_of(leg, mover, 0.5), -1);
  const Rounding& rounding = roundings_[place_of(mover)];
  if (rounding.kick == kicks_) {
    from_impacts_.momentum -= rounding.velocity * leg.movers.mover[mover].mass();
  }
}

/// Leapfrog keeps the energy of the middle of a slice, which is where velocities are from.
inline HeapBodies::Holdings HeapBodies::holdings_of(const Leg& leg, std::uint32_t mover,
                                                    double slices_ago) const {
  const std::uint32_t place = place_of(mover);
  const Vec2 velocity = linear_of(velocity_[place]);
  const Vec2 travel = (linear_of(position_[place]) - velocity * slices_ago) * units_.length;
  const double speeds = length_squared(velocity) + square(velocity_[place].rim) / 2;
  const Vec2 fall = leg.movers.free_acceleration(mover);
  const double mass = leg.movers.mover[mover].mass();
  return {mass * (speeds * square(units_.speed) / 2 - dot(fall, travel)),
          (velocity * units_.speed - fall * (kicked_ * units_.time)) * mass};
}

void HeapBodies::let_roam(std::uint32_t mover) { range_[place_of(mover)] = kBoundless; }

void HeapBodies::abandon(const Leg& leg, std::uint32_t mover) {
  // Beyond all that a body can reach, and apart from the other parked ones.
  constexpr float kFarAway = 1e12F;
  const std::uint32_t place = place_of(mover);
  if (members_[place].is_resident) note_path_before_impact(leg, mover);
  members_[place].has_left = true;
  position_[place] = {kFarAway * static_cast<float>(place + 1)};
  let_roam(mover);
}

double HeapBodies::finish(const Leg& leg) {
  leg.workers.for_each(tiles_.size(), members_.size(),
                       [&](std::size_t tile) { finish_tile(leg, tile); });
  Holdings from_contacts;
  double mass = 0;
  from_contacts.add(from_impacts_, -1);
  for (const Tile& tile : tiles_) {
    from_contacts.add(tile.gained, 1);
    mass += tile.mass;
  }
  // With no guests to exchange it with, any momentum that they gained is rounding.
  if (guests_.empty()) {
    for (const Member& member : members_) {
      if (!member.has_left)
        leg.movers.path[member.mover].arc.velocity -= from_contacts.momentum / mass;
    }
  }
  return from_contacts.energy;
}

void HeapBodies::finish_tile(const Leg& leg, std::size_t tile) {
  Holdings gained = tiles_[tile].gained;
  double mass = 0;
  for (const Member& member : members_of(tile)) {
    if (!member.is_resident || member.has_left) continue;
    const std::uint32_t place = place_of(member.mover);
    gained.add(holdings_of(leg, member.mover, 0), 1);
    mass += leg.movers.mover[member.mover].mass();
    end_path(leg.movers, member.mover, leg.duration,
             {{member.origin + linear_of(position_[place]) * units_.length,
               linear_of(velocity_[place]) * units_.speed,
               {}},
              position_[place].rim * units_.length,
              velocity_[place].rim * units_.speed});
  }
  tiles_[tile].gained = gained;
  tiles_[tile].mass = mass;
}

}  // namespace carom
