#include "forces/pair_search.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <tuple>
#include <utility>

#include "base/room.hpp"
#include "base/sort.hpp"

namespace carom {
namespace {

// With up to this many bodies, all pairs are passes as soon as one is.
constexpr std::size_t kFew = 16;
// Otherwise a pass may cost this many kicks for each substep that it needs itself.
constexpr double kMostBurden = 64;
// Divided by the number of bodies, this is how many kicks an interval may spend on dearer ones.
constexpr double kSpareKicks = 2e7;
// The lighter body names a pair. Each may name this many, and its share of the spare ones.
constexpr std::size_t kPartners = 8;
constexpr std::size_t kSparePartners = 20'000;
// The search ends once it has weighed this many pairs, plus some for each body.
constexpr std::size_t kMostWeighed = 1'000'000;
constexpr std::size_t kWeighedPerMass = 64;

}  // namespace

struct PairSearch::Search {
  const State& state;
  const MassTree& tree;
  const InverseSquare& law;
  PassGauge gauge;
  double duration;

  [[nodiscard]] bool is_lighter(std::uint32_t a, std::uint32_t b) const {
    return std::pair(std::abs(tree.masses()[a].strength), a) <
           std::pair(std::abs(tree.masses()[b].strength), b);
  }
  [[nodiscard]] Candidate weigh(std::uint32_t a, std::uint32_t b) const {
    return {gauge.weigh(law, tree.masses()[a], tree.masses()[b]), a, b};
  }
  [[nodiscard]] bool meet(const Circle& a, const Circle& b) const {
    return length_squared(law.nearest(a.center - b.center)) < square(a.radius + b.radius);
  }
};

bool PairSearch::run(const State& state, const PairField& field, double duration,
                     std::vector<PairPass>& passes) {
  const MassTree& tree = field.tree();
  const std::span<const PointMass> masses = tree.masses();
  const Search search{state, tree, field.law(), PassGauge(state, duration, masses.size()),
                      duration};
  candidates_.clear();
  // Passes come in bursts, but seldom outnumber the masses.
  make_room(candidates_, masses.size());
  make_room(passes, masses.size());
  most_left_out_ = 0;
  weighed_ = 0;
  if (masses.size() <= kFew) {
    list_all_pairs(search);
  } else if (draw_circles(search)) {
    for (const std::uint32_t leaf : tree.leaves()) {
      if (weighed_ > kMostWeighed + kWeighedPerMass * masses.size()) {
        most_left_out_ = most_pass_substeps(state.bodies);
        break;
      }
      list_leaves_in_reach(search, leaf);
      const MassTree::Cell& cell = tree.cells()[leaf];
      for (std::uint32_t at = cell.begin; at < cell.end; ++at) list_partners(search, at);
    }
    keep_affordable(masses.size());
  }

  for (const Candidate& candidate : candidates_) {
    const PointMass& a = masses[candidate.a];
    const PointMass& b = masses[candidate.b];
    PairPass pass{
        a.row, b.row, a.strength_on(b), b.strength_on(a), &search.law, candidate.following, {}};
    pass.start = pass.pull_at(b.position - a.position, duration);
    pass.type = field.type();
    passes.push_back(pass);
  }
  return most_left_out_ * search.gauge.turn() <= kMostTurn;
}

void PairSearch::list_all_pairs(const Search& search) {
  for (std::uint32_t b = 0; b < search.tree.masses().size(); ++b) {
    for (std::uint32_t a = 0; a < b; ++a) candidates_.push_back(search.weigh(a, b));
  }
  const auto is_pass = [](const Candidate& candidate) { return candidate.following.substeps > 1; };
  if (std::none_of(candidates_.begin(), candidates_.end(), is_pass)) candidates_.clear();
}

/// Returns false if softening rules out every pass.
bool PairSearch::draw_circles(const Search& search) {
  const std::span<const PointMass> masses = search.tree.masses();
  double most_strength = 0;
  double most_response = 0;
  for (const PointMass& mass : masses) {
    most_strength = std::max(most_strength, std::abs(mass.strength));
    most_response = std::max(most_response, std::abs(mass.response));
  }
  most_strength *= most_response;
  const double top_pace_squared = 2 * most_strength * search.law.falloff(2 * most_strength, 0);
  if (top_pace_squared <= square(search.gauge.turn() / search.duration)) return false;

  circles_.clear();
  for (const PointMass& mass : masses) {
    const Matter& matter = search.state.bodies.matter[mass.row];
    const Vec2 half_way = search.state.bodies.motion[mass.row].velocity * (search.duration / 2);
    // A pair's range is less than the sum of its masses' own, as a cube root is concave.
    const double range = cube_root(std::abs(mass.strength) * most_response *
                                   square(search.duration / search.gauge.turn()));
    circles_.push_back({mass.position + half_way,
                        length(half_way) + std::max(range, matter.collides ? matter.radius : 0)});
  }
  refit(leaf_circles_, search.tree.cells().size());
  for (const std::uint32_t leaf : search.tree.leaves()) {
    const MassTree::Cell& cell = search.tree.cells()[leaf];
    double radius = 0;
    for (std::uint32_t at = cell.begin; at < cell.end; ++at) {
      radius = std::max(radius, length(circles_[at].center - cell.center) + circles_[at].radius);
    }
    leaf_circles_[leaf] = {cell.center, radius};
  }
  return true;
}

/// It looks only among the masses whose pull is summed directly, which keeps the search linear.
void PairSearch::list_leaves_in_reach(const Search& search, std::uint32_t leaf) {
  in_reach_.clear();
  make_room(in_reach_, search.tree.leaves().size());
  for (const std::uint32_t near : search.tree.near(leaf)) {
    if (search.meet(leaf_circles_[leaf], leaf_circles_[near])) in_reach_.push_back(near);
  }
}

void PairSearch::list_partners(const Search& search, std::uint32_t at) {
  const auto first = static_cast<std::ptrdiff_t>(candidates_.size());
  const Circle circle = circles_[at];
  for (const std::uint32_t near : in_reach_) {
    if (!search.meet(circle, leaf_circles_[near])) continue;
    const MassTree::Cell& cell = search.tree.cells()[near];
    for (std::uint32_t other = cell.begin; other < cell.end; ++other) {
      if (!search.is_lighter(at, other) || !search.meet(circle, circles_[other])) continue;
      ++weighed_;
      const Candidate candidate = search.weigh(at, other);
      if (candidate.following.substeps > 1) candidates_.push_back(candidate);
    }
  }
  const auto own = candidates_.begin() + first;
  const auto most = static_cast<std::ptrdiff_t>(kPartners + kSparePartners / circles_.size());
  if (candidates_.end() - own <= most) return;
  std::nth_element(own, own + most, candidates_.end(), is_more_urgent);
  most_left_out_ = std::max(most_left_out_, own[most].following.substeps);
  candidates_.erase(own + most, candidates_.end());
}

void PairSearch::keep_affordable(std::size_t masses) {
  sort_fully(candidates_.begin(), candidates_.end(), is_more_urgent);
  sets_.reset(masses);
  refill(islands_, masses, {});
  double spare = kSpareKicks / static_cast<double>(masses);
  std::size_t kept = 0;
  for (const Candidate& candidate : candidates_) {
    const double substeps = candidate.following.substeps;
    const std::uint32_t root_a = sets_.root(candidate.a);
    const std::uint32_t root_b = sets_.root(candidate.b);
    const Island a = islands_[root_a];
    const Island b = root_a != root_b ? islands_[root_b] : Island{0, 0};
    const Island both{a.size + b.size + 1, std::max({a.substeps, b.substeps, substeps})};
    const double burden = both.kicks() - a.kicks() - b.kicks();
    const double excess = std::max(burden - kMostBurden * substeps, 0.0);
    if (excess > spare) {
      most_left_out_ = std::max(most_left_out_, substeps);
      continue;
    }
    spare -= excess;
    sets_.join(root_a, root_b);
    islands_[sets_.root(root_a)] = both;
    candidates_[kept++] = candidate;
  }
  candidates_.resize(kept);
}

bool PairSearch::is_more_urgent(const Candidate& x, const Candidate& y) {
  return std::tie(y.following.substeps, x.a, x.b) < std::tie(x.following.substeps, y.a, y.b);
}

}  // namespace carom
