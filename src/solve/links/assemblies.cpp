#include "solve/links/assemblies.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "solve/links/rod.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNone = Movers::kNone;

// A frame has at most this many loops, and a matrix of this many entries for each link, plus some.
constexpr std::size_t kMostLoops = 24;
constexpr std::size_t kEntriesPerLink = 8;
constexpr std::size_t kSpareEntries = 512;

// A rod's strain is tension × lightness × slice² / length. It is the square of the phase that its
// fastest sideways swing takes in a slice, and about twice the stretch of a rod in a mesh.
constexpr double kExactStrain = 5e-4;
constexpr double kMostStrain = 0.02;
// How far a blow may move a node in a slice, in lengths of its rods.
constexpr double kExactTravel = 0.03;
constexpr double kMostTravel = 0.5;
// Links × slices that an assembly may cost in a step: for exactness, and to hold together.
constexpr double kExactWork = 16384;
constexpr double kMostWork = 2e6;
constexpr double kLeastSlices = 8;
// A swing from the top pulls with five times the weight. Allowing for it in advance keeps the
// slices the same throughout, and each change of slices costs leapfrog a little energy.
constexpr double kSwingLoad = 5;

std::uint32_t free_mover(const Leg& leg, const End& end) {
  return end.moves() && !leg.movers.mover[end.mover].is_driven() ? end.mover : kNone;
}

std::uint32_t any_free_mover(const Leg& leg, const Tie& tie) {
  return std::min(free_mover(leg, tie[0]), free_mover(leg, tie[1]));
}

/// Of the bodies that will outrun their envelopes, the one with the most energy.
std::uint32_t fiercest_bullet(const Leg& leg) {
  std::uint32_t fiercest = kNone;
  double most = 0;
  for (std::uint32_t mover = 0; leg.neighbours.any_cramped() && mover < leg.movers.count();
       ++mover) {
    const Mover& body = leg.movers.mover[mover];
    const double speed_squared = length_squared(leg.movers.path[mover].arc.velocity);
    const bool outruns =
        speed_squared > square(leg.neighbours.envelope(mover).reach / leg.duration);
    if (!outruns || speed_squared * body.mass() <= most ||
        !leg.state.bodies.matter[body.row].collides)
      continue;
    fiercest = mover;
    most = speed_squared * body.mass();
  }
  return fiercest;
}

}  // namespace

void Assemblies::enrol(const Leg& leg, Slicing& slicing) {
  assemblies_.clear();
  if (leg.rigging.rods_and_ropes().empty()) return;
  group(leg);
  weigh_blows(leg);
  links_by_mover_.clear();
  is_listed_.assign(leg.rigging.count(), false);
  first_link_.assign(leg.movers.count(), kNone);

  for (std::size_t index = 0; index < assemblies_.size(); ++index) {
    Assembly& assembly = assemblies_[index];
    if (assembly.loops() <= kMostLoops) order(leg, assembly);
    const double slices = slices_for(leg, assembly, blows_[index]);
    for (const std::uint32_t mover : assembly.members) {
      leg.movers.mover[mover].rigged = true;
      leg.movers.mover[mover].limp = !assembly.shares_impacts();
      slicing.join(assembly.members[0], mover);
      slicing.tether(leg, mover, slices);
    }
    for (const std::uint32_t link : assembly.links) {
      const Tie& tie = leg.rigging[link];
      if (free_mover(leg, tie[0]) == kNone || free_mover(leg, tie[1]) == kNone) {
        slicing.tether(leg, tie, slices);
      }
    }
  }
}

