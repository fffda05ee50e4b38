// Discs are dropped at random, largest first. That jams at about half cover, so denser layouts come
// from a lattice, spread as widely as the region allows and shaken.
#include "world/placement.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "world/occupancy.hpp"

namespace carom {
namespace {

// A layout is jammed once one disc finds no room in this many tries. A few discs can afford more.
constexpr std::size_t kTriesForADisc = 1000;
constexpr std::size_t kTriesToShare = 200'000;
// Bounds the search for tiny gaps between obstacles.
constexpr std::size_t kSitesForADisc = 64;
// Discs down to this share of a band's largest radius use its lattice.
constexpr double kBandRatio = 0.95;
// Leaves under 1% of the widest spread unused.
constexpr int kSpreadHalvings = 7;
// Rounding must not make neighbours on the tightest lattice overlap.
constexpr double kLeastSpread = 1 + 1e-9;
// A cell for every obstacle would cost more to fill than a few discs would save.
constexpr std::size_t kObstaclesInACell = 8;

/// In radii of a site.
struct Lattice {
  double indent = 0;  // Of every other row.
  double row_pitch = 0;
};
constexpr Lattice kHexagonal{1, 1.7320508075688772};
// Looser, but it wastes less at the edges of a narrow region.
constexpr Lattice kSquare{0, 2};

struct Disc {
  double radius = 0;
  std::size_t index = 0;
};

/// One attempt at placing the discs.
class Layout {
 public:
  Layout(const Ground& ground, std::size_t count)
      : ground_(&ground),
        occupancy_(ground.region, count + ground.obstacles.size() / kObstaclesInACell),
        centers_(count) {
    for (const Figure& obstacle : ground.obstacles) occupancy_.add(obstacle);
  }

  /// Puts the disc at `center`, or as near as the region allows, if there is room.
  bool put(const Disc& disc, Vec2 center) {
    const auto& [low, high] = ground_->region;
    center.x = std::max(low.x + disc.radius, std::min(center.x, high.x - disc.radius));
    center.y = std::max(low.y + disc.radius, std::min(center.y, high.y - disc.radius));
    if (!occupancy_.has_room(center, disc.radius)) return false;
    if (ground_->discs_collide) occupancy_.add(disc_figure(center, disc.radius));
    centers_[disc.index] = center;
    return true;
  }

  std::vector<Vec2> centers() && { return std::move(centers_); }

 private:
  const Ground* ground_;
  Occupancy occupancy_;
  std::vector<Vec2> centers_;
};

using Centers = std::optional<std::vector<Vec2>>;

Centers drop_at_random(const Ground& ground, std::span<const Disc> discs, Random& random) {
  Layout layout(ground, discs.size());
  const Rect& region = ground.region;
  for (const Disc& disc : discs) {
    const Range across{region.low.x + disc.radius, region.high.x - disc.radius};
    const Range down{region.low.y + disc.radius, region.high.y - disc.radius};
    std::size_t tries_left = kTriesForADisc + kTriesToShare / discs.size();
    while (!layout.put(disc, {random.within(across), random.within(down)})) {
      if (--tries_left == 0) return std::nullopt;
    }
  }
  return std::move(layout).centers();
}

/// The sites of a lattice of touching circles, row by row from a given top.
class Sites {
 public:
  Sites(const Rect& region, Lattice lattice, double top, double radius)
      : region_(region),
        lattice_(lattice),
        radius_(radius),
        margin_{std::min(radius, (region.high.x - region.low.x) / 2),
                std::min(radius, (region.high.y - region.low.y) / 2)},
        y_(top + margin_.y) {}

  std::optional<Vec2> next() {
    while (y_ <= region_.high.y - margin_.y) {
      const double x = region_.low.x + margin_.x + radius_ * (2 * column_++ + indent_);
      if (x <= region_.high.x - margin_.x) return Vec2{x, y_};
      const double next_y = y_ + lattice_.row_pitch * radius_;
      if (next_y == y_) break;  // Too fine for coordinates this large.
      y_ = next_y;
      column_ = 0;
      indent_ = lattice_.indent - indent_;
    }
    return std::nullopt;
  }

