// Links, drives and grabs as the API presents them. Their laws of motion are tested elsewhere.
#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

#include "expect.hpp"

namespace carom::lab {
namespace {

using Change = std::function<void()>;

/// A running world with one of everything.
struct Rigged : testing::Test {
  World world{{.gravity = kDown}};
  BodyId bob = add_ball(world, {100, 200}, {30, 0}, 2);
  BodyId weight = add_ball(world, {100, 300}, {}, 6);
  BodyId hand = world.add_disc({.position = {30, 30}, .motion = {{{5, 0}, 3}}});
  LinkId spring = world.add_spring(
      {.from = hand, .to = {bob, {0, 5}}, .length = 100, .stiffness = 50, .name = "coil"});
  LinkId rod = world.add_rod({.from = bob, .to = weight});
  LinkId rope = world.add_rope({.from = Vec2{100, 0}, .to = weight, .length = 400});
  Parts blob = world.add_blob({.position = {400, 549}, .velocity = {0, 200}, .mass = 5});
  Parts cloth = world.add_cloth({.position = {600, 50},
                                 .columns = 3,
                                 .rows = 3,
                                 .pinned = {Pin::Place::kTop},
                                 .name = "net"});
  EmitterId jet = world.add_emitter(
      {.position = {700, 400}, .rate = 50, .lifetime = Range{0.1, 0.2}, .radius = 1, .speed = 90});

  void SetUp() override { run(world, 0.05); }

  /// Every kind of physical change, in an order that leaves each one valid.
  std::vector<Change> changes() {
    return {[&] { world.set_rest_length(spring, 70); },
            [&] { world.set_stiffness(spring, 80); },
            [&] { world.set_frequency(spring, 2); },
            [&] { world.set_damping_ratio(spring, 0.1); },
            [&] { world.set_angle(bob, 1); },
            [&] { world.set_motion(hand, {{{0, 20}, 2, 1}}); },
            [&] { world.set_velocity(hand, {3, 0}); },
            [&] { world.set_position(hand, {-40, 30}); },
            [&] { world.set_ends(spring, hand, weight); },
            [&] { world.set_rest_length(rod, 90); },
            [&] { world.set_strength(rod, 1e9); },
            [&] { world.set_solid(rod, true); },
            [&] { world.set_thickness(rod, 2); },
            [&] { world.set_collides(rod, true); },
            [&] { world.set_restitution(rope, 0.5); },
            [&] { world.set_friction(rope, 0.5); },
            [&] { world.set_group(rope, 3); },
            [&] { world.set_ignores(rope, {3}); },
            [&] { world.grab(bob, {90, 200}); },
            [&] { world.set_pointer(bob, {95, 200}); },
            [&] { world.release(bob); },
            [&] { world.set_driven(bob, true); },
            [&] { world.set_driven(bob, false); },
            [&] { world.set_position(blob.bodies[0], {470, 540}); },
            [&] { world.add_spring({.from = bob, .to = weight, .length = 5, .stiffness = 9}); },
            [&] { world.add_blob({.position = {250, 100}, .mass = 1}); },
            [&] { world.add_chain({.from = Vec2{300, 20}, .to = Vec2{400, 20}, .length = 150}); },
            [&] { world.set_emitter(jet, {.position = {700, 300}}); },
            [&] { world.remove(jet); },
            [&] { world.remove(blob.links[3]); },
            [&] { world.remove(blob.bodies[9]); },
            [&] { world.remove(spring); },
            [&] { world.remove(weight); }};
  }

  void expect_refused(const Change& call, const std::string& message) const {
    const World before = world;
    EXPECT_EQ(refusal_of(call), message);
    EXPECT_TRUE(world.hash() == before.hash() && world.energy().added == before.energy().added)
        << message;
  }

