#include "joints/articulations.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/arena_list.hpp"
#include "base/lists.hpp"
#include "dynamics/minimum_degree.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNone = Movers::kNone;

// Multiplications in a factorization, for each link. The rest of a row's work in a kick takes about
// as long as the first. The second is what a ladder takes, or a strip of two cells.
constexpr std::uint64_t kMostCostPerLink = 256;
constexpr std::uint64_t kMostCostPerLinkOfNet = 16;
// Anything that has only a few dozen links is cheap, however they are joined.
constexpr std::uint64_t kSpareCost = 16'384;
constexpr std::size_t kFewLoops = 24;
// A cloth is factored only for a blow. This is a few milliseconds, for about 60 × 60 nodes.
constexpr std::uint64_t kMostCostOfBlow = 6'000'000;

/// Fills in `ordered`. Returns false if factoring would take more than `most_cost` multiplications.
bool order(const Interval& interval, Articulation& articulation, std::uint64_t most_cost) {
  const auto body_at = [&](const End& end) {
    if (!end.is_free(interval.movers)) return MinimumDegree::kNoBody;
    return static_cast<std::uint32_t>(std::ranges::lower_bound(articulation.rows, end.row) -
                                      articulation.rows.begin());
  };
  MinimumDegree search;
  search.restart(interval.arena);
  search.begin(articulation.rows.size());
  ArenaList<std::uint32_t> ties;
  ties.restart(interval.arena);
  ties.reserve(articulation.size());
  for (const auto* const list : {&articulation.links, &articulation.joints}) {
    for (const std::uint32_t tie : *list) {
      ties.push_back(tie);
      search.add_row({body_at(interval.graph[tie][0]), body_at(interval.graph[tie][1]),
                      MinimumDegree::kNoBody});
    }
  }
  articulation.ordered.resize(ties.size());
  const bool is_found = search.find(most_cost, articulation.ordered);
  for (std::uint32_t at = 0; at < ties.size(); ++at)
    articulation.ordered[at] = ties[is_found ? articulation.ordered[at] : at];
  return is_found;
}

/// Each link is listed at its end that has fewer, so that a hub is not searched for every spoke.
std::size_t count_triangles(const Interval& interval, const Articulation& articulation) {
  const ConstraintGraph& graph = interval.graph;
  const std::uint32_t first_row = articulation.rows[0];
  ArenaLists<std::uint32_t> onward;
  onward.restart(interval.arena, articulation.rows.back() - first_row + 1,
                 articulation.links.size());
  for (const std::uint32_t link : articulation.links) {
    auto [from, to] = graph.edge(link).free_rows();
    if (to == kNone) continue;
    if (graph.degree(to) < graph.degree(from)) std::swap(from, to);
    onward.add(from - first_row, to - first_row);
  }
  std::size_t count = 0;
  for (const std::uint32_t row : articulation.rows) {
    const std::uint32_t first = row - first_row;
    onward.for_each(first, [&](std::uint32_t second) {
      onward.for_each(second, [&](std::uint32_t third) {
        count += onward.any_of(first, [&](std::uint32_t other) { return other == third; }) ? 1 : 0;
      });
    });
  }
  return count;
}

/// The most that it is worth to factor it in every kick, or 0 if that is sure to take more.
///
/// A net only hangs, so the stretch of its threads hardly shows, and a Cloth is many times quicker.
/// A braced structure carries loads as a lever does, and would magnify any stretch into a sag.
std::uint64_t affordable_cost(const Articulation& articulation) {
  const std::size_t links = articulation.links.size();
  const std::size_t loops = articulation.loops();
  if (loops <= kFewLoops || 4 * articulation.triangles >= loops)
    return kMostCostPerLink * links + kSpareCost;
  // A strip of two cells has two loops for each five links, and a wider one more.
  return 5 * loops > 2 * links ? 0 : kMostCostPerLinkOfNet * links;
}

double least_restitution(const State& state, std::span<const std::uint32_t> links) {
  double least = 1;
  for (const std::uint32_t link : links) {
    const Link& each = state.links.all[link];
    // Any damper ends a ringing that is faster than the substeps.
    const double of_spring = each.damping > 0 ? 0 : 1;
    least = std::min(least, each.type == LinkType::kSpring ? of_spring : each.material.restitution);
    if (least == 0) break;
  }
  return least;
}

}  // namespace

