#include "wide/seating.hpp"

#include <utility>

#include "wide/graph_coloring.hpp"

namespace carom {

void Seating::restart(Arena& arena) {
  restart_all(arena, contacts_, by_seat_, struck_, driven_, measured_);
  measured_revision_ = 0;
}

/// In a cached island the seats last for many steps, between which bodies may get names.
std::span<Seating::MeasuredSeat> Seating::measured_seats(const Interval& interval) {
  const std::uint64_t revision = interval.state.free_bodies.revision();
  if (std::exchange(measured_revision_, revision) == revision) return measured_;
  measured_.clear();
  for (std::size_t index = 0; index < contacts_.size(); ++index) {
    if (is_measured(interval, *contacts_[index])) measured_.push_back({seats_[index]});
  }
  return measured_;
}

void Seating::tell_of_contacts(const Interval& interval) {
  for (MeasuredSeat& each : measured_seats(interval)) {
    const MeasuredSeat sum = std::exchange(each, {each.seat});
    if (sum.normals == Vec2{}) continue;
    const Vec2 normal = sum.normals / length(sum.normals);
    const Contact& contact = *by_seat_[sum.seat];
    note_contact(interval, contact.kind, contact.pair,
                 {normal, dot(normal, sum.impulse), cross(normal, sum.impulse),
                  sum.arms_a / sum.along, sum.arms_b / sum.along});
  }
}

std::size_t Seating::seat(const Packer& packer) {
  // Any number of lanes may share a body that nothing moves.
  const std::span<std::pair<std::uint32_t, std::uint32_t>> places =
      packer.interval.arena.take<std::pair<std::uint32_t, std::uint32_t>>(contacts_.size());
  for (std::size_t index = 0; index < contacts_.size(); ++index) {
    const Contact& contact = *contacts_[index];
    auto& [a, b] = places[index];
    a = packer.bodies.place_of(contact.pair.a);
    b = contact.kind == Contact::Kind::kSurface ? a : packer.bodies.place_of(contact.pair.b);
    if (packer.bodies.member_at(a).inverse_mass == 0) a = b;
    if (packer.bodies.member_at(b).inverse_mass == 0) b = a;
    packer.colors_used[a] = packer.colors_used[b] = 0;
  }
  seats_ = packer.arena.take<std::uint32_t>(contacts_.size());
  const std::size_t blocks = color_pairs<kSeats>([&](std::size_t index) { return places[index]; },
                                                 packer.colors_used, seats_);
  by_seat_.resize(blocks * kSeats, nullptr);
  for (std::size_t index = 0; index < contacts_.size(); ++index)
    by_seat_[seats_[index]] = contacts_[index];
  return blocks;
}

}  // namespace carom
