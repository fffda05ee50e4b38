#include "gas/static_grid.hpp"

#include <gtest/gtest.h>

#include <carom/carom.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/random.hpp"
#include "world/internals.hpp"

namespace carom {
namespace {

Vec2 point_in(const Extent& area, Random& random) {
  return {random.within({area.low.x, area.high.x}), random.within({area.low.y, area.high.y})};
}

World walls_in(const Extent& area, int bodies, Random& random) {
  World world({.bounds = {.type = BoundsType::kOpen}});
  const double size = largest_component(area.high - area.low);
  for (int wall = 0; wall < 60; ++wall) {
    const Vec2 from = point_in(area, random);
    if (wall % 20 == 0) {
      world.add_wall({.points = {from, point_in(area, random)}});
    } else if (wall % 20 == 1) {
      world.add_wall({.center = from, .radius = size / 500});
    } else {
      world.add_wall({.points = {from, from + random.heading() * (size / 300)},
                      .thickness = wall % 2 * size / 1000});
    }
  }
  for (int body = 0; body < bodies; ++body) world.add_disc({});
  return world;
}

/// How often it lists each surface.
std::vector<int> listings(const StaticGrid& grid, const StaticGrid::Place& place) {
  std::vector<StaticGrid::Piece> pieces;
  std::vector<Scenery::Candidate> scratch;
  if (grid.suffices_to_glance(place)) {
    grid.list(grid.glance(place), place, pieces);
  } else {
    grid.search(place, scratch, pieces);
  }
  std::vector<int> counts(grid.scenery().count());
  for (const auto& [first, count] : pieces) {
    for (std::uint32_t surface = first; surface < first + count; ++surface) ++counts[surface];
  }
  return counts;
}

/// Returns how many of the places took only a glance.
int expect_all_found(const StaticGrid& grid, const Extent& area, Random& random) {
  const double size = largest_component(area.high - area.low);
  int glances = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const double reach = std::ldexp(size, trial % 14 - 13);
    const StaticGrid::Place place{duo(point_in(area.widened_by(reach), random)),
                                  Duo{random.fraction(), random.fraction()} * reach,
                                  random.fraction() * reach};
    glances += grid.suffices_to_glance(place) ? 1 : 0;
    const std::vector<int> counts = listings(grid, place);
    for (std::uint32_t surface = 0; surface < counts.size(); ++surface) {
      const Duo corner{trial % 3 - 1.0, trial % 5 < 2 ? -1.0 : 1.0};
      const bool is_near = is_within(grid.scenery()[surface].shape,
                                     vec2(place.middle + corner * place.half_size), place.radius);
      EXPECT_TRUE(counts[surface] == 1 || (counts[surface] == 0 && !is_near));
    }
  }
  return glances;
}

TEST(StaticGrid, ListsOnceEverySurfaceThatADiscTouchesAtAnyScale) {
  Random random(1);
  int glances = 0;
  for (const Extent& area :
       {Extent{{}, {800, 600}}, Extent{{}, {1e-20, 1e-20}}, Extent{{-1e25, 0}, {1e25, 1e22}},
        Extent{{1e9, 1e9}, {1e9 + 1, 1e9 + 30}}}) {
    for (const int bodies : {100, 1000, 20'000}) {
      World world = walls_in(area, bodies, random);
      StaticGrid grid;
      grid.refresh(Internals::state(world));
      glances += expect_all_found(grid, area, random);
    }
  }
  EXPECT_GT(glances, 3000);
  EXPECT_LT(glances, 9000);
}

}  // namespace
}  // namespace carom