void Articulations::find(const Interval& interval, std::span<const std::uint32_t> springs) {
  if (layout_ != interval.graph.layout() || !std::ranges::equal(springs, springs_)) {
    layout_ = interval.graph.layout();
    springs_.assign(springs.begin(), springs.end());
    links_.assign(interval.graph.rods_and_ropes().begin(), interval.graph.rods_and_ropes().end());
    links_.insert(links_.end(), springs.begin(), springs.end());
    rebuild(interval);
  }
  const std::span<const std::uint32_t> movers_by_row = interval.neighbours.movers_by_row();
  for (Articulation& articulation : std::span(pool_).first(count_)) {
    articulation.restitution = articulation.links_restitution =
        least_restitution(interval.state, articulation.links);
    for (const std::uint32_t tie : articulation.joints)
      articulation.restitution =
          std::min(articulation.restitution,
                   interval.state.joints.all[interval.graph.joint_at(tie)].restitution);
    const bool is_cloth = articulation.cloth != nullptr;
    const bool is_limp = is_cloth && articulation.restitution == 0;
    if (!is_limp && articulation.order == Articulation::Order::kNotSought) {
      articulation.order = order(interval, articulation, kMostCostOfBlow)
                               ? Articulation::Order::kFound
                               : Articulation::Order::kTooDense;
    }
    articulation.members.resize(articulation.rows.size());
    for (std::size_t at = 0; at < articulation.rows.size(); ++at) {
      articulation.members[at] = movers_by_row[articulation.rows[at]];
      Mover& body = interval.movers.mover[articulation.members[at]];
      body.articulated = true;
      body.in_cloth = body.in_cloth || is_cloth;
      body.limp = body.limp || is_limp;
    }
  }
}

// Sharing costs time in proportion to the articulation, so a step that has a storm of blows stops.
const Articulation* Articulations::sharing_blows(const Interval& interval,
                                                 std::uint32_t mover) const {
  const Mover& body = interval.movers.mover[mover];
  if (!body.articulated || body.limp || !interval.budget.has_plenty()) return nullptr;
  const Articulation& articulation = pool_[place_of(body)];
  return articulation.order == Articulation::Order::kFound ? &articulation : nullptr;
}

void Articulations::rebuild(const Interval& interval) {
  count_ = 0;
  for (History& history : interval.state.bodies.history) history.leeway = 0;
  if (links_.empty() && interval.graph.joints().empty()) return;
  group(interval, links_);
  ArenaList<Articulation*> nets;
  nets.restart(interval.arena);
  for (Articulation& articulation : std::span(pool_).first(count_)) {
    articulation.triangles = articulation.loops() > 0 ? count_triangles(interval, articulation) : 0;
    const std::uint64_t most_cost = affordable_cost(articulation);
    const bool is_direct = most_cost > 0 && order(interval, articulation, most_cost);
    articulation.order = is_direct ? Articulation::Order::kFound : Articulation::Order::kNotSought;
    articulation.cloth = nullptr;
    if (!is_direct) nets.push_back(&articulation);
  }

  if (cloths_.size() < nets.size()) cloths_.resize(nets.size());
  for (std::size_t at = 0; at < nets.size(); ++at) {
    nets[at]->cloth = &cloths_[at];
    cloths_[at].lay_out(interval, nets[at]->links, nets[at]->rows);
  }
  if (!interval.graph.joints().empty()) add_joints(interval);
}

/// A cloth has no joints. It shares a node that has one with that joint's articulation.
void Articulations::add_joints(const Interval& interval) {
  ArenaList<std::uint32_t> ties;
  ties.restart(interval.arena);
  std::uint32_t cloths = 0;
  for (Articulation& articulation : std::span(pool_).first(count_)) {
    if (articulation.cloth != nullptr) {
      std::swap(articulation, pool_[cloths++]);
    } else {
      for (const std::uint32_t link : articulation.links) ties.push_back(link);
    }
  }
  for (const std::uint32_t tie : interval.graph.joints()) ties.push_back(tie);
  count_ = cloths;
  group(interval, ties);

  for (Articulation& articulation : std::span(pool_).first(count_).subspan(cloths)) {
    articulation.cloth = nullptr;
    articulation.triangles = articulation.loops() > 0 ? count_triangles(interval, articulation) : 0;
    articulation.order = order(interval, articulation, kMostCostOfBlow)
                             ? Articulation::Order::kFound
                             : Articulation::Order::kTooDense;
  }
  for (std::uint32_t place = 0; place < cloths; ++place) {
    for (const std::uint32_t row : pool_[place].rows) places_[row] = place;
  }
}

/// Adds the articulations that these make.
void Articulations::group(const Interval& interval, std::span<const std::uint32_t> ties) {
  const auto rows = static_cast<std::uint32_t>(interval.state.bodies.rows());
  sets_.reset(rows);
  for (const std::uint32_t tie : ties) {
    const auto [first, second] = interval.graph.edge(tie).free_rows();
    if (second != kNone) sets_.join(first, second);
  }

  places_.assign(rows, kNone);
  for (const std::uint32_t tie : ties) {
    const auto [first, second] = interval.graph.edge(tie).free_rows();
    if (first == kNone) continue;
    std::uint32_t& place = places_[sets_.root(first)];
    if (place == kNone) {
      place = count_++;
      if (place == pool_.size()) pool_.emplace_back();
      pool_[place].links.clear();
      pool_[place].joints.clear();
      pool_[place].rows.clear();
      pool_[place].anchors = 0;
    }
    (interval.graph.is_joint(tie) ? pool_[place].joints : pool_[place].links).push_back(tie);
    if (second == kNone) ++pool_[place].anchors;
  }
  for (std::uint32_t row = 0; row < rows; ++row) {
    places_[row] = places_[sets_.root(row)];
    if (places_[row] != kNone) pool_[places_[row]].rows.push_back(row);
  }
}

}  // namespace carom
