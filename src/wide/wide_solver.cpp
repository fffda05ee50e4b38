#include "wide/wide_solver.hpp"

#include <algorithm>

#include "dynamics/soft_contact.hpp"

namespace carom {

void WideSolver::Contacts::restart(Arena& arena) {
  discs.restart(arena);
  for (WideManifolds* const kind : {&far_hulls, &hulls, &parts, &supports}) kind->restart(arena);
}

inline void WideSolver::Contacts::add(Contact& contact) {
  if (contact.point > 0) return;
  if (contact.kind == Contact::Kind::kSurface) return supports.add(contact);
  if (contact.manifold != nullptr) return parts.add(contact);
  if (contact.is_between_hulls()) return (contact.is_far ? far_hulls : hulls).add(contact);
  discs.add(contact);
}

/// Calls `work(group)` for each. No other thread is then at work on that group's bodies, and no
/// group of a partition's bodies comes after the partition's own.
template <typename Work>
void WideSolver::for_each_group(const Interval& interval, const Work& work) {
  ++round_;
  work(groups_.size() - 1);
  // A lone thread then starts with what is still in its cache.
  const bool goes_back =
      bodies.partitions() > 1 && round_ % 2 == 0 && interval.workers.count() == 1;
  interval.workers.for_each(bodies.partitions(), bodies.count(), [&](std::size_t task) {
    const std::size_t partition = goes_back ? bodies.partitions() - 1 - task : task;
    const std::size_t end = std::min(partition + 1, bodies.partitions() - 1);
    for (std::size_t boundary = partition == 0 ? 0 : partition - 1; boundary < end; ++boundary) {
      groups_[2 * boundary + 1].as_boundary.run(round_, [&] { work(2 * boundary + 1); });
    }
    work(2 * partition);
  });
}

template <typename Visit>
void WideSolver::for_each_kind(std::size_t group, const Visit& visit) {
  if (!settled_groups_.empty()) settled_groups_[group].for_each_kind(visit);
  groups_[group].others.for_each_kind(visit);
}

inline std::size_t WideSolver::group_of(const Contact& contact) const {
  const std::uint32_t a = bodies.band_of(contact.pair.a);
  const std::uint32_t b =
      contact.kind == Contact::Kind::kBodies ? bodies.band_of(contact.pair.b) : a;
  const auto [first, second] = std::minmax(a, b);
  if (second - first > 1) return groups_.size() - 1;
  return first == second ? first / 2 * 2 : first;
}

void WideSolver::pack(const Interval& interval, std::span<Contact* const> contacts,
                      std::span<const Articulation* const> hinged) {
  hinges_.pack(interval, hinged, bodies);
  groups_ = interval.arena.take<Group>(2 * bodies.partitions());
  colors_used_ = interval.arena.take<std::uint64_t>(bodies.count());
  for (Group& group : groups_) group.others.restart(interval.arena);
  for (Contact* const contact : contacts) groups_[group_of(*contact)].others.add(*contact);
  for_each_group(interval, [&](std::size_t group) {
    pack(interval, interval.arena, group, groups_[group].others);
  });
}

void WideSolver::pack_settled(const Interval& interval, const SettledContacts& settled,
                              Arena& arena) {
  settled_ = settled;

  arena.reset();
  settled_groups_ = arena.take<Contacts>(groups_.size());
  for (Contacts& group : settled_groups_) group.restart(arena);
  for (Contact& contact : settled.contacts) settled_groups_[group_of(contact)].add(contact);
  for_each_group(interval,
                 [&](std::size_t group) { pack(interval, arena, group, settled_groups_[group]); });
}

void WideSolver::pack(const Interval& interval, Arena& arena, std::size_t group,
                      Contacts& contacts) {
  const Packer packer{interval, bodies, arena, colors_used_, bodies.spare_place(group)};
  contacts.for_each_kind([&](auto& kind) { kind.pack(packer); });
}

void WideSolver::begin(const Interval& interval, SolverBodies& guests) {
  for_each_group(interval, [&](std::size_t group) {
    for_each_kind(group, [&](auto& kind) { kind.begin(interval, bodies); });
  });
  hinges_.begin(bodies);
  work_ = 0;
  bodies.greet(interval, guests);
}

void WideSolver::solve(const Interval& interval, const Kick& kick, double next_kick,
                       SolverBodies& guests, StruckContacts& struck) {
  const double kick_ratio = next_kick / kick.duration;
  const WidePass pass{kick.duration / kick.substep, kSlowRelease * kick.substep / interval.duration,
                      kick.drift > 0};
  bodies.admit(guests);
  hinges_.solve(pass, bodies);
  for_each_group(interval, [&](std::size_t group) {
    WideTotals totals;
    for_each_kind(group, [&](auto& kind) { totals += kind.solve(interval, pass, bodies); });
    groups_[group].totals = totals;
    if (group % 2 == 0) bodies.move(interval, group / 2, kick_ratio);
  });
  bodies.dismiss(kick_ratio, guests);
  for (std::size_t group = 0; group < groups_.size(); ++group)
    for_each_kind(group, [&](auto& kind) { kind.hand_over(interval, struck); });
}

void WideSolver::record(const Interval& interval, const Kick& kick, const SolverBodies& guests) {
  const WideUnits& units = bodies.units();
  double driver_power = 0;
  WideTotals totals;
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    for_each_kind(group, [&](auto& kind) { driver_power += kind.driver_power(interval, guests); });
    totals += groups_[group].totals;
    if (!interval.state.free_bodies.any()) continue;
    for_each_kind(group, [&](auto& kind) {
      kind.note_contacts(interval, units.force * kick.duration);
      if (kick.drift == 0) kind.tell_of_contacts(interval);
    });
  }
  const double impulse = units.mass * units.speed;
  const double driven = driver_power * units.force * kick.duration;
  const double heat = totals.friction_heat * impulse * units.speed;
  work_ += bodies.power_on_guests(guests) * kick.duration - driven + heat;

  Tally& tally = interval.state.tally;
  tally.added_energy += driven;
  tally.lost.friction += heat;
  tally.virial += totals.virial * impulse * units.length / 2;
  tally.bounds_impulse += totals.bounds_impulse * impulse;
}

double WideSolver::finish(const Interval& interval) {
  const LoadHomes remembered(settled_, interval.state.contacts.data());
  for_each_group(interval, [&](std::size_t group) {
    const WideUnits units = bodies.units();
    if (!settled_groups_.empty())
      settled_groups_[group].for_each_kind([&](auto& kind) { kind.finish(units, remembered); });
    groups_[group].others.for_each_kind([&](auto& kind) { kind.finish(units, {}); });
  });
  hinges_.finish(interval, bodies.units());
  const bool is_supported = std::ranges::any_of(
      groups_, [](const Group& group) { return !group.others.supports.empty(); });
  return work_ + bodies.finish(interval, is_supported);
}

}  // namespace carom
