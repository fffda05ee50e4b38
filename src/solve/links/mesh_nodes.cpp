#include "solve/links/mesh_nodes.hpp"

#include <cstddef>
#include <utility>

#include "base/prefetch.hpp"

namespace carom {
namespace {

// Movers are in an order of their own, so they are fetched this many places ahead.
constexpr std::size_t kPlacesAhead = 12;

void prefetch_mover(const Movers& movers, std::uint32_t mover) {
  if (mover == Movers::kNone) return;
  prefetch(movers.mover[mover]);
  prefetch(movers.path[mover]);
}

}  // namespace

void MeshNodes::gather(const Leg& leg, std::span<const std::uint32_t> rows) {
  slice_ = leg.duration;
  per_slice_ = 1 / slice_;
  origin_ = leg.state.bodies.motion[rows[0]].position;
  borrowed_.clear();
  nodes_.assign(rows.size(), {});
  ranges_squared_.assign(rows.size(), kNever);
  for (Points* const points : {&now_, &before_, &fall_, &pulls_, &centers_}) {
    points->groups.assign(rows.size() / kStrips, {});
  }

  const std::span<const std::uint32_t> movers_by_row = leg.neighbours.movers_by_row();
  for (std::uint32_t place = 0; place < rows.size(); ++place) {
    const std::uint32_t row = rows[place];
    if (row == Movers::kNone) continue;
    Node& node = nodes_[place];
    node.mover = movers_by_row[row];
    node.was_placed = leg.state.bodies.history[row].was_placed;
    if (node.mover == Movers::kNone) {
      set_chord(place, leg.state.bodies.motion[row].position, {});
      continue;
    }
    const Mover& body = leg.movers.mover[node.mover];
    const Path& path = leg.movers.path[node.mover];
    node.inverse_mass = body.inverse_mass;
    node.is_kept = !body.tethered && body.rim_acceleration == 0;
    set_chord(place, path.arc.position, path.arc.velocity);
    if (!node.is_kept) {
      borrowed_.push_back({place});
      continue;
    }
    fall_.set(place, path.arc.acceleration);
    const Envelope& envelope = leg.neighbours.envelope(node.mover);
    centers_.set(place, envelope.center - origin_);
    ranges_squared_[place] = square(envelope.reach - path.radius);
  }
}

void MeshNodes::load(const Leg& leg, std::uint8_t rung, std::uint32_t first_slot) {
  first_slot_ = first_slot;
  const double slice = leg.duration / kSliceLadder[rung];
  for (std::uint32_t place = 0; place < nodes_.size(); ++place) {
    if (!nodes_[place].is_kept) continue;
    Mover& body = leg.movers.mover[nodes_[place].mover];
    body.tethered = true;
    body.batch = rung;
    body.slot = first_slot + place;
    before_.set(place, now_.at(place) - velocity_at(place) * slice);
    fall_.set(place, fall_.at(place) * square(slice));
  }
  slice_ = slice;
  per_slice_ = 1 / slice;

  // The repair of overlaps may have moved these since.
  for (Borrowed& borrowed : borrowed_) {
    Node& node = nodes_[borrowed.place];
    const Mover& body = leg.movers.mover[node.mover];
    borrowed.slot = body.slot;
    node.was_placed = leg.state.bodies.history[body.row].was_placed;
    set_chord(borrowed.place, leg.movers.path[node.mover].arc.position, {});
  }
}

// Only stretch carries load here, and the half kick that ends a leg has no drift to measure it by.
// So that one keeps the last forces, and the half kick that begins the next leg takes them back.
void MeshNodes::take_up_forces(SlicedBodies& bodies, const FreedomColumn& on_slots) {
  for (Borrowed& node : borrowed_) {
    const Vec2 pull = pulls_.at(node.place) * nodes_[node.place].inverse_mass;
    bodies.acceleration.add(node.slot, pull, 0);
    node.pull = {pull + on_slots.linear(node.slot), on_slots.rim(node.slot)};
  }
  work_ = 0;
  for (std::size_t place = 0; place < nodes_.size(); ++place) {
    if (!nodes_[place].is_kept) continue;
    work_ -= energy_at(place, velocity_at(place));
    const Vec2 pull = pulls_.at(place) * (nodes_[place].inverse_mass * square(slice_));
    before_.add(place, (fall_.at(place) + pull) / 2);
  }
}

void MeshNodes::coast(const Kick& kick, const SlicedBodies& bodies, bool is_last) {
  carom::coast(before_, now_, fall_);
  std::swap(before_, now_);
  for (Borrowed& node : borrowed_) {
    node.coasting = {
        (bodies.velocity.linear(node.slot) - node.pull.linear * kick.slice) * kick.slice,
        (bodies.velocity.rim(node.slot) - node.pull.rim * kick.slice) * kick.slice};
    node.rim_travel = node.coasting.rim;
    now_.set(node.place, start_of(node, bodies) + node.coasting.linear);
  }
  if (is_last) pulls_ = now_;
}

void MeshNodes::show_travel(const SlicedBodies& bodies, FreedomColumn& travel) const {
  for (const Borrowed& node : borrowed_) {
    travel.set(node.slot, now_.at(node.place) - start_of(node, bodies), node.rim_travel);
  }
}

void MeshNodes::take_travel(const SlicedBodies& bodies, const FreedomColumn& travel) {
  for (Borrowed& node : borrowed_) {
    now_.set(node.place, start_of(node, bodies) + travel.linear(node.slot));
    node.rim_travel = travel.rim(node.slot);
  }
}

void MeshNodes::settle(const Kick& kick, SlicedBodies& bodies, bool is_last,
                       std::vector<std::uint32_t>& strays) {
  const double per_kick = 1 / kick.duration;
  for (Borrowed& node : borrowed_) {
    const Vec2 moved = now_.at(node.place) - (start_of(node, bodies) + node.coasting.linear);
    // The velocity already holds the last pull.
    const Rate change{
        moved * per_slice_ - node.pull.linear * kick.slice,
        (node.rim_travel - node.coasting.rim) * per_slice_ - node.pull.rim * kick.slice};
    bodies.velocity.add(node.slot, change.linear, change.rim);
    node.pull.linear += change.linear * per_kick;
    node.pull.rim += change.rim * per_kick;
  }
  for (std::size_t place = 0; is_last && place < nodes_.size(); ++place) {
    pulls_.set(place, now_.at(place) - pulls_.at(place));
  }

  const std::size_t first = strays.size();
  find_strays(now_, centers_, ranges_squared_, strays);
  for (std::uint32_t& stray : std::span(strays).subspan(first)) stray = nodes_[stray].mover;
}

double MeshNodes::work_in(const Kick& kick, const SlicedBodies& bodies) const {
  const Blend velocity = bodies.mean_velocity();
  double power = 0;
  for (const Borrowed& node : borrowed_) {
    power +=
        bodies.inertia.linear(node.slot).x * dot(node.pull.linear, velocity.linear(node.slot)) +
        bodies.inertia.rim(node.slot) * node.pull.rim * velocity.rim(node.slot);
  }
  return power * kick.duration;
}

double MeshNodes::finish(const Leg& leg) {
  double work = work_;
  for (std::size_t place = 0; place < nodes_.size(); ++place) {
    if (place + kPlacesAhead < nodes_.size())
      prefetch_mover(leg.movers, nodes_[place + kPlacesAhead].mover);
    if (!nodes_[place].is_kept) continue;
    const Vec2 velocity =
        velocity_at(place) + (fall_.at(place) + pulls_.at(place)) * (per_slice_ / 2);
    work += energy_at(place, velocity);
    leg.movers.advance(nodes_[place].mover, leg.duration);
    leg.movers.path[nodes_[place].mover].arc = {origin_ + now_.at(place), velocity, {}};
  }
  return work;
}

void MeshNodes::publish(const Leg& leg, std::uint32_t mover, double slice_end) {
  const std::size_t place = leg.movers.mover[mover].slot - first_slot_;
  ranges_squared_[place] = kNever;  // Its exits are now predicted from its path.
  leg.movers.advance(mover, slice_end);
  leg.movers.path[mover].arc = {origin_ + now_.at(place), velocity_at(place), {}};
}

void MeshNodes::absorb(const Leg& leg, std::uint32_t mover) {
  const Mover& body = leg.movers.mover[mover];
  const std::size_t place = body.slot - first_slot_;
  const Arc& arc = leg.movers.path[mover].arc;
  work_ -= body.mass() * (length_squared(arc.velocity) - length_squared(velocity_at(place))) / 2;
  set_chord(place, arc.position, arc.velocity);
}

void MeshNodes::pause(const Leg& leg, std::uint32_t mover, double travelled) {
  const std::size_t place = leg.movers.mover[mover].slot - first_slot_;
  set_chord(place, leg.movers.path[mover].arc.position, velocity_at(place) * travelled);
}

inline void MeshNodes::set_chord(std::size_t place, Vec2 end, Vec2 velocity) {
  now_.set(place, end - origin_);
  before_.set(place, end - origin_ - velocity * slice_);
}

/// Kinetic, and potential under its own steady acceleration.
inline double MeshNodes::energy_at(std::size_t place, Vec2 velocity) const {
  return (length_squared(velocity) / 2 -
          dot(fall_.at(place), now_.at(place)) * square(per_slice_)) /
         nodes_[place].inverse_mass;
}

}  // namespace carom