/// A counting sort of the links and the movers, by assembly.
void Assemblies::group(const Leg& leg) {
  sets_.reset(leg.movers.count());
  for (const std::uint32_t link : leg.rigging.rods_and_ropes()) {
    const std::uint32_t from = free_mover(leg, leg.rigging[link][0]);
    const std::uint32_t to = free_mover(leg, leg.rigging[link][1]);
    if (from != kNone && to != kNone) sets_.join(from, to);
  }

  assembly_of_.assign(leg.movers.count(), kNone);
  pending_.clear();  // For each assembly: its count of links, then of members.
  for (const std::uint32_t link : leg.rigging.rods_and_ropes()) {
    const std::uint32_t mover = any_free_mover(leg, leg.rigging[link]);
    if (mover == kNone) continue;
    std::uint32_t& assembly = assembly_of_[sets_.root(mover)];
    if (assembly == kNone) {
      assembly = static_cast<std::uint32_t>(pending_.size() / 2);
      pending_.resize(pending_.size() + 2);
    }
    ++pending_[std::size_t{2} * assembly];
  }
  for (std::uint32_t mover = 0; mover < leg.movers.count(); ++mover) {
    assembly_of_[mover] = assembly_of_[sets_.root(mover)];
    if (assembly_of_[mover] != kNone) ++pending_[std::size_t{2} * assembly_of_[mover] + 1];
  }

  links_.resize(leg.rigging.rods_and_ropes().size());
  members_.resize(leg.movers.count());
  Assembly next{std::span(links_).first(0), std::span(members_).first(0)};
  for (std::size_t at = 0; at < pending_.size(); at += 2) {
    assemblies_.push_back(next);
    next = {{next.links.data() + pending_[at], 0UL}, {next.members.data() + pending_[at + 1], 0UL}};
  }
  const auto append = [](std::span<std::uint32_t>& list, std::uint32_t item) {
    list = {list.data(), list.size() + 1};
    list.back() = item;
  };
  for (const std::uint32_t link : leg.rigging.rods_and_ropes()) {
    const Tie& tie = leg.rigging[link];
    if (any_free_mover(leg, tie) == kNone) continue;
    Assembly& assembly = assemblies_[assembly_of_[any_free_mover(leg, tie)]];
    append(assembly.links, link);
    if (free_mover(leg, tie[0]) == kNone || free_mover(leg, tie[1]) == kNone) ++assembly.anchors;
  }
  for (std::uint32_t mover = 0; mover < leg.movers.count(); ++mover) {
    if (assembly_of_[mover] != kNone) append(assemblies_[assembly_of_[mover]].members, mover);
  }
}

/// Lists the links depth first, and then reverses them. A row of the matrix reaches back to the
/// first link that shares a body with its own, which in a chain is the one before.
void Assemblies::order(const Leg& leg, Assembly& assembly) {
  const auto for_each_mover = [&](std::uint32_t link, const auto& visit) {
    for (const End& end : leg.rigging[link]) {
      if (free_mover(leg, end) != kNone) visit(end.mover);
    }
  };
  for (const std::uint32_t link : assembly.links) {
    for_each_mover(link, [&](std::uint32_t mover) { links_by_mover_.add(mover, link); });
  }

  ordered_.clear();
  pending_.assign(1, assembly.links[0]);
  is_listed_[assembly.links[0]] = true;
  while (!pending_.empty()) {
    ordered_.push_back(pending_.back());
    pending_.pop_back();
    for_each_mover(ordered_.back(), [&](std::uint32_t mover) {
      links_by_mover_.for_each(mover, [&](std::uint32_t link) {
        if (!is_listed_[link]) pending_.push_back(link);
        is_listed_[link] = true;
      });
    });
  }
  std::reverse(ordered_.begin(), ordered_.end());

  std::size_t entries = 0;
  for (std::uint32_t place = 0; place < ordered_.size(); ++place) {
    std::uint32_t first = place;
    for_each_mover(ordered_[place], [&](std::uint32_t mover) {
      first_link_[mover] = std::min(first_link_[mover], place);
      first = std::min(first, first_link_[mover]);
    });
    entries += place - first + 1;
  }
  assembly.is_frame = entries <= kEntriesPerLink * ordered_.size() + kSpareEntries;
  if (assembly.is_frame) std::copy(ordered_.begin(), ordered_.end(), assembly.links.begin());
}

