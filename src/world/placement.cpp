// Bodies are dropped at random, largest first. That jams at about half cover, so denser layouts
// come from a lattice of their bounding discs, spread as widely as the region allows and shaken.
#include "world/placement.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

#include "base/prefetch.hpp"
#include "base/room.hpp"
#include "broad/uniform_grid.hpp"
#include "state/geometry.hpp"
#include "world/occupancy.hpp"

namespace carom {
namespace {

// The search for room gives up once it takes more tries than this for each disc that it places.
constexpr std::size_t kTriesForADisc = 64;
// On top of those, so that a few discs get a thorough search.
constexpr std::size_t kSpareTries = 100'000;
// A try at a body of many parts takes as much longer, so it has fewer of those, down to this.
constexpr std::size_t kFewestSpareTries = 1000;
// They fit in the cache.
constexpr std::size_t kDiscsInATile = 4096;
constexpr std::size_t kDiscsAhead = 4;  // To prefetch.
// Discs down to this share of a band's largest radius belong to it.
constexpr double kBandRatio = 0.95;
// Leaves under 1% of the widest spread unused.
constexpr int kSpreadHalvings = 7;
// Rounding must not make neighbours on the tightest lattice overlap.
constexpr double kLeastSpread = 1 + 1e-9;

/// In radii of a site.
struct Lattice {
  double indent = 0;  // Of every other row.
  double row_pitch = 0;
};
constexpr Lattice kHexagonal{1, 1.7320508075688772};
// Looser, but it wastes less at the edges of a narrow region.
constexpr Lattice kSquare{0, 2};

/// A body's bounding disc.
struct Disc {
  double radius = 0;
  std::size_t index = 0;  // In the Cargo.
};

/// Discs of like size, in the order of the draw so that they are mixed.
struct Band {
  double largest = 0;
  std::span<const Disc> discs;
};

/// The discs by bands, largest first.
struct Stock {
  const Cargo* cargo = nullptr;
  std::vector<Disc> discs;
  std::vector<Band> bands;
};

/// Radii are drawn uniformly, so each pass leaves a fixed share for the next.
Stock into_bands(const Cargo& cargo) {
  const std::vector<double>& radii = cargo.radii;
  std::vector<std::uint32_t> rest = list_of<std::uint32_t>(radii.size());
  std::iota(rest.begin(), rest.end(), 0);
  Stock stock{&cargo, list_of<Disc>(radii.size()), {}};
  Disc* next = stock.discs.data();
  double largest = std::ranges::max(radii);
  while (!rest.empty()) {
    const Disc* const first = next;
    const double least = kBandRatio * largest;
    stock.bands.push_back({std::exchange(largest, 0), {}});
    std::size_t kept = 0;
    for (const std::uint32_t index : rest) {
      if (radii[index] < least) {
        rest[kept++] = index;
        largest = std::max(largest, radii[index]);
      } else {
        *next++ = {radii[index], index};
      }
    }
    rest.resize(kept);
    stock.bands.back().discs = {first, next};
  }
  return stock;
}

std::size_t spare_tries(const Cargo& cargo) {
  if (cargo.shapes.empty()) return kSpareTries;
  return std::max(kSpareTries / cargo.shapes.front().geometry->parts.size(), kFewestSpareTries);
}

/// One attempt at placing the bodies.
class Layout {
 public:
  Layout(const Ground& ground, const Cargo& cargo)
      : ground_(&ground),
        cargo_(&cargo),
        occupancy_(ground.region, cargo.radii.size(), cargo.radii.size()),
        centers_(list_of<Vec2>(cargo.radii.size())) {}

  /// Puts the body at `center`, or as near as the region allows, if there is room.
  bool put(const Disc& disc, Vec2 center) {
    const auto [low, high] = cargo_->room(disc.index, disc.radius, ground_->region);
    center.x = std::max(low.x, std::min(center.x, high.x));
    center.y = std::max(low.y, std::min(center.y, high.y));
    const Footprint body = cargo_->footprint(disc.index, disc.radius, center);
    if (!occupancy_.has_room(body) || !ground_->obstacles->leave_room(body)) return false;
    if (ground_->bodies_collide) occupancy_.add(disc_figure(center, disc.radius), body.shape);
    centers_[disc.index] = center;
    return true;
  }

  void expect(const Disc& disc) const { prefetch(centers_[disc.index]); }
  std::vector<Vec2> centers() && { return std::move(centers_); }

 private:
  const Ground* ground_;
  const Cargo* cargo_;
  Occupancy occupancy_;
  std::vector<Vec2> centers_;
};

using Centers = std::optional<std::vector<Vec2>>;

Vec2 point_in(const Extent& area, Random& random) {
  return {random.within({area.low.x, area.high.x}), random.within({area.low.y, area.high.y})};
}

/// Tries random points, for as long as enough of the tries succeed.
class Search {
 public:
  Search(std::size_t spare_tries, Random& random)
      : spare_(spare_tries), credit_(spare_tries), random_(&random) {}

  /// Calls `attempt` with points in `area` until it succeeds, or the credit is spent.
  bool in(const Extent& area, const auto& attempt) {
    for (; credit_ > 0; --credit_) {
      if (attempt(point_in(area, *random_))) {
        credit_ = std::min(credit_ + kTriesForADisc, spare_);
        return true;
      }
    }
    return false;
  }

