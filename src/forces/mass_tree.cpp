#include "forces/mass_tree.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/room.hpp"
#include "collide/extent.hpp"

namespace carom {
namespace {

// Of leaves, for each mass. A galaxy has half as many.
constexpr std::size_t kUsualNearPairs = 2;
// Up to here, summing every pair is about as quick as the tree.
constexpr std::size_t kMostExact = 500;
constexpr std::uint32_t kMostInLeaf = 24;
// A mass with more than this share of the whole is near to everything. So a sun's pull is exact.
constexpr double kGiantShare = 1.0 / 32;
// Two cells are far apart if their radii are below these shares of their distance.
constexpr double kWidestTogether = 0.55;
constexpr double kWidestAlone = 0.35;

/// Masses in one place, or in each other's cores, are all near each other. This keeps their cost
/// from growing with the square of their number.
double most_near_pulls(std::size_t masses, const InverseSquare& law) {
  const auto count = static_cast<double>(masses);
  // Those half way round a wrapping world count as near too.
  return 1e7 + count * (1000 + (law.tile().x > 0 ? 40 * std::sqrt(count) : 0));
}

bool are_far(const MassTree::Cell& a, const MassTree::Cell& b, Vec2 offset,
             const InverseSquare& law) {
  const double reach = a.radius + b.radius;
  const double distance_squared = length_squared(offset);
  const double least =
      std::max(reach * (1 / kWidestTogether), std::max(a.radius, b.radius) * (1 / kWidestAlone));
  if (distance_squared <= square(least)) return false;
  // All of their pairs must take the same way round a wrapping world.
  const Vec2 half = law.tile() / 2;
  if (half.x > 0 &&
      (std::abs(offset.x) + reach >= half.x || std::abs(offset.y) + reach >= half.y)) {
    return false;
  }
  return !law.is_in_core(a.most_strength_with(b), square(1 - kWidestTogether) * distance_squared);
}

/// Like std::stable_partition, with memory that is kept. Returns how many come first.
template <typename Test>
std::uint32_t put_first(std::span<PointMass> masses, std::vector<PointMass>& spare,
                        const Test& test) {
  if (spare.size() < masses.size()) spare.resize(masses.size());
  std::uint32_t kept = 0;
  std::uint32_t moved = 0;
  for (const PointMass& mass : masses) {
    // Without a branch, which would be a coin toss.
    const std::uint32_t passes = test(mass) ? 1 : 0;
    spare[moved] = mass;
    masses[kept] = mass;
    kept += passes;
    moved += 1 - passes;
  }
  std::copy_n(spare.begin(), moved, masses.begin() + kept);
  return kept;
}

}  // namespace

void MassTree::build(std::span<const PointMass> masses, const InverseSquare& law) {
  masses_.assign(masses.begin(), masses.end());
  leaves_.clear();
  set_giants_apart();
  for (std::size_t index = 2; index < cells_.size(); ++index) measure_and_split(index);
  gather_moments();
  pair_cells(law);
  hand_fields_down();
  list_near_leaves();
}

/// Cell 0 is the root, and cell 1 a leaf of the giants. Both are too wide to be far from anything.
/// Where there are few masses, all are giants.
void MassTree::set_giants_apart() {
  double total = 0;
  for (const PointMass& mass : masses_) total += std::abs(mass.strength);
  const bool are_few = masses_.size() <= kMostExact;
  const std::uint32_t giants = put_first(masses_, upper_half_, [&](const PointMass& mass) {
    return are_few || std::abs(mass.strength) > kGiantShare * total;
  });
  cells_.assign(1, {.end = static_cast<std::uint32_t>(masses_.size())});
  add_halves(0, giants);
  cells_[0].radius = cells_[1].radius = Extent::kFar;
  leaves_.push_back(1);
}

void MassTree::measure_and_split(std::size_t index) {
  Cell& cell = cells_[index];
  const std::span<PointMass> masses = std::span(masses_).subspan(cell.begin, cell.end - cell.begin);
  Extent extent;
  Vec2 moment;
  double strength = 0;
  double most_strength = 0;
  double most_response = 0;
  for (const PointMass& mass : masses) {
    const double weight = std::abs(mass.strength);
    extent.include({mass.position, mass.position});
    moment += mass.position * weight;
    strength += weight;
    most_strength = std::max(most_strength, weight);
    most_response = std::max(most_response, std::abs(mass.response));
  }
  const Vec2 center = strength > 0 ? moment / strength : Vec2{};
  double radius_squared = 0;
  for (const PointMass& mass : masses) {
    radius_squared = std::max(radius_squared, length_squared(mass.position - center));
  }
  cell = {cell.begin, cell.end, 0, center, std::sqrt(radius_squared), most_strength, most_response};

  if (masses.size() <= kMostInLeaf) {
    leaves_.push_back(static_cast<std::uint32_t>(index));
    return;
  }
  const Vec2 size = extent.high - extent.low;
  const auto axis = size.x >= size.y ? &Vec2::x : &Vec2::y;
  const double middle = (extent.low.*axis + extent.high.*axis) / 2;
  const std::uint32_t lower = put_first(
      masses, upper_half_, [&](const PointMass& mass) { return mass.position.*axis < middle; });
  // Masses at one point are parted anyhow.
  add_halves(index, lower > 0 ? cell.begin + lower : std::midpoint(cell.begin, cell.end));
}

void MassTree::add_halves(std::size_t index, std::uint32_t middle) {
  const Cell whole = cells_[index];
  cells_[index].halves = static_cast<std::uint32_t>(cells_.size());
  cells_.push_back({whole.begin, middle});
  cells_.push_back({middle, whole.end});
}

void MassTree::gather_moments() {
  refill(expansions_, cells_.size(), {});
  for (std::size_t index = cells_.size() - 1; index >= 2; --index) {
    const Cell& cell = cells_[index];
    if (cell.halves == 0) {
      for (std::uint32_t at = cell.begin; at < cell.end; ++at) {
        expansions_[index].add_mass(masses_[at].strength, masses_[at].position - cell.center);
      }
      continue;
    }
    for (const std::uint32_t half : {cell.halves, cell.halves + 1}) {
      expansions_[index].gather_from(expansions_[half], cells_[half].center - cell.center);
    }
  }
}

/// Covers each pair of masses once, by a pair of far cells or of near leaves.
void MassTree::pair_cells(const InverseSquare& law) {
  near_pairs_.clear();
  make_room(near_pairs_, kUsualNearPairs * masses_.size());
  near_pulls_ = 0;
  is_blurred_ = false;
  const auto most = static_cast<std::uint64_t>(most_near_pulls(masses_.size(), law));
  open_pairs_.assign(1, {0, 0});
  while (!open_pairs_.empty()) {
    const auto [first, second] = open_pairs_.back();
    open_pairs_.pop_back();
    const Cell& a = cells_[first];
    const Cell& b = cells_[second];
    const Vec2 offset = law.nearest(b.center - a.center);
    if (first != second && are_far(a, b, offset, law)) {
      expansions_[first].exchange_with(expansions_[second], offset, law.softening_squared());
    } else if (near_pulls_ > most && first != second && std::min(first, second) > 1) {
      blur(first, second, offset, law);
    } else if (a.halves == 0 && b.halves == 0) {
      near_pulls_ += std::uint64_t{a.end - a.begin} * (b.end - b.begin);
      near_pairs_.emplace_back(first, second);
    } else if (first == second) {
      open_pairs_.emplace_back(a.halves, a.halves + 1);
      open_pairs_.emplace_back(a.halves, a.halves);
      open_pairs_.emplace_back(a.halves + 1, a.halves + 1);
    } else {
      const bool splits_a = b.halves == 0 || (a.halves != 0 && a.radius > b.radius);
      const std::uint32_t halves = splits_a ? a.halves : b.halves;
      open_pairs_.emplace_back(halves, splits_a ? second : first);
      open_pairs_.emplace_back(halves + 1, splits_a ? second : first);
    }
  }
}

/// Softens the pull between two cells until their series hold, however near they are.
void MassTree::blur(std::uint32_t first, std::uint32_t second, Vec2 offset,
                    const InverseSquare& law) {
  const Cell& a = cells_[first];
  const Cell& b = cells_[second];
  const double softening = std::max((a.radius + b.radius) / kWidestAlone,
                                    cube_root(law.core_cubed(a.most_strength_with(b))));
  expansions_[first].exchange_with(expansions_[second], offset,
                                   law.softening_squared() + square(softening));
  is_blurred_ = true;
}

void MassTree::hand_fields_down() {
  for (std::size_t index = 2; index < cells_.size(); ++index) {
    const Cell& cell = cells_[index];
    if (cell.halves == 0) continue;
    for (const std::uint32_t half : {cell.halves, cell.halves + 1}) {
      expansions_[index].hand_down_to(expansions_[half], cells_[half].center - cell.center);
    }
  }
}

void MassTree::list_near_leaves() {
  refill(first_near_, cells_.size() + 1, 0);
  for (const auto& [a, b] : near_pairs_) {
    ++first_near_[a];
    if (a != b) ++first_near_[b];
  }
  std::partial_sum(first_near_.begin(), first_near_.end(), first_near_.begin());
  make_room(near_, 2 * near_pairs_.capacity());
  near_.resize(first_near_.back());
  for (const auto& [a, b] : near_pairs_) {
    near_[--first_near_[a]] = b;
    if (a != b) near_[--first_near_[b]] = a;
  }
}

}  // namespace carom
