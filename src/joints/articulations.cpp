#include "joints/articulations.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/arena_list.hpp"
#include "dynamics/minimum_degree.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNone = Movers::kNone;

// What is factored in every kick has at most this many loops, and takes at most this many
// multiplications for each link, plus some.
constexpr std::size_t kMostLoops = 24;
constexpr std::uint64_t kCostPerLink = 64;
constexpr std::uint64_t kSpareCost = 16'384;
// A cloth is factored only for a blow. This is a few milliseconds, for about 60 × 60 nodes.
constexpr std::uint64_t kMostCostOfBlow = 6'000'000;

/// The rows of a link's two bodies, lowest first, with kNone for an end that is not free.
std::pair<std::uint32_t, std::uint32_t> free_rows(const Interval& interval, std::uint32_t link) {
  const auto& [from, to] = interval.graph[link];
  const std::uint32_t first = from.is_free(interval.movers) ? from.row : kNone;
  const std::uint32_t second = to.is_free(interval.movers) ? to.row : kNone;
  return std::minmax(first, second);
}

/// Fills in `ordered`, unless factoring would take more than `most_cost` multiplications.
bool order(const Interval& interval, Articulation& articulation, std::uint64_t most_cost) {
  const auto body_at = [&](const End& end) {
    if (!end.is_free(interval.movers)) return MinimumDegree::kNoBody;
    return static_cast<std::uint32_t>(std::ranges::lower_bound(articulation.rows, end.row) -
                                      articulation.rows.begin());
  };
  MinimumDegree search;
  search.restart(interval.arena);
  search.begin(articulation.rows.size());
  for (const std::uint32_t link : articulation.links)
    search.add_row({body_at(interval.graph[link][0]), body_at(interval.graph[link][1]),
                    MinimumDegree::kNoBody});
  if (!search.find(most_cost, articulation.ordered)) return false;
  for (std::uint32_t& place : articulation.ordered) place = articulation.links[place];
  return true;
}

double least_restitution(const State& state, std::span<const std::uint32_t> links) {
  double least = 1;
  for (const std::uint32_t link : links) {
    least = std::min(least, state.links.link[link].material.restitution);
    if (least == 0) break;
  }
  return least;
}

}  // namespace

void Articulations::find(const Interval& interval) {
  if (std::exchange(layout_, interval.graph.layout()) != interval.graph.layout()) rebuild(interval);
  const std::span<const std::uint32_t> movers_by_row = interval.neighbours.movers_by_row();
  for (Articulation& articulation : articulations_) {
    articulation.restitution = least_restitution(interval.state, articulation.links);
    const bool is_cloth = articulation.cloth != nullptr;
    const bool is_limp = is_cloth && articulation.restitution == 0;
    if (!is_limp && articulation.order == Articulation::Order::kNotSought) {
      articulation.order = order(interval, articulation, kMostCostOfBlow)
                               ? Articulation::Order::kFound
                               : Articulation::Order::kTooDense;
    }
    for (std::size_t at = 0; at < articulation.rows.size(); ++at) {
      articulation.members[at] = movers_by_row[articulation.rows[at]];
      Mover& body = interval.movers.mover[articulation.members[at]];
      body.articulated = true;
      body.in_cloth = is_cloth;
      body.limp = is_limp;
    }
  }
}

// Sharing costs time in proportion to the articulation, so a step that has a storm of blows stops.
const Articulation* Articulations::sharing_blows(const Interval& interval,
                                                 std::uint32_t mover) const {
  const Mover& body = interval.movers.mover[mover];
  if (!body.articulated || body.limp || !interval.budget.has_plenty()) return nullptr;
  const Articulation& articulation = articulations_[place_of(body)];
  return articulation.order == Articulation::Order::kFound ? &articulation : nullptr;
}

void Articulations::rebuild(const Interval& interval) {
  articulations_.clear();
  for (History& history : interval.state.bodies.history) history.leeway = 0;
  if (interval.graph.rods_and_ropes().empty()) return;
  group(interval);
  ArenaList<Articulation*> woven;
  woven.restart(interval.arena);
  for (Articulation& articulation : articulations_) {
    if (articulation.loops() <= kMostLoops &&
        order(interval, articulation, kCostPerLink * articulation.links.size() + kSpareCost)) {
      articulation.order = Articulation::Order::kFound;
    } else {
      woven.push_back(&articulation);
    }
  }

  if (cloths_.size() < woven.size()) cloths_.resize(woven.size());
  for (std::size_t at = 0; at < woven.size(); ++at) {
    woven[at]->cloth = &cloths_[at];
    cloths_[at].lay_out(interval, woven[at]->links, woven[at]->rows);
  }
}

/// A counting sort of the links and the bodies, by articulation.
void Articulations::group(const Interval& interval) {
  const auto rows = static_cast<std::uint32_t>(interval.state.bodies.rows());
  sets_.reset(rows);
  for (const std::uint32_t link : interval.graph.rods_and_ropes()) {
    const auto [first, second] = free_rows(interval, link);
    if (second != kNone) sets_.join(first, second);
  }

  articulation_of_.assign(rows, kNone);
  pending_.clear();  // For each articulation: its count of links, then of members.
  for (const std::uint32_t link : interval.graph.rods_and_ropes()) {
    const std::uint32_t row = free_rows(interval, link).first;
    if (row == kNone) continue;
    std::uint32_t& articulation = articulation_of_[sets_.root(row)];
    if (articulation == kNone) {
      articulation = static_cast<std::uint32_t>(pending_.size() / 2);
      pending_.resize(pending_.size() + 2);
    }
    ++pending_[std::size_t{2} * articulation];
  }
  for (std::uint32_t row = 0; row < rows; ++row) {
    articulation_of_[row] = articulation_of_[sets_.root(row)];
    if (articulation_of_[row] != kNone) ++pending_[std::size_t{2} * articulation_of_[row] + 1];
  }

  links_.resize(interval.graph.rods_and_ropes().size());
  ordered_links_.resize(links_.size());
  rows_.resize(rows);
  members_.resize(rows);
  for (std::size_t at = 0, link = 0, member = 0; at < pending_.size(); at += 2) {
    articulations_.push_back({std::span(links_).subspan(link, 0),
                              std::span(rows_).subspan(member, 0),
                              std::span(members_).subspan(member, pending_[at + 1]),
                              std::span(ordered_links_).subspan(link, pending_[at])});
    link += pending_[at];
    member += pending_[at + 1];
  }
  const auto append = [](std::span<std::uint32_t>& list, std::uint32_t item) {
    list = {list.data(), list.size() + 1};
    list.back() = item;
  };
  for (const std::uint32_t link : interval.graph.rods_and_ropes()) {
    const auto [first, second] = free_rows(interval, link);
    if (first == kNone) continue;
    Articulation& articulation = articulations_[articulation_of_[first]];
    append(articulation.links, link);
    if (second == kNone) ++articulation.anchors;
  }
  for (std::uint32_t row = 0; row < rows; ++row) {
    if (articulation_of_[row] != kNone) append(articulations_[articulation_of_[row]].rows, row);
  }
}

}  // namespace carom
