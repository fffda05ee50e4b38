#include "solve/links/assemblies.hpp"

#include <algorithm>
#include <cstddef>

namespace carom {
namespace {

constexpr std::uint32_t kNone = Movers::kNone;

// A frame has at most this many loops, and a matrix of this many entries for each link, plus some.
constexpr std::size_t kMostLoops = 24;
constexpr std::size_t kEntriesPerLink = 8;
constexpr std::size_t kSpareEntries = 512;

std::uint32_t any_free_mover(const Leg& leg, const Tie& tie) {
  return std::min(free_mover(leg, tie[0]), free_mover(leg, tie[1]));
}

}  // namespace

void Assemblies::find(const Leg& leg) {
  assemblies_.clear();
  if (leg.rigging.rods_and_ropes().empty()) return;
  group(leg);
  links_by_mover_.clear();
  is_listed_.assign(leg.rigging.count(), false);
  first_link_.assign(leg.movers.count(), kNone);
  for (Assembly& assembly : assemblies_) {
    if (assembly.loops() <= kMostLoops) order(leg, assembly);
    for (const std::uint32_t mover : assembly.members) {
      leg.movers.mover[mover].rigged = true;
      leg.movers.mover[mover].limp = !assembly.shares_impacts();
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
    if (is_anchored(leg, tie)) ++assembly.anchors;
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

}  // namespace carom
