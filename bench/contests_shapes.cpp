// How queries and the cutting of outlines grow with their input.
#include <carom/world.hpp>

#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "contests.hpp"
#include "draws.hpp"
#include "table.hpp"

namespace carom::bench {
namespace {

/// The median times of a small task and a large one, which take turns.
void compare_sizes(Table& table, const std::function<void()>& small,
                   const std::function<void()>& large, double target) {
  std::vector<double> small_times;
  std::vector<double> large_times;
  for (int turn = 0; turn < 9; ++turn) {
    small_times.push_back(seconds_for(small));
    large_times.push_back(seconds_for(large));
  }
  const double growth = median(large_times) / median(small_times);
  table.set("Small, ms", milliseconds(median(small_times)));
  table.set("Large, ms", milliseconds(median(large_times)));
  table.set("Growth", times(growth) + at_most(growth, target));
}

/// Discs and boxes, which cover about a fifth of it at any count.
World queried_world(std::size_t count) {
  const double side = 4 * std::sqrt(static_cast<double>(count));
  World world({.size = {side, side}, .bounds = {.type = BoundsType::kOpen}});
  Draws draws(1);
  for (std::size_t index = 0; index < count; ++index) {
    BodyDef def{.position = {draws.within({0, side}), draws.within({0, side})}, .angle = 1};
    if (index % 2 == 0) {
      def.size = Vec2{2, 1.5};
    } else {
      def.radius = 1;
    }
    world.add_body(def);
  }
  return world;
}

using Query = void (*)(const World& world, Vec2 at);

void query_all_over(const World& world, Query query) {
  const double side = world.settings().size.x;
  Draws draws(2);
  for (int count = 0; count < 10'000; ++count) {
    query(world, {draws.within({0, side}), draws.within({0, side})});
  }
}

std::vector<Vec2> spiral_outline(std::size_t count) {
  std::vector<Vec2> points(count);
  for (std::size_t at = 0; at < count / 2; ++at) {
    const double angle = 0.1 * static_cast<double>(at);
    const Vec2 heading{std::cos(angle), std::sin(angle)};
    points[at] = heading * (angle + 4);
    points[count - 1 - at] = heading * (angle + 1);
  }
  return points;
}

/// Its teeth lean, so each runs across many edges of the first triangulation.
std::vector<Vec2> comb_outline(std::size_t count) {
  const double width = static_cast<double>(count) / 2;
  std::vector<Vec2> points{{0, -1}, {width, -1}};
  for (std::size_t tooth = count / 4; tooth > 0; --tooth) {
    const auto x = static_cast<double>(2 * tooth);
    points.insert(points.end(),
                  {{x, 0}, {x + width / 2, width}, {x - 1 + width / 2, width}, {x - 1, 0}});
  }
  return points;
}

}  // namespace

void race_queries(Meeting& /*meeting*/) {
  Table table("10,000 queries, among 1,000 bodies and among 100,000");
  const World few = queried_world(1000);
  const World many = queried_world(100'000);
  const auto race_query = [&](const std::string& name, Query query) {
    table.add_row("Query", name);
    compare_sizes(
        table, [&] { query_all_over(few, query); }, [&] { query_all_over(many, query); }, 3);
  };
  race_query("Point", [](const World& world, Vec2 at) { (void)world.query_point(at); });
  race_query("Box", [](const World& world, Vec2 at) { (void)world.query_box({at.x, at.y, 6, 6}); });
  race_query("Ray",
             [](const World& world, Vec2 at) { (void)world.cast_ray({at, at + Vec2{80, 60}}); });
  race_query("Shape", [](const World& world, Vec2 at) {
    (void)world.query_shape({.position = at, .sides = 5, .radius = 4});
  });
  table.print();
}

void race_outlines(Meeting& /*meeting*/) {
  Table table("Adding a body of 1,000 points, and one of 10,000");
  const auto race_outline = [&](const std::string& name, auto outline) {
    const auto adding = [&](std::size_t count) {
      return [def = BodyDef{.points = outline(count)}] {
        World({.bounds = {.type = BoundsType::kOpen}}).add_body(def);
      };
    };
    table.add_row("Outline", name);
    compare_sizes(table, adding(1000), adding(10'000), 20);
  };
  race_outline("Spiral", spiral_outline);
  race_outline("Comb", comb_outline);
  table.print();
}

}  // namespace carom::bench