 private:
  std::size_t spare_;
  std::size_t credit_;
  Random* random_;
};

/// A few discs among many would wait for memory at each try. A copy of the draws tells where the
/// first tries will be: each disc has at least two, and commonly three.
void expect_tries(const Ground& ground, std::span<const Disc> discs, Random draws) {
  constexpr std::size_t kMostTries = 32;
  std::array<Extent, kMostTries> places;
  const std::size_t count = std::min(3 * discs.size(), kMostTries);
  for (std::size_t at = 0; at < count; ++at) {
    const Disc& disc = discs[at % discs.size()];
    places[at] = extent_of(
        disc_figure(point_in(ground.region.widened_by(-disc.radius), draws), disc.radius));
  }
  ground.obstacles->expect(std::span(places).first(count));
}

/// Fills about so many `tiles` one after another, since a large layout would otherwise spend its
/// time waiting for memory. A disc goes to the tile of a random place that no obstacle takes.
Centers drop_at_random(const Ground& ground, const Cargo& cargo, std::span<const Disc> discs,
                       std::size_t tiles, Random& random) {
  expect_tries(ground, discs, random);
  Layout layout(ground, cargo);
  const auto room_for = [&](const Disc& disc) {
    return cargo.room(disc.index, disc.radius, ground.region);
  };
  const UniformGrid grid = UniformGrid::of_about(static_cast<double>(tiles), ground.region);
  std::vector<std::uint32_t> tile_of = list_of<std::uint32_t>(discs.size());
  std::vector<std::size_t> starts(grid.count() + 1);
  Search search(spare_tries(cargo), random);
  for (std::size_t at = 0; at < discs.size(); ++at) {
    const auto choose_tile = [&](Vec2 center) {
      tile_of[at] = static_cast<std::uint32_t>(grid.cell_at(duo(center)));
      return ground.obstacles->leave_room(
          cargo.footprint(discs[at].index, discs[at].radius, center));
    };
    if (!search.in(room_for(discs[at]), choose_tile)) return std::nullopt;
    ++starts[tile_of[at] + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Disc> by_tile = list_of<Disc>(discs.size());
  for (std::size_t at = 0; at < discs.size(); ++at) by_tile[starts[tile_of[at]]++] = discs[at];

  // Each start has moved on to the end of its tile.
  for (std::size_t tile = 0, at = 0; tile < grid.count(); ++tile) {
    const Extent area = grid.extent_of(tile);
    for (; at < starts[tile]; ++at) {
      layout.expect(by_tile[std::min(at + kDiscsAhead, discs.size() - 1)]);
      const Disc& disc = by_tile[at];
      const auto put = [&](Vec2 center) { return layout.put(disc, center); };
      if (!search.in(area.clipped_to(room_for(disc)), put)) return std::nullopt;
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
Centers fill_lattice(const Ground& ground, const Stock& stock, Lattice lattice, double spread,
                     Random& random) {
  const std::size_t count = stock.discs.size();
  Layout layout(ground, *stock.cargo);
  std::size_t sites_left = kTriesForADisc * count + spare_tries(*stock.cargo);
  double top = ground.region.low.y;
  for (const Band& band : stock.bands) {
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
Centers spread_on_lattice(const Ground& ground, const Stock& stock, Lattice lattice,
                          double too_wide, Random& random) {
  double fitting = kLeastSpread;
  Centers best = fill_lattice(ground, stock, lattice, fitting, random);
  for (int halving = 0; best && halving < kSpreadHalvings && fitting < too_wide; ++halving) {
    const double spread = (fitting + too_wide) / 2;
    if (Centers wider = fill_lattice(ground, stock, lattice, spread, random)) {
      best = std::move(wider);
      fitting = spread;
    } else {
      too_wide = spread;
    }
  }
  return best;
}

double share_of(const Extent& region, double area) {
  return area / ((region.high.x - region.low.x) * (region.high.y - region.low.y));
}

double cover_of_discs(const Extent& region, const Cargo& cargo) {
  double area = 0;
  for (const double radius : cargo.radii) area += disc_area(radius);
  return share_of(region, area);
}

}  // namespace

double cover(const Extent& region, const Cargo& cargo) {
  if (cargo.shapes.empty()) return cover_of_discs(region, cargo);
  double area = 0;
  for (const TurnedShape& shape : cargo.shapes) area += shape.geometry->area;
  return share_of(region, area);
}

Centers place_bodies(const Ground& ground, const Cargo& cargo, Random& random) {
  if (ground.bodies_collide && cover(ground.region, cargo) > 1) return std::nullopt;

  const Stock stock = into_bands(cargo);
  const std::size_t tiles = cargo.radii.size() / kDiscsInATile + 1;
  if (Centers centers = drop_at_random(ground, cargo, stock.discs, tiles, random)) return centers;
  // Obstacles may leave a tile too little room for the discs that came to it.
  if (tiles > 1 && ground.obstacles->any()) {
    if (Centers centers = drop_at_random(ground, cargo, stock.discs, 1, random)) return centers;
  }
  const double too_wide = 1 / std::sqrt(cover_of_discs(ground.region, cargo));
  if (Centers centers = spread_on_lattice(ground, stock, kHexagonal, too_wide, random)) {
    return centers;
  }
  return spread_on_lattice(ground, stock, kSquare, too_wide, random);
}

}  // namespace carom
