// Making, reading and changing bodies that are not plain discs.
#include <cmath>
#include <functional>
#include <set>
#include <vector>

#include "expect.hpp"

namespace carom::lab {
namespace {

/// A right triangle, whose centre of mass is at [1, 2] in its frame.
BodyDef wedge_at(Vec2 position, double angle = 0) {
  return {.position = position, .angle = angle, .points = {{0, 0}, {3, 0}, {0, 6}}};
}

TEST(ShapedBody, TakesItsMassFromItsShapeUnlessTold) {
  World world;
  const auto expect_matter = [&](BodyDef def, double mass, double inertia) {
    def.position = {400, 300};
    const BodyId body = world.add_body(def);
    EXPECT_NEAR(world.mass(body), mass, 1e-12);
    EXPECT_NEAR(world.inertia(body), inertia, 1e-12);
  };
  expect_matter({.size = Vec2{4, 2}, .density = 3}, 24, 40);
  expect_matter({.size = Vec2{4, 2}, .mass = 6}, 6, 10);
  expect_matter({.size = Vec2{4, 2}, .inertia = 7}, 8, 7);
  expect_matter({.radius = 2, .mass = 3, .inertia = 12}, 3, 12);
  // Unit squares of masses 1 and 3, which are 3 and 1 from their centre of mass.
  expect_matter(
      {.shapes = {{.size = Vec2{1, 1}, .density = 1}, {.position = {4, 0}, .size = Vec2{1, 1}}},
       .density = 3},
      4, 9 + 3 + 4.0 / 6);
}

TEST(ShapedBody, PlainDiscHasNoOutline) {
  World by_body;
  World by_disc;
  const BodyId disc = by_body.add_body({.position = {50, 50}, .radius = 3});
  by_disc.add_disc({.position = {50, 50}, .radius = 3});
  EXPECT_TRUE(by_body.outlines(disc).empty() && by_body.corners(disc).empty());
  EXPECT_EQ(by_body.hash(), by_disc.hash());
}

TEST(ShapedBody, PositionIsTheOriginOfItsFrame) {
  World world;
  const BodyId body = world.add_polygon(wedge_at({100, 200}, kPi / 2));
  EXPECT_TRUE(near(world.position(body), {100, 200}, 1e-13));
  EXPECT_TRUE(near(world.center(body), {98, 201}, 1e-13));

  world.set_angle(body, kPi);
  EXPECT_TRUE(near(world.position(body), {100, 200}, 1e-13));
  EXPECT_TRUE(near(world.center(body), {99, 198}, 1e-13));

  world.set_position(body, {30, 40});
  EXPECT_TRUE(near(world.center(body), {29, 38}, 1e-13));
  const std::vector<Vec2> corners = world.corners(body);
  ASSERT_EQ(corners.size(), 3U);
  for (std::size_t at = 0; at < 3; ++at) {
    EXPECT_TRUE(near(corners[at], Vec2{30, 40} - world.outlines(body)[0].points[at], 1e-13));
  }
}

TEST(ShapedBody, BlendedReadsTurnAboutTheCenterOfMass) {
  World world({.bounds = kOpen, .rate = 1});
  BodyDef def = wedge_at({});
  def.velocity = {20, 0};
  def.spin = kPi;
  const BodyId body = world.add_body(def);
  const LinkId link = world.add_spring({.from = Vec2{0, 50}, .to = body, .stiffness = 0});
  world.step();

  std::vector<Vec2> read(1);
  world.read_centers(read, 0.5);
  EXPECT_TRUE(near(read[0], {11, 2}, 1e-9));
  world.read_positions(read, 0.5);
  EXPECT_TRUE(near(read[0], {13, 1}, 1e-9));
  std::vector<Segment> segments(1);
  world.read_link_segments(segments, 0.5);
  EXPECT_TRUE(near(segments[0].to, {13, 1}, 1e-9));
  EXPECT_TRUE(near(world.segment(link).to, {22, 4}, 1e-9));
  Vec2 sum;
  for (const Vec2 corner : world.corners(body, 0.5)) sum += corner;
  EXPECT_TRUE(near(sum / 3, {11, 2}, 1e-9));
}

TEST(ShapedBody, HangsFromALinkByThePointOfItsFrame) {
  for (const Vec2 at : {Vec2{}, Vec2{3, 0}}) {
    World world({.bounds = kOpen, .gravity = {0, 10}});
    world.add_drag({.linear = 10});
    const BodyId body = world.add_body(wedge_at({0, 5}));
    const double reach = world.rest_length(world.add_rod({.from = Vec2{}, .to = {body, at}}));
    EXPECT_NEAR(reach, length(Vec2{0, 5} + at), 1e-12);
    run(world, 60);
    EXPECT_TRUE(near(world.center(body), {0, reach + length(Vec2{1, 2} - at)}, 0.01));
  }
}

TEST(ShapedBody, ChainCollidesWhereItIsClearOfTheShape) {
  World world;
  const BodyId plank =
      world.add_box({.position = {400, 100}, .size = Vec2{400, 50}, .fixed = true});
  const Parts chain = world.add_chain({.from = plank, .to = Vec2{400, 200}, .count = 5});
  EXPECT_FALSE(world.collides(chain.bodies[0]));
  EXPECT_TRUE(world.collides(chain.bodies[1]));
}

TEST(ShapedBody, MotionSwaysItsFrame) {
  World world;
  const BodyId body = world.add_body(wedge_at({100, 100}, 1));
  world.set_motion(body, {{.amplitude = {10, 0}, .omega = kPi, .phase = kPi / 2}});
  EXPECT_TRUE(near(world.position(body), {110, 100}, 1e-12));
  run(world, 1);
  EXPECT_TRUE(near(world.position(body), {90, 100}, 1e-6));
}

TEST(ShapedBody, BoundsHoldItsCenterOfMass) {
  World walled;
  const BodyId body = walled.add_body(wedge_at({-0.5, 100}));
  EXPECT_EQ(refusal_of([&] { walled.set_angle(body, kPi); }).substr(0, 36),
            "angle: must leave the centre of mass");
  EXPECT_EQ(refusal_of([&] { return walled.add_body(wedge_at({799.5, 100})); }),
            "position: must put the centre of mass inside the bounds, from [0, 0] to [800, 600], "
            "got [800.5, 102]");

  BodyDef plank{.position = {400, 300}, .size = Vec2{700, 10}};
  EXPECT_EQ(refusal_of([&] { return walled.add_box(plank); }), "accepted");
  plank.angle = kPi / 2;
  EXPECT_TRUE(refusal_of([&] { return walled.add_box(plank); }).starts_with("size: must let"));

  World wrapped({.bounds = kWrap});
  EXPECT_TRUE(near(wrapped.center(wrapped.add_body(wedge_at({799.5, 100}))), {0.5, 102}, 1e-12));
}

TEST(ShapedBody, NewInertiaIsBookedAndTurnsImpulsesIntoSpin) {
  World world;
  const BodyId body =
      world.add_box({.position = {400, 300}, .spin = 2, .size = Vec2{4, 2}, .mass = 6});
  world.step();
  world.set_inertia(body, 25);
  EXPECT_NEAR(world.energy().added, (25 - 10) * 2 * 2 / 2.0, 1e-12);
  world.set_mass(body, 12);
  world.apply_angular_impulse(body, 50);
  EXPECT_NEAR(world.spin(body), 3, 1e-12);
}

TEST(ShapedBody, MistakesAreNamedAndChangeNothing) {
  World world({.bounds = kOpen});
  const BodyId box = world.add_box({.size = Vec2{1, 1}});
  const std::uint64_t before = world.hash();
  const auto expect = [&](const std::function<void()>& call, const std::string& start) {
    EXPECT_EQ(refusal_of(call).substr(0, start.size()), start);
    EXPECT_EQ(world.hash(), before);
  };
  expect([&] { world.add_box({.sides = 4}); }, "size: must be given for a box");
  expect([&] { world.add_polygon({.size = Vec2{1, 1}}); }, "points: must be given for a polygon");
  expect([&] { world.add_capsule({.radius = 1}); }, "length: must be given for a capsule");
  expect([&] { world.add_box({.size = Vec2{1, 1}, .sides = 3}); },
         "sides: cannot be given with size");
  expect([&] { world.add_box({.size = Vec2{1, 1}, .shapes = {{}}}); },
         "size: cannot be given with shapes");
  expect([&] { world.add_body({.rounding = 1}); }, "rounding: needs corners");
  expect([&] { world.add_body({.sides = 3, .pulse = Pulse{}}); }, "pulse: needs a disc");
  expect([&] { world.add_body({.name = "bow", .shapes = {{}, {.points = {{0, 0}, {1, 1}}}}}); },
         "shapes[1].points: must have at least 3 points, got 2, in the body \"bow\"");
  expect([&] { world.add_disc({.inertia = 0}); }, "inertia: must be above 0");
  expect([&] { world.set_inertia(box, NAN); }, "inertia: must be finite");
  expect([&] { world.set_radius(box, 2); }, "radius: can only be set for a disc");
  expect([&] { world.set_static_friction(box, -1); }, "static_friction: must be at least 0");
  expect([&] { world.add_row({.first = {.sides = 100}, .count = 200'000}); },
         "count: must keep the world within 20000000 corners");
  expect(
      [&] {
        world.add_row({.first = {.size = Vec2{1, 1}}, .count = 3, .step = {.size = {-0.5, 0}}});
      },
      "count: is too high: in body 2, size: must be above 0");
}

TEST(ShapedBody, RemovalGivesItsCornersBack) {
  World world({.bounds = kOpen});
  const std::vector<BodyId> full = world.add_row({.first = {.sides = 100}, .count = 200'000});
  EXPECT_NE(refusal_of([&] { return world.add_body({.sides = 3}); }), "accepted");
  world.remove(full.back());
  EXPECT_EQ(refusal_of([&] { return world.add_body({.sides = 100}); }), "accepted");
}

TEST(ShapedBody, HashTellsApartWhatActsDifferently) {
  const std::vector<BodyDef> defs{
      {.radius = 5, .mass = 1},
      {.radius = 5, .mass = 1, .inertia = 1},
      {.radius = 5, .mass = 1, .static_friction = 1},
      {.size = Vec2{6, 8}, .mass = 1},
      {.size = Vec2{8, 6}, .mass = 1},
      {.shapes = {{.size = Vec2{8, 6}, .friction = 1}}, .mass = 1},
  };
  std::set<std::uint64_t> hashes;
  for (const BodyDef& def : defs) {
    World with_body({.bounds = kOpen});
    with_body.add_body(def);
    World with_emitter({.bounds = kOpen});
    with_emitter.add_emitter({.static_friction = def.static_friction,
                              .inertia = def.inertia,
                              .size = def.size,
                              .shapes = def.shapes});
    hashes.insert({with_body.hash(), with_emitter.hash()});
  }
  hashes.insert({World().hash(), World({.static_friction = 1}).hash(),
                 World({.bounds = {.static_friction = 1}}).hash()});
  EXPECT_EQ(hashes.size(), 2 * defs.size() + 3);
}

TEST(StaticFriction, IsASurfacesOwnOrItsFrictionOrTheWorlds) {
  World world({.bounds = kOpen, .friction = 0.3, .static_friction = 0.5});
  const BodyId plain = world.add_disc({});
  const BodyId ice = world.add_disc({.friction = 0.1});
  const BodyId tacky = world.add_disc({.static_friction = 0.9});
  const auto all = [&] {
    return std::vector{world.static_friction(plain), world.static_friction(ice),
                       world.static_friction(tacky)};
  };
  EXPECT_EQ(all(), (std::vector{0.5, 0.1, 0.9}));
  world.set_default_static_friction(0.6);
  world.set_restitution(tacky, 0.5);
  EXPECT_EQ(all(), (std::vector{0.6, 0.1, 0.9}));
  world.set_friction(plain, 0.2);
  world.set_friction(ice, std::nullopt);
  world.set_friction(tacky, 0.2);
  EXPECT_EQ(all(), (std::vector{0.2, 0.6, 0.9}));
  world.set_static_friction(plain, 0.7);
  world.set_default_static_friction(std::nullopt);
  world.set_static_friction(tacky, std::nullopt);
  EXPECT_EQ(all(), (std::vector{0.7, 0.3, 0.2}));
}

TEST(ShapedRow, SharesAnOutlineOrStepsItsSize) {
  World world;
  const std::vector<BodyId> fan = world.add_row(
      {.first = wedge_at({100, 100}), .count = 3, .step = {.position = {50, 0}, .angle = kPi / 4}});
  EXPECT_TRUE(near(world.center(fan[2]), {198, 101}, 1e-12));
  EXPECT_EQ(world.outlines(fan[0]).data(), world.outlines(fan[2]).data());

  const std::vector<BodyId> growing =
      world.add_row({.first = {.position = {100, 300}, .size = Vec2{1, 5}},
                     .count = 3,
                     .step = {.position = {50, 0}, .size = {1, 5}}});
  EXPECT_NEAR(world.mass(growing[2]), 3 * 15, 1e-12);
}

TEST(ShapedEmitter, StartsEachFrameAtItsPosition) {
  World world({.bounds = kOpen});
  world.add_emitter({.position = {100, 100},
                     .rate = 2,
                     .count = 2,
                     .velocity = {60, 0},
                     .angle = kPi / 2,
                     .points = wedge_at({}).points});
  run(world, 1);
  const std::vector<BodyId> born = world.bodies();
  ASSERT_EQ(born.size(), 2U);
  EXPECT_TRUE(near(world.position(born[0]), {160, 100}, 1e-9));
  EXPECT_TRUE(near(world.center(born[1]), {128, 101}, 1e-9));
  EXPECT_EQ(world.outlines(born[0]).data(), world.outlines(born[1]).data());
}

TEST(ShapedEmitter, MovesAStartJustInsideTheBounds) {
  World world;
  world.add_emitter({.position = {400, 600}, .count = 1, .size = Vec2{100, 4}});
  world.step();
  EXPECT_TRUE(near(world.position(world.bodies().at(0)), {400, 598}, 1e-9));
}

TEST(ShapedEmitter, NewbornStopsAtTheInsideOfAHollowBody) {
  World world({.bounds = kOpen});
  world.add_polygon({.path = "M-51-51H51V51H-51Z M-50-50V50H50V-50Z", .fixed = true});
  world.add_emitter({.radius = 2, .count = 1, .velocity = {60'000, 0}});
  world.step();
  EXPECT_TRUE(near(world.position(world.bodies().at(1)), {48, 0}, 1e-9));
}

}  // namespace
}  // namespace carom::lab
