// Discs are dropped at random, largest first. That jams at about half cover, so denser layouts come
// from a lattice, spread as widely as the region allows and shaken.
#include "world/placement.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "geometry/patch_grid.hpp"
#include "world/occupancy.hpp"

namespace carom {
namespace {

// The search for room gives up once it takes more tries than this for each disc that it places.
constexpr std::size_t kTriesForADisc = 64;
// On top of those, so that a few discs get a thorough search.
constexpr std::size_t kSpareTries = 100'000;
// They fit in the cache.
constexpr std::size_t kDiscsInATile = 4096;
// Discs down to this share of a band's largest radius belong to it.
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

/// Discs of like size, in the order of the draw so that they are mixed.
struct Band {
  double largest = 0;
  std::vector<Disc> discs;
};

/// Largest first. Radii are drawn uniformly, so each pass leaves a fixed share for the next.
std::vector<Band> into_bands(std::span<const double> radii) {
  std::vector<Disc> rest;
  rest.reserve(radii.size());
  for (const double radius : radii) rest.push_back({radius, rest.size()});

  std::vector<Band> bands;
  while (!rest.empty()) {
    Band band;
    for (const Disc& disc : rest) band.largest = std::max(band.largest, disc.radius);
    std::size_t kept = 0;
    for (const Disc& disc : rest) {
      if (disc.radius < kBandRatio * band.largest) {
        rest[kept++] = disc;
      } else {
        band.discs.push_back(disc);
      }
    }
    rest.resize(kept);
    bands.push_back(std::move(band));
  }
  return bands;
}

std::size_t count_discs(std::span<const Band> bands) {
  std::size_t count = 0;
  for (const Band& band : bands) count += band.discs.size();
  return count;
}

/// One attempt at placing the discs.
class Layout {
 public:
  Layout(const Ground& ground, std::size_t count)
      : ground_(&ground),
        occupancy_(ground.region, count + ground.obstacles.size() / kObstaclesInACell,
                   count + ground.obstacles.size()),
        centers_(count) {
    for (const Figure& obstacle : ground.obstacles) occupancy_.add(obstacle);
  }

  /// Puts the disc at `center`, or as near as the region allows, if there is room.
  bool put(const Disc& disc, Vec2 center) {
    const auto& [low, high] = ground_->region;
    center.x = std::max(low.x + disc.radius, std::min(center.x, high.x - disc.radius));
    center.y = std::max(low.y + disc.radius, std::min(center.y, high.y - disc.radius));
    if (!has_room(disc, center)) return false;
    if (ground_->discs_collide) occupancy_.add(disc_figure(center, disc.radius));
    centers_[disc.index] = center;
    return true;
  }

  [[nodiscard]] bool has_room(const Disc& disc, Vec2 center) const {
    return occupancy_.has_room(center, disc.radius);
  }
  std::vector<Vec2> centers() && { return std::move(centers_); }

 private:
  const Ground* ground_;
  Occupancy occupancy_;
  std::vector<Vec2> centers_;
};

using Centers = std::optional<std::vector<Vec2>>;

/// Where the disc's centre may be.
Extent room_for(const Disc& disc, const Extent& region) { return region.widened_by(-disc.radius); }

/// Calls `attempt` with random points in `area` until it succeeds, or the credit is spent.
bool search(const Extent& area, std::size_t& credit, Random& random, const auto& attempt) {
  for (; credit > 0; --credit) {
    if (attempt(Vec2{random.within({area.low.x, area.high.x}),
                     random.within({area.low.y, area.high.y})})) {
      credit = std::min(credit + kTriesForADisc, kSpareTries);
      return true;
    }
  }
  return false;
}

/// Fills about so many `tiles` one after another, since a large layout would otherwise spend its
/// time waiting for memory. A disc goes to the tile of a random place that no obstacle takes.
Centers drop_at_random(const Ground& ground, std::span<const Band> bands, std::size_t tiles,
                       Random& random) {
  Layout layout(ground, count_discs(bands));
  const PatchGrid grid = PatchGrid::of_about(static_cast<double>(tiles), ground.region);
  std::vector<Band> by_tile(grid.count());
  std::size_t credit = kSpareTries;
  for (const Band& band : bands) {
    for (const Disc& disc : band.discs) {
      const auto choose_tile = [&](Vec2 center) {
        if (!ground.obstacles.empty() && !layout.has_room(disc, center)) return false;
        by_tile[grid.patch_at(center)].discs.push_back(disc);
        return true;
      };
      if (!search(room_for(disc, ground.region), credit, random, choose_tile)) return std::nullopt;
    }
  }

  for (std::size_t tile = 0; tile < by_tile.size(); ++tile) {
    const Extent area = grid.extent_of(tile);
    for (const Disc& disc : by_tile[tile].discs) {
      const auto put = [&](Vec2 center) { return layout.put(disc, center); };
      if (!search(area.clipped_to(room_for(disc, ground.region)), credit, random, put))
        return std::nullopt;
    }
  }
  return std::move(layout).centers();
}

/// The sites of a lattice of touching circles, row by row from a given top.
class Sites {
 public:
  Sites(const Extent& region, Lattice lattice, double top, double radius)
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
  Extent region_;
  Lattice lattice_;
  double radius_;
  Vec2 margin_;
  double y_;
  double column_ = 0;
  double indent_ = 0;
};

/// Fills the region from the top, band by band. A band's sites are `spread` times as wide as its
/// largest disc, and each disc lies anywhere within its site.
Centers fill_lattice(const Ground& ground, std::span<const Band> bands, Lattice lattice,
                     double spread, Random& random) {
  const std::size_t count = count_discs(bands);
  Layout layout(ground, count);
  std::size_t sites_left = kTriesForADisc * count + kSpareTries;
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

double cover(const Extent& region, std::span<const double> radii) {
  double area = 0;
  for (const double radius : radii) area += disc_area(radius);
  return area / ((region.high.x - region.low.x) * (region.high.y - region.low.y));
}

Centers place_discs(const Ground& ground, std::span<const double> radii, Random& random) {
  const double share = cover(ground.region, radii);
  if (ground.discs_collide && share > 1) return std::nullopt;

  const std::vector<Band> bands = into_bands(radii);
  const std::size_t tiles = radii.size() / kDiscsInATile + 1;
  if (Centers centers = drop_at_random(ground, bands, tiles, random)) return centers;
  // Obstacles may leave a tile too little room for the discs that came to it.
  if (tiles > 1 && !ground.obstacles.empty()) {
    if (Centers centers = drop_at_random(ground, bands, 1, random)) return centers;
  }
  const double too_wide = 1 / std::sqrt(share);
  if (Centers centers = spread_on_lattice(ground, bands, kHexagonal, too_wide, random)) {
    return centers;
  }
  return spread_on_lattice(ground, bands, kSquare, too_wide, random);
}

}  // namespace carom