void Assemblies::weigh_blows(const Leg& leg) {
  blows_.assign(assemblies_.size(), 0);
  const auto weigh = [&](std::uint32_t struck, std::uint32_t striker) {
    if (struck == kNone || assembly_of_[struck] == kNone) return;
    Vec2 velocity = leg.movers.path[struck].arc.velocity;
    double mass_ratio = 1;
    if (striker != kNone) {
      velocity -= leg.movers.path[striker].arc.velocity;
      mass_ratio =
          std::max(leg.movers.mover[striker].mass() / leg.movers.mover[struck].mass(), 1.0);
    }
    double& worst = blows_[assembly_of_[struck]];
    worst = std::max(worst, length_squared(velocity) * mass_ratio);
  };
  for (const Pair& pair : leg.neighbours.body_pairs()) {
    weigh(pair.a, pair.b);
    weigh(pair.b, pair.a);
  }
  // A bullet has yet to find its neighbours, so it may strike anything.
  if (const std::uint32_t bullet = fiercest_bullet(leg); bullet != kNone) {
    for (const Assembly& assembly : assemblies_) weigh(assembly.members[0], bullet);
  }
  for (const Pair& pair : leg.neighbours.surface_pairs()) weigh(pair.a, kNone);
  for (const LinkPair& pair : leg.link_neighbours.pairs()) {
    for (const End& end : leg.rigging[pair.link]) weigh(end.mover, pair.disc.mover);
    weigh(pair.disc.mover, any_mover(leg.rigging[pair.link]));
  }
}

double Assemblies::slices_for(const Leg& leg, const Assembly& assembly, double jolt_squared) {
  double weight = 0;
  double heaviest = 0;
  for (const std::uint32_t mover : assembly.members) {
    heaviest = std::max(heaviest, leg.movers.mover[mover].mass());
    weight +=
        largest_component(leg.movers.path[mover].arc.acceleration) * leg.movers.mover[mover].mass();
  }
  const auto size = static_cast<double>(assembly.links.size());
  const double least_load = (assembly.is_frame ? kSwingLoad : 1) * weight /
                            (assembly.anchors > 0 ? assembly.anchors : std::sqrt(size));

  double strain = 0;  // For a slice of one second.
  double shortest = kNever;
  for (const std::uint32_t link : assembly.links) {
    const Tie& tie = leg.rigging[link];
    const LinkLoad& load = leg.state.links.load[link];
    const Arc span = span_from(tie, leg.movers, 0);
    const double rest_length = leg.state.links.link[link].length;
    // A load on an arm swings the body about its centre.
    double lever = rest_length;
    for (const End& end : tie) {
      if (end.arm == Vec2{}) continue;
      lever = std::min(lever, square(leg.movers.path[end.mover].radius) / length(end.arm));
    }
    const double lightness = lightness_of(leg.movers, tie[0]) + lightness_of(leg.movers, tie[1]);
    strain = std::max({strain, std::max(load.peak, least_load) * lightness / lever,
                       length_squared(span.velocity) / square(lever)});
    shortest = std::min(shortest, rest_length);
    // Ends that were set going apart strike the rod.
    const double opening = dot(span.position, span.velocity) / rest_length;
    jolt_squared = std::max(jolt_squared, square(opening) * heaviest * lightness);
    if (load.reeled > 0 && was_placed(leg, link)) {
      const double moved = std::min(std::abs(length(span.position) - load.reeled), rest_length);
      jolt_squared = std::max(jolt_squared, square(moved / leg.duration));
    }
    if (load.force != 0 && span.position != Vec2{}) {
      foresee(leg.movers, tie, span.position * (load.force / length(span.position)));
    }
  }

  // A light node may come to carry all of the energy of a heavy body that strikes it.
  const double travel = std::sqrt(jolt_squared) / shortest;
  const double exact = std::max(std::sqrt(strain / kExactStrain), travel / kExactTravel);
  const double sound = std::max(std::sqrt(strain / kMostStrain), travel / kMostTravel);
  const double finest = finest_slicing(leg);
  const double steps = finest / kFinestInStep;
  const double slices = std::max(
      {std::min(exact * leg.duration, steps * kExactWork / size),
       std::min(sound * leg.duration, steps * std::max(kMostWork / size, kAlwaysAffordable)),
       kLeastSlices});
  return std::min(slices, finest);
}

}  // namespace carom