  [[nodiscard]] double top_of_row() const { return y_ - margin_.y; }

 private:
  Rect region_;
  Lattice lattice_;
  double radius_;
  Vec2 margin_;
  double y_;
  double column_ = 0;
  double indent_ = 0;
};

/// Discs of like size, in the order of the draw so that they are mixed.
struct Band {
  double largest = 0;
  std::vector<Disc> discs;
};

std::vector<Band> into_bands(std::span<const Disc> largest_first) {
  std::vector<Band> bands;
  for (const Disc& disc : largest_first) {
    if (bands.empty() || disc.radius < kBandRatio * bands.back().largest) {
      bands.push_back({disc.radius, {}});
    }
    bands.back().discs.push_back(disc);
  }
  for (Band& band : bands) {
    std::sort(band.discs.begin(), band.discs.end(),
              [](Disc a, Disc b) { return a.index < b.index; });
  }
  return bands;
}

/// Fills the region from the top, band by band. A band's sites are `spread` times as wide as its
/// largest disc, and each disc lies anywhere within its site.
Centers fill_lattice(const Ground& ground, std::span<const Band> bands, Lattice lattice,
                     double spread, Random& random) {
  std::size_t count = 0;
  for (const Band& band : bands) count += band.discs.size();
  Layout layout(ground, count);
  std::size_t sites_left = kSitesForADisc * count + kTriesToShare;
  double top = ground.region.low.y;
  for (const Band& band : bands) {
    Sites sites(ground.region, lattice, top, band.largest * spread);
    for (const Disc& disc : band.discs) {
      const double play = band.largest * spread - disc.radius * kLeastSpread;
      for (bool placed = false; !placed;) {
        const std::optional<Vec2> site = sites.next();
        if (!site || --sites_left == 0) return std::nullopt;
        const double stray = play * std::sqrt(random.fraction());
        placed = layout.put(disc, *site + random.heading() * stray) || layout.put(disc, *site);
      }
    }
    top = sites.top_of_row();
  }
  return std::move(layout).centers();
}

/// Finds the widest spread that holds the discs, by bisection below `too_wide`.
Centers spread_on_lattice(const Ground& ground, std::span<const Band> bands, Lattice lattice,
                          double too_wide, Random& random) {
  double fitting = kLeastSpread;
  Centers best = fill_lattice(ground, bands, lattice, fitting, random);
  for (int halving = 0; best && halving < kSpreadHalvings && fitting < too_wide; ++halving) {
    const double spread = (fitting + too_wide) / 2;
    if (Centers wider = fill_lattice(ground, bands, lattice, spread, random)) {
      best = std::move(wider);
      fitting = spread;
    } else {
      too_wide = spread;
    }
  }
  return best;
}

}  // namespace

double cover(const Rect& region, std::span<const double> radii) {
  double area = 0;
  for (const double radius : radii) area += disc_area(radius);
  return area / ((region.high.x - region.low.x) * (region.high.y - region.low.y));
}

Centers place_discs(const Ground& ground, std::span<const double> radii, Random& random) {
  const double share = cover(ground.region, radii);
  if (ground.discs_collide && share > 1) return std::nullopt;

  std::vector<Disc> discs;
  discs.reserve(radii.size());
  for (const double radius : radii) discs.push_back({radius, discs.size()});
  std::stable_sort(discs.begin(), discs.end(), [](Disc a, Disc b) { return a.radius > b.radius; });

  if (Centers centers = drop_at_random(ground, discs, random)) return centers;
  const std::vector<Band> bands = into_bands(discs);
  const double too_wide = 1 / std::sqrt(share);
  if (Centers centers = spread_on_lattice(ground, bands, kHexagonal, too_wide, random))
    return centers;
  return spread_on_lattice(ground, bands, kSquare, too_wide, random);
}

}  // namespace carom
