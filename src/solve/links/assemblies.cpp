#include "solve/links/assemblies.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/arena_list.hpp"
#include "base/sort.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNone = Movers::kNone;

// A frame has at most this many loops, and a matrix of this many entries for each link, plus some.
constexpr std::size_t kMostLoops = 24;
constexpr std::size_t kEntriesPerLink = 8;
constexpr std::size_t kSpareEntries = 512;

/// The rows of a link's two bodies, lowest first, with kNone for an end that is not free.
std::pair<std::uint32_t, std::uint32_t> free_rows(const Leg& leg, std::uint32_t link) {
  const auto& [from, to] = leg.rigging[link];
  const std::uint32_t first = from.is_free(leg.movers) ? from.row : kNone;
  const std::uint32_t second = to.is_free(leg.movers) ? to.row : kNone;
  return std::minmax(first, second);
}

}  // namespace

void Assemblies::find(const Leg& leg) {
  if (std::exchange(layout_, leg.rigging.layout()) != leg.rigging.layout()) rebuild(leg);
  const std::span<const std::uint32_t> movers_by_row = leg.neighbours.movers_by_row();
  for (const Assembly& assembly : assemblies_) {
    const bool is_limp = !assembly.shares_impacts();
    for (std::size_t at = 0; at < assembly.rows.size(); ++at) {
      assembly.members[at] = movers_by_row[assembly.rows[at]];
      Mover& body = leg.movers.mover[assembly.members[at]];
      body.rigged = true;
      body.limp = is_limp;
    }
    if (assembly.is_frame()) sort_fully(assembly.members.begin(), assembly.members.end());
  }
}

void Assemblies::rebuild(const Leg& leg) {
  assemblies_.clear();
  for (History& history : leg.state.bodies.history) history.leeway = 0;
  if (leg.rigging.rods_and_ropes().empty()) return;
  group(leg);
  links_by_row_.clear();
  is_listed_.assign(leg.rigging.count(), false);
  first_link_.assign(assembly_of_.size(), kNone);
  ArenaList<Assembly*> woven;
  woven.restart(leg.arena);
  for (Assembly& assembly : assemblies_) {
    if (assembly.loops() > kMostLoops || !order_as_frame(leg, assembly)) woven.push_back(&assembly);
  }

  if (meshes_.size() < woven.size()) meshes_.resize(woven.size());
  for (std::size_t at = 0; at < woven.size(); ++at) {
    woven[at]->mesh = &meshes_[at];
    meshes_[at].lay_out(leg, woven[at]->links, woven[at]->rows);
  }
}

/// A counting sort of the links and the bodies, by assembly.
void Assemblies::group(const Leg& leg) {
  const auto rows = static_cast<std::uint32_t>(leg.state.bodies.rows());
  sets_.reset(rows);
  for (const std::uint32_t link : leg.rigging.rods_and_ropes()) {
    const auto [first, second] = free_rows(leg, link);
    if (second != kNone) sets_.join(first, second);
  }

  assembly_of_.assign(rows, kNone);
  pending_.clear();  // For each assembly: its count of links, then of members.
  for (const std::uint32_t link : leg.rigging.rods_and_ropes()) {
    const std::uint32_t row = free_rows(leg, link).first;
    if (row == kNone) continue;
    std::uint32_t& assembly = assembly_of_[sets_.root(row)];
    if (assembly == kNone) {
      assembly = static_cast<std::uint32_t>(pending_.size() / 2);
      pending_.resize(pending_.size() + 2);
    }
    ++pending_[std::size_t{2} * assembly];
  }
  for (std::uint32_t row = 0; row < rows; ++row) {
    assembly_of_[row] = assembly_of_[sets_.root(row)];
    if (assembly_of_[row] != kNone) ++pending_[std::size_t{2} * assembly_of_[row] + 1];
  }

  links_.resize(leg.rigging.rods_and_ropes().size());
  rows_.resize(rows);
  members_.resize(rows);
  for (std::size_t at = 0, link = 0, member = 0; at < pending_.size(); at += 2) {
    assemblies_.push_back({std::span(links_).subspan(link, 0), std::span(rows_).subspan(member, 0),
                           std::span(members_).subspan(member, pending_[at + 1])});
    link += pending_[at];
    member += pending_[at + 1];
  }
  const auto append = [](std::span<std::uint32_t>& list, std::uint32_t item) {
    list = {list.data(), list.size() + 1};
    list.back() = item;
  };
  for (const std::uint32_t link : leg.rigging.rods_and_ropes()) {
    const auto [first, second] = free_rows(leg, link);
    if (first == kNone) continue;
    Assembly& assembly = assemblies_[assembly_of_[first]];
    append(assembly.links, link);
    if (second == kNone) ++assembly.anchors;
  }
  for (std::uint32_t row = 0; row < rows; ++row) {
    if (assembly_of_[row] != kNone) append(assemblies_[assembly_of_[row]].rows, row);
  }
}

/// Lists the links depth first, and then reverses them. A row of the matrix reaches back to the
/// first link that shares a body with its own, which in a chain is the one before. Returns false,
/// and changes nothing, if the matrix is too wide.
bool Assemblies::order_as_frame(const Leg& leg, Assembly& assembly) {
  const auto for_each_row = [&](std::uint32_t link, const auto& visit) {
    for (const End& end : leg.rigging[link]) {
      if (end.is_free(leg.movers)) visit(end.row);
    }
  };
  for (const std::uint32_t link : assembly.links) {
    for_each_row(link, [&](std::uint32_t row) { links_by_row_.add(row, link); });
  }

  ordered_.clear();
  pending_.assign(1, assembly.links[0]);
  is_listed_[assembly.links[0]] = true;
  while (!pending_.empty()) {
    ordered_.push_back(pending_.back());
    pending_.pop_back();
    for_each_row(ordered_.back(), [&](std::uint32_t row) {
      links_by_row_.for_each(row, [&](std::uint32_t link) {
        if (!is_listed_[link]) pending_.push_back(link);
        is_listed_[link] = true;
      });
    });
  }
  std::reverse(ordered_.begin(), ordered_.end());

  std::size_t entries = 0;
  for (std::uint32_t place = 0; place < ordered_.size(); ++place) {
    std::uint32_t first = place;
    for_each_row(ordered_[place], [&](std::uint32_t row) {
      first_link_[row] = std::min(first_link_[row], place);
      first = std::min(first, first_link_[row]);
    });
    entries += place - first + 1;
  }
  if (entries > kEntriesPerLink * ordered_.size() + kSpareEntries) return false;
  std::copy(ordered_.begin(), ordered_.end(), assembly.links.begin());
  return true;
}

}  // namespace carom