  template <typename Def, typename Result>
  void expect_all_refused(Result (World::*add)(const Def&),
                          const std::vector<std::pair<Def, std::string>>& mistakes) {
    for (const auto& mistake : mistakes) {
      expect_refused([&] { (world.*add)(mistake.first); }, mistake.second);
    }
  }
};

TEST_F(Rigged, EveryChangeIsBookedAndHashed) {
  const Energy before = world.energy();
  int index = 0;
  for (const Change& change : changes()) {
    const std::uint64_t hash = world.hash();
    change();
    EXPECT_NEAR(world.energy().error, before.error, 1e-12 * before.start) << index;
    EXPECT_NE(world.hash(), hash) << index++;
  }
  EXPECT_NE(world.energy().added, before.added);
}

TEST_F(Rigged, CopyRunsOnIdenticallyAfterEveryChange) {
  int index = 0;
  for (const Change& change : changes()) {
    change();
    World copy = world;
    copy.step();
    world.step();
    ASSERT_EQ(copy.hash(), world.hash()) << index++;
  }
}

TEST_F(Rigged, LooksAreNotPhysics) {
  const std::uint64_t hash = world.hash();
  world.set_name(spring, "other");
  world.set_color(spring, Color{1, 2, 3});
  world.set_pulse(bob, Pulse{20, 0, -kPi / 2});
  EXPECT_EQ(world.hash(), hash);
  EXPECT_EQ(world.find_link("other"), spring);
  EXPECT_FALSE(world.find_link("coil"));
  std::vector<double> radii(world.body_count());
  world.read_drawn_radii(radii);
  EXPECT_EQ(std::tuple(radii[0], radii[1], world.radius(bob)), std::tuple(0, 10, 10));
}

TEST_F(Rigged, BadLinksAreRefused) {
  const Vec2 point{1, 1};
  expect_all_refused(
      &World::add_spring,
      {{{.from = point, .to = bob}, "stiffness: must be given, or else frequency"},
       {{.from = point, .to = bob, .stiffness = -1}, "stiffness: must be at least 0, got -1"},
       {{.from = point, .to = bob, .stiffness = 1, .frequency = 1},
        "frequency: cannot be given together with stiffness"},
       {{.from = point, .to = hand, .frequency = 1},
        "frequency: needs a body that is neither fixed nor driven"}});
  expect_all_refused(
      &World::add_rod,
      {{{.from = bob, .to = bob}, "to: must not be on the same body as from"},
       {{.from = point, .to = Vec2{}},
        "to: must be a body if from is not, unless the link is solid"},
       {{.from = BodyId{77}, .to = bob}, "from: is not in this world"},
       {{.from = world.position(bob), .to = bob},
        "length: must be given, since the two ends are in the same place"},
       {{.from = point, .to = bob, .name = "coil"},
        R"(name: another link is already called "coil")"},
       {{.from = point, .to = bob, .strength = 0}, "strength: must be above 0, got 0"}});
  expect_refused([&] { world.set_stiffness(rod, 1); }, "link: is a rod, not a spring");
  expect_refused([&] { world.set_damping(spring, -1); }, "damping: must be at least 0, got -1");
  expect_refused([&] { world.set_rest_length(rope, 0); }, "length: must be above 0, got 0");
  expect_refused([&] { world.set_ends(blob.links[0], bob, weight); },
                 "link: is the skin of a blob, so its ends stay");
}

TEST_F(Rigged, BadControlsAreRefused) {
  expect_refused([&] { world.grab(hand, {}); }, "body: is driven, so it cannot be grabbed");
  expect_refused([&] { world.grab(cloth.bodies[0], {}); },
                 "body: is fixed, so it cannot be grabbed");
  expect_refused([&] { world.set_pointer(bob, {}); }, "body: is not grabbed");
  expect_refused([&] { world.set_motion(bob, {{{1, 0}, std::nan("")}}); },
                 "motion[0].omega: must be finite, got NaN");
  expect_refused([&] { world.add_disc({.fixed = true, .driven = true}); },
                 "driven: cannot be given together with fixed");
  world.set_position(hand, {-9, 0});
  expect_refused([&] { world.set_driven(hand, false); },
                 "position: must be inside the bounds, from [0, 0] to [800, 600], got [-9, 0]");
  expect_all_refused(
      &World::add_emitter,
      {{{.rate = -1}, "rate: must be at least 0, got -1"},
       {{.fade = 1}, "fade: needs a lifetime"},
       {{.lifetime = Range{2, 1}}, "lifetime: must run from low to high, got [2, 1]"},
       {{.region = Box{900, 0, 5, 5}}, "region: must reach inside the bounds"}});
}

TEST_F(Rigged, BuildersAddAllOrNothing) {
  expect_all_refused(
      &World::add_cloth,
      {{{.position = {700, 0}}, "position: puts a node outside the bounds, at [820, 0]"},
       {{.pinned = {{10, 0}}}, "pinned[0]: must be a node from [0, 0] to [9, 9]"},
       {{.name = "net"}, R"(name: another body is already called "net0")"},
       {{.damping = 1}, "stiffness: must be given, or else frequency"}});
  EXPECT_TRUE(refusal_of([] {
                return World({.bounds = kOpen})
                    .add_cloth(
                        {.columns = 2, .rows = 2, .spacing = 9e29, .radius = 1, .shear = true});
              }).starts_with("position: would make a link longer than"));
  EXPECT_TRUE(refusal_of([&] {
                return world.add_cloth({.columns = 1'000'000, .rows = 1'000'000});
              }).starts_with("rows: must keep the world within"));
  expect_all_refused(&World::add_chain, {{{.to = Vec2{100, 0}, .length = 99},
                                          "length: must be at least 100 to reach, got 99"}});
  expect_all_refused(&World::add_blob, {{{.count = 2}, "count: must be at least 3, got 2"}});
  expect_all_refused(&World::add_row,
                     {{{.first = {.radius = 0}}, "first.radius: must be above 0, got 0"},
                      {{.count = 5, .step = {.radius = -5}},
                       "count: is too high: in body 2, radius: must be above 0, got 0"}});
}

TEST_F(Rigged, RemovingABodyTakesItsLinksAndGrab) {
  world.grab(bob, {});
  world.grab(weight, {1, 2});
  world.remove(bob);
  EXPECT_EQ(world.links(weight), std::vector{rope});
  EXPECT_EQ(world.grabbed(), std::vector{weight});
  EXPECT_EQ(world.pointer(weight), (Vec2{1, 2}));
  EXPECT_FALSE(world.find_link("coil"));

  const BodyId heir = add_ball(world, {100, 100});  // Takes over its storage.
  EXPECT_TRUE(world.links(heir).empty());
  world.add_rod({.from = heir, .to = weight});
  EXPECT_FALSE(world.contains(spring) || world.contains(rod));
  expect_refused([&] { world.remove(rod); }, "link: is not in this world");
  world.remove(jet);
  expect_refused([&] { world.set_emitter(jet, {}); }, "emitter: is not in this world");
}

TEST_F(Rigged, BulkReadsFollowTheLinksInOrder) {
  world.remove(rod);
  const Segment before = world.segment(spring);
  world.step();
  world.remove(cloth.links[0]);
  const std::vector<LinkId> links = world.links();
  std::vector<Segment> segments(links.size());
  std::vector<double> tensions(links.size());
  std::vector<LinkType> types(links.size());
  world.read_link_segments(segments);
  world.read_link_tensions(tensions);
  world.read_link_types(types);
  for (std::size_t index = 0; index < links.size(); ++index) {
    const LinkId link = links[index];
    EXPECT_TRUE(std::tie(segments[index], tensions[index], types[index]) ==
                std::tuple(world.segment(link), world.tension(link), world.type(link)));
  }
  world.read_link_segments(segments, 0);
  EXPECT_TRUE(near(segments[0].to, before.to, 1e-9));
}

TEST_F(Rigged, LinksFollowTheDefaultSurfaceUnlessTheyHaveTheirOwn) {
  world.set_restitution(rod, 0.9);
  world.set_default_restitution(0.2);
  EXPECT_EQ(std::tuple(world.restitution(rod), world.restitution(rope)), std::tuple(0.9, 0.2));
}

TEST(LinkApi, FrequencyAndRatioGoByTheReducedMass) {
  World world;
  const LinkId spring = world.add_spring({.from = add_ball(world, {100, 100}, {}, 2),
                                          .to = add_ball(world, {200, 100}, {}, 6),
                                          .frequency = 3,
                                          .damping_ratio = 0.5});
  EXPECT_NEAR(world.stiffness(spring), 1.5 * std::pow(6 * kPi, 2), 1e-9);
  EXPECT_NEAR(world.damping(spring), 1.5 * 6 * kPi, 1e-9);
  EXPECT_NEAR(world.frequency(spring), 3, 1e-12);
  EXPECT_NEAR(world.damping_ratio(spring), 0.5, 1e-12);
}

TEST(LinkApi, BreakIsListedOnceAndLosesWhatTheSpringStored) {
  World world({.bounds = kOpen});
  const BodyId ball = add_ball(world, {100, 0}, {100, 0});
  const LinkId spring =
      world.add_spring({.from = Vec2{}, .to = ball, .stiffness = 4, .strength = 100});
  while (world.breaks().empty() && world.time() < 1) world.step();

  ASSERT_EQ(world.breaks().size(), 1U);
  const Break snap = world.breaks()[0];
  EXPECT_TRUE(snap.link == spring && snap.to.body == ball && !world.contains(spring));
  EXPECT_EQ(snap.time, world.time());
  EXPECT_NEAR(snap.time, kPi / 12, 0.03);  // The stretch is 50·sin(2t), and must reach 25.
  EXPECT_GT(snap.tension, 100);
  EXPECT_NEAR(world.energy().lost.breaks, 5000 - kinetic_energy(world), 1);
  EXPECT_NEAR(world.energy().error, 0, 1e-3 * world.energy().start);
  world.step();
  EXPECT_TRUE(world.breaks().empty());
}

TEST(LinkApi, QueriesSeeSolidLinksAndAPointerSeesAll) {
  World world;
  const BodyId ball = add_ball(world, {300, 100});
  const LinkId thin = world.add_rod({.from = Vec2{100, 100}, .to = ball});
  const LinkId solid =
      world.add_rod({.from = Vec2{100, 200}, .to = Vec2{300, 200}, .solid = true, .thickness = 4});
  const Target target{.kind = Target::Kind::kLink, .link = solid};
  EXPECT_EQ(world.query_box({150, 50, 10, 300}), std::vector{target});
  const RayHit hit = world.cast_ray({{200, 9}, {200, 500}}).value();
  EXPECT_TRUE(hit.target == target && hit.point == (Vec2{200, 198}));

  EXPECT_EQ(world.query_links({200, 0}, {210, 500}), (std::vector{thin, solid}));
  EXPECT_EQ(world.query_links({200, 104}, 5), std::vector{thin});
  EXPECT_TRUE(world.query_links({200, 106}, 5).empty());
  EXPECT_TRUE(world.query_links({301, 0}, {350, 150}).empty());
}

TEST(LinkApi, TakesTheShortWayAcrossAWrappingEdge) {
  World world({.bounds = kWrap});
  const BodyId moved = add_ball(world, {30, 100});
  const LinkId link =
      world.add_spring({.from = add_ball(world, {750, 100}), .to = moved, .stiffness = 1});
  EXPECT_EQ(world.rest_length(link), 80);
  EXPECT_EQ(world.query_links({10, 90}, {10, 110}), std::vector{link});
  world.set_position(moved, {-10, 100});
  EXPECT_EQ(world.present_length(link), 40);

  const Parts cloth =
      world.add_cloth({.position = {700, 500}, .columns = 2, .rows = 2, .spacing = 500});
  for (const LinkId side : cloth.links) EXPECT_EQ(world.present_length(side), 500);
}

TEST(DriveApi, MotionKeepsItsCentreAndDrift) {
  World world({.gravity = kDown});
  run(world, 1);
  const BodyId body =
      world.add_disc({.position = {400, 300}, .velocity = {0, 7}, .motion = {{{50, 0}, 2}}});
  EXPECT_TRUE(near(world.position(body), {400 + 50 * std::sin(2), 300}, 1e-9));
  EXPECT_TRUE(near(world.velocity(body), {100 * std::cos(2), 7}, 1e-9));
  world.apply_impulse(body, {1e6, 0});
  world.set_velocity(body, world.velocity(body));
  world.set_motion(body, {{{20, 0}, 3}});
  run(world, 1);
  EXPECT_TRUE(near(world.position(body), {400 + 20 * std::sin(6), 307}, 1e-9));

  world.set_fixed(body, true);
  EXPECT_TRUE(!world.driven(body) && world.motion(body).empty());
}

}  // namespace
}  // namespace carom::lab
