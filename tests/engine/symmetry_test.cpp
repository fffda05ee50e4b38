// A result does not jump with size, with the order of the bodies, or under a mirror or other units.
#include <rapidcheck.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <vector>

#include "expect.hpp"
#include "pick.hpp"

// Needs GoogleTest first.
#include <rapidcheck/gtest.h>

namespace carom::lab {
namespace {

/// One way to set a scene up. Each of its fields should change nothing.
struct View {
  bool is_reversed = false;
  double mirror = 1;
  double meter = 1;
  double second = 1;
  double kilogram = 1;

  [[nodiscard]] Vec2 place(Vec2 point) const { return Vec2{mirror * point.x, point.y} * meter; }
  [[nodiscard]] Vec2 velocity(Vec2 value) const { return place(value) / second; }
};

/// A ball is thrown at a pendulum of several rods, beside a column that stands on a floor.
struct Workshop {
  double restitution = pick("restitution, %", 0, 4) / 4.0;
  double friction = pick("friction, tenths", 0, 5) / 10.0;
  int links = pick("links", 1, 5);
  int column = pick("column", 0, 4);
  double mass = pick("the ball's mass", 1, 30);
  Vec2 aim{1.0 * pick("speed", 300, 600), 1.0 * pick("lift", -100, 0)};

  /// Where the bodies end, in the plain view.
  [[nodiscard]] std::vector<Vec2> outcome(const View& view) const {
    World world({.bounds = kOpen,
                 .gravity = view.velocity(kDown) / view.second,
                 .rate = 60 / view.second,
                 .restitution = restitution,
                 .friction = friction});
    world.add_wall({.points = {view.place({-900, 300}), view.place({900, 300})}});
    std::vector<DiscDef> discs{
        {.position = {-45, 30.0 * links - 5}, .velocity = aim, .mass = mass}};
    for (int link = 1; link <= links; ++link)
      discs.push_back({.position = {0, 30.0 * link}, .mass = link});
    for (int level = 0; level < column; ++level)
      discs.push_back({.position = {-200, 289.0 - 21 * level}, .mass = 1 + level * level});

    std::vector<std::size_t> order(discs.size());
    std::iota(order.begin(), order.end(), 0);
    if (view.is_reversed) std::ranges::reverse(order);
    std::vector<BodyId> bodies(discs.size());
    for (const std::size_t at : order) {
      bodies[at] = world.add_disc({.position = view.place(discs[at].position),
                                   .velocity = view.velocity(discs[at].velocity),
                                   .radius = 10 * view.meter,
                                   .mass = discs[at].mass.value() * view.kilogram});
    }
    for (const std::size_t at : order) {
      if (at == 1) world.add_rod({.from = Vec2{}, .to = bodies[1]});
      if (at > 1 && at <= static_cast<std::size_t>(links))
        world.add_rod({.from = bodies[at - 1], .to = bodies[at]});
    }
    for (int step = 0; step < 10; ++step) world.step();

    std::vector<Vec2> places(bodies.size());
    std::ranges::transform(bodies, places.begin(), [&](BodyId body) {
      return view.place(world.position(body)) / (view.meter * view.meter);
    });
    return places;
  }

  [[nodiscard]] double change_under(const View& view) const {
    const std::vector<Vec2> plain = outcome({});
    const std::vector<Vec2> other = outcome(view);
    double worst = 0;
    for (std::size_t at = 0; at < plain.size(); ++at)
      worst = std::max(worst, length(plain[at] - other[at]));
    return worst;
  }
};

// A thousandth of a radius.
constexpr double kSamePlace = 0.01;

RC_GTEST_PROP(AResult, IsTheSameInAnyOrderOfTheBodies, ()) {
  RC_ASSERT(Workshop().change_under({.is_reversed = true}) < kSamePlace);
}

RC_GTEST_PROP(AResult, IsTheSameInAMirror, ()) {
  RC_ASSERT(Workshop().change_under({.mirror = -1}) < kSamePlace);
}

// Powers of 4 round alike, so no tie is broken another way. A step of over 1/60 s may have more
// substeps, so the second only shrinks.
RC_GTEST_PROP(AResult, IsTheSameInAnyUnits, ()) {
  const View view{.meter = std::pow(4, pick("power of length", -15, 15)),
                  .second = std::pow(4, pick("power of time", -15, 0)),
                  .kilogram = std::pow(4, pick("power of mass", -30, 30))};
  RC_ASSERT(Workshop().change_under(view) < kSamePlace);
}

/// Rigid rods pass a blow along their line to every node at once.
double speed_after_end_on_blow(double mass, double struck_mass, double restitution) {
  return 100 * (mass - restitution * struck_mass) / (mass + struck_mass);
}

// One such lattice is swept as rows, and several go to the wide solver.
TEST(ASoftIsland, SinksAsFarBesideOthers) {
  constexpr int kColumns = 7;
  const auto sinking_of = [](int lattices) {
    World world({.size = {2000, 600}, .gravity = kDown, .sleep = false, .restitution = 0});
    for (int at = 0; at < lattices; ++at) {
      const double left = 100 + 300.0 * at;
      const double right = left + 20 * kColumns;
      world.add_wall({.points = {{left, 0}, {left, 600}}});
      world.add_wall({.points = {{right, 0}, {right, 600}}});
      add_lattice(world, {left + 10, 590}, kColumns, 5);
    }
    const double start = mean_height(world);
    run(world, 0.5);
    return start - mean_height(world);
  };
  const double alone = sinking_of(1);
  EXPECT_GT(alone, 0);
  EXPECT_NEAR(sinking_of(4), alone, 0.05 * alone);
}

RC_GTEST_PROP(AResult, OfABlowOnAChainFollowsOneLawAtAnyLength, ()) {
  const auto count = static_cast<std::size_t>(pick("links", 1, 600));
  const double restitution = pick("restitution, %", 0, 100) / 100.0;
  World world({.bounds = kOpen, .restitution = restitution});
  const auto nodes = static_cast<double>(count + 1);
  world.add_chain({.from = Vec2{},
                   .to = Vec2{16 * (nodes - 1), 0},
                   .count = count,
                   .pinned = PinnedEnds::kNone,
                   .mass = 1});
  const BodyId ball = add_ball(world, {-13, 0}, {100, 0}, 50);
  world.step();
  RC_ASSERT(std::abs(world.velocity(ball).x - speed_after_end_on_blow(50, nodes, restitution)) <
            1e-6);
}

// Small cloths are solved directly, and those of over 24 cells by their own method.
RC_GTEST_PROP(AResult, OfABlowOnAnElasticClothFollowsOneLawAtAnySize, ()) {
  const auto columns = static_cast<std::size_t>(pick("columns", 2, 20));
  World world({.bounds = kOpen});
  world.add_cloth({.columns = columns,
                   .rows = static_cast<std::size_t>(pick("rows", 3, 20)),
                   .spacing = 64,
                   .mass = 1,
                   .restitution = 1});
  const BodyId ball =
      world.add_disc({.position = {-7, 64}, .velocity = {100, 0}, .radius = 2, .mass = 5});
  world.step();
  const double want = speed_after_end_on_blow(5, static_cast<double>(columns), 1);
  RC_ASSERT(std::abs(world.velocity(ball).x - want) < 1e-3);
}

}  // namespace
}  // namespace carom::lab
