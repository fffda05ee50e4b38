#include "refusals.hpp"
#include "text.hpp"

#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <array>
#include <utility>

namespace carom {
namespace {

std::uint64_t hash_of(std::string_view text, const SceneOptions& options = {}) {
  return read_scene(text, options).world.hash();
}

TEST(Scene, EmptyOneIsTheDefaultWorld) {
  const Scene scene = read_scene("{}");
  EXPECT_EQ(scene.world.hash(), World().hash());
  EXPECT_FALSE(scene.view || scene.background);
}

TEST(Scene, ReadsOverlaysAndTrails) {
  const Scene scene = read_scene(R"({trails: {seconds: 3, bodies: ["b"]},
      overlays: {title: false, tension: true}, bodies: [{name: "a"}, {name: "b"}]})");
  EXPECT_EQ(scene.overlays, (Overlays{.title = false, .tension = true}));
  EXPECT_EQ(scene.trails.seconds, 3);
  EXPECT_EQ(scene.trails.bodies, std::vector{*scene.world.find_body("b")});
  EXPECT_EQ(read_scene("{trails: 0.5}").trails.seconds, 0.5);
  expect_refusals({{"{trails: -1}", "s:1:10: trails: must be 0 or more"},
                   {"{trails: {seconds: 1, bodies: ['a']}}", "s:1:32: trails.bodies[0]: no body"},
                   {"{overlays: {sped: true}}", "s:1:13: overlays.sped: unknown key; did you"}});
}

TEST(Overrides, ActAsIfTheTextSaidSo) {
  constexpr std::string_view kText =
      "{gravity: [0, 9], bodies: [{name: 'a.b', mass: 1}, {name: 'c', position: [50, 50]}]}";
  const auto expect_as = [&](const std::vector<std::string>& overrides, const std::string& from,
                             const std::string& to) {
    std::string edited(kText);
    edited.replace(edited.find(from), from.size(), to);
    EXPECT_EQ(hash_of(kText, {.overrides = overrides}), hash_of(edited)) << to;
    EXPECT_NE(hash_of(kText), hash_of(edited)) << to;
  };
  expect_as({"Gravity=[1, 2] // Sideways"}, "[0, 9]", "[1, 2]");
  expect_as({"gravity.y=3", "gravity[0]=1", "gravity.y=4"}, "[0, 9]", "[1, 4]");
  expect_as({"bounds=open"}, "{", "{bounds: 'open', ");
  expect_as({"bodies[a.b].mass=null", "bodies.0.density=2"}, "mass: 1", "density: 2");
  expect_as({"bodies.c.position.x=70"}, "[50,", "[70,");
  expect_as({"bodies[*].radius=4"}, "}, {", ", radius: 4}, {radius: 4, ");
  expect_as({"bodies[0]=null"}, "{name: 'a.b', mass: 1},", "");
  expect_as({"bodies[2]={radius: 3}"}, "]}]", "]}, {radius: 3}]");
  expect_as({"scatter[0].count=3"}, "{", "{scatter: [{count: 3}], ");
  EXPECT_EQ(read_scene("{}", {.overrides = {"title=a = \"球\""}}).title, "a = \"球\"");
}

TEST(Overrides, AreBlamedForTheirOwnMistakesAndNoOthers) {
  const Cases cases{
      {"rate", "rate: must be KEY=VALUE"},
      {"a..b=1", "a..b=1: must start with a key"},
      {"=1", "=1: must start with a key"},
      {"bodies[0=1", "bodies[0=1: must start with a key"},
      {"rat=1", R"(rat=1: rat: unknown key; did you mean "rate"?)"},
      {"rate=0,5", R"(rate=0,5: rate: expected an operator before ",5" in the formula "0,5"; )"
                   "write a decimal with a point, as in 0.5"},
      {"size=[1", "size=[1: this '[' is never closed"},
      {"seed.x=1", R"(seed.x=1: seed has no part "x")"},
      {"rate=null", R"(rate=null: there is no "rate" to remove)"},
      {"bodies.mass=1", R"(bodies.mass=1: the list has 1 item, and no "mass")"},
      {"bodies[2].mass=1", "bodies[2].mass=1: the list has 1 item"},
      {"walls[1].radius=1", "walls[1].radius=1: the scene has no walls"},
      {"bodies[0].radius=0", "bodies[0].radius=0: bodies[0].radius: must be above 0"},
      {"seed=123456789", "s:1:30: bodies[0].radius: must be above 0, got -1"},
  };
  for (const auto& [assignment, start] : cases) {
    const std::string message =
        refusal("{seed: 2, bodies: [{radius:  -1}]}", {std::string(assignment)});
    EXPECT_EQ(message.substr(0, start.size()), start);
  }
  EXPECT_TRUE(refusal("{bodies: [{}, {name: 'bob'}]}", {"bodies.bbo.mass=1"})
                  .ends_with(R"(no "bbo"; did you mean "bob"?)"));
}

TEST(Scene, ReadsSettings) {
  const Scene scene = read_scene(R"({
    carom: 1, title: "撞球", background: "navy", view: [-1, -2, 3, 4], size: [30, 20],
    bounds: {type: "wrap", restitution: 0.25, friction: 2}, gravity: [1, 2], rate: 59.94,
    seed: 9007199254740991, sleep: false, restitution: 0.5, friction: 0.75})");
  EXPECT_EQ(scene.title, "撞球");
  EXPECT_EQ(scene.background, (Color{0, 0, 128}));
  EXPECT_EQ(scene.view, (Box{-1, -2, 3, 4}));
  const WorldDef def = scene.world.settings();
  EXPECT_EQ(std::tie(def.bounds.type, def.bounds.restitution, def.bounds.friction),
            std::tuple(BoundsType::kWrap, 0.25, 2));
  EXPECT_EQ(std::tie(def.size, def.gravity), std::tuple(Vec2{30, 20}, Vec2{1, 2}));
  EXPECT_EQ(std::tie(def.rate, def.seed, def.sleep, def.restitution, def.friction),
            std::tuple(59.94, 9007199254740991U, false, 0.5, 0.75));
}

TEST(Scene, PotentialIsZeroAtADatumThatItHas) {
  const auto potential = [](const std::string& keys) {
    const std::string ball = "bodies: [{position: [1, 2], radius: 0.1, mass: 3}]}";
    return read_scene("{gravity: [0, 10], " + keys + ball).world.energy().potential;
  };
  EXPECT_EQ(potential("bounds: 'open', view: [0, -5, 8, 6], "), -60);
  EXPECT_EQ(potential("bounds: 'open', size: [8, 6], "), 120);
  EXPECT_EQ(potential("bounds: 'open', Size: [800, 600], "), 17940);
  EXPECT_EQ(potential("bounds: 'wrap', "), 17940);
  EXPECT_EQ(potential(""), 17940);
  EXPECT_EQ(potential("datum: [9, 3], "), 30);
  EXPECT_EQ(potential("bounds: 'open', datum: [9, 3], "), 30);
  expect_refusals({{"{datum: [0, 1e99]}", "s:1:9: datum: "}});
}

TEST(Scene, SavedRunKeepsItsDatumAndBooksANewOne) {
  World world = read_scene("{bounds: 'open', gravity: [0, 8], rate: 1, bodies: [{mass: 3}]}").world;
  world.step();
  const auto ledger = [](const std::string& text, const std::vector<std::string>& overrides) {
    const Energy energy = read_scene(text, {.overrides = overrides}).world.energy();
    return std::tuple(energy.potential, energy.added, energy.error);
  };
  EXPECT_EQ(ledger(save_run(world), {}), std::tuple(-96, 0, 0));
  EXPECT_EQ(ledger(save_run(world), {"datum=[0, 10]"}), std::tuple(144, 240, 0));

  // A run that names neither a datum nor a size was measured from the edge of the usual area.
  world = World({.bounds = {BoundsType::kOpen}, .gravity = {0, 8}, .rate = 1});
  world.add_disc({.mass = 3});
  world.step();
  const std::string text = save_run(world);
  EXPECT_FALSE(contains(text, "datum") || contains(text, "size"));
  EXPECT_EQ(ledger(text, {}), std::tuple(14304, 0, 0));
}

TEST(Scene, SaysTheSameAsTheLibraryWithTheSameWords) {
  World world;
  const BodyId a = world.add_disc({.position = {50, 60}, .motion = {{{1, 2}, 3, 4}}});
  const std::vector<BodyId> b = world.add_row(
      {.first = {.position = {90, 60}, .driven = true}, .count = 2, .step = {{30, 0}, {1, 0}, 2}});
  world.add_spring({.from = a, .to = {b[0], {1, 2}}, .length = 3, .stiffness = 4, .damping = 5});
  world.add_rod({.from = Vec2{1, 2}, .to = a, .strength = 6, .solid = true, .thickness = 7});
  world.add_rope({.from = b[0], .to = b[1], .collides = false, .restitution = 0.5});
  world.add_cloth({.position = {300, 9},
                   .columns = 3,
                   .rows = 2,
                   .spacing = 8,
                   .pinned = {Pin::Place::kBottomLeft, {2, 0}},
                   .shear = true,
                   .frequency = 2});
  world.add_blob({.position = {400, 400}, .count = 5, .firmness = 2});
  world.add_emitter({.rate = 3, .lifetime = Range{1, 2}, .direction = 4, .spread = 5, .count = 6});
  EXPECT_EQ(world.hash(), hash_of(R"({
    emitters: [{rate: 3, lifetime: [1, 2], direction: 4, spread: 5, count: 6}],
    blobs: [{position: [400, 400], count: 5, firmness: 2}],
    cloths: [{position: [300, 9], columns: 3, rows: 2, spacing: 8, pinned: ["bottomLeft", [2, 0]],
              shear: true, frequency: 2}],
    ropes: [{from: "b0", to: {body: "b1"}, collides: false, restitution: 0.5}],
    rods: [{from: {x: 1, y: 2}, to: "a", strength: 6, solid: true, thickness: 7}],
    springs: [{from: "a", to: {body: "b0", at: [1, 2]}, length: 3, stiffness: 4, damping: 5}],
    rows: [{first: {name: "b", position: [90, 60], driven: true}, count: 2,
            step: {position: [30, 0], velocity: [1, 0], radius: 2}}],
    bodies: [{name: "a", position: [50, 60], motion: [{amplitude: [1, 2], omega: 3, phase: 4}]}]})"));
}

TEST(Scene, ScatterKeepsClearOfWhatIsListedAfterIt) {
  const World world = read_scene(R"({
    scatter: [{name: "ball", count: 200, radius: 8}],
    cloths: [{name: "net", position: [100, 100], columns: 2, rows: 2, spacing: 200}],
    chains: [{name: "chain", from: "net3", to: [700, 300], count: 1}],
    rods: [{name: "late", from: "ball0", to: "net0"},
           {name: "early", from: [0, 500], to: "chain0", solid: true}]})")
                          .world;
  const auto number_of = [&](const char* name) {
    return world.number(world.find_body(name).value());
  };
  EXPECT_EQ(std::tuple(number_of("ball0"), number_of("net0"), number_of("chain0")),
            std::tuple(0U, 200U, 204U));
  std::string order;
  for (const LinkId link : world.links()) order += world.name(link) + ' ';
  EXPECT_EQ(order, "late early net0 net1 net2 net3 chain0 ");
  for (const BodyId body : world.bodies()) {
    if (world.number(body) >= 200) continue;
    for (const LinkId link : world.query_links(world.position(body), 8))
      EXPECT_FALSE(world.solid(link));
  }
}

TEST(Scene, ReadsBodies) {
  const World world = read_scene(R"({bodies: [
    {name: "a", position: [50, 60], velocity: [1, 2], angle: 3, spin: 4, radius: 5, mass: 6,
     restitution: 0.5, friction: 0.25, color: "#102030", collides: false, group: 7, ignores: [0, 31]},
    {position: [90, 90], radius: 1, density: 2, fixed: true, rotates: false, color: null}]})")
                          .world;
  const BodyId a = world.bodies().at(0);
  EXPECT_EQ(std::tuple(world.name(a), world.position(a), world.velocity(a)),
            std::tuple("a", Vec2{50, 60}, Vec2{1, 2}));
  EXPECT_EQ(std::tuple(world.angle(a), world.spin(a), world.radius(a), world.mass(a)),
            std::tuple(3, 4, 5, 6));
  EXPECT_EQ(std::tuple(world.restitution(a), world.friction(a), world.color(a)),
            std::tuple(0.5, 0.25, Color{16, 32, 48}));
  EXPECT_EQ(std::tuple(world.collides(a), world.group(a), world.ignores(a)),
            std::tuple(false, 7, Groups{0, 31}));
  const BodyId b = world.bodies().at(1);
  EXPECT_NEAR(world.mass(b), 6.283185, 1e-6);
  EXPECT_TRUE(world.fixed(b) && !world.rotates(b) && !world.color(b));
}

TEST(Scene, BuildsWhatTheSameCallsWould) {
  const World read = read_scene(R"({
    scatter: [{count: 30, radius: [5, 9], speed: 40, region: [0, 0, 300, 200], mass_per_radius: 2,
               colors: ["red", "blue"], name: "grain", velocity: [7, 0], spin: [-1, 1]}],
    forces: [{type: "drag", constant: 1, linear: 2, quadratic: 3}],
    bodies: [{position: [60, 60], radius: 50}],
    walls: [{points: [[0, 150], [300, 120]], thickness: 40, friction: 0.5, group: 1, ignores: [2]},
            {center: [200, 60], radius: 40, restitution: 0.5, color: "lime"}]})")
                         .world;

  World made;
  made.add_wall({.points = {{0, 150}, {300, 120}},
                 .thickness = 40,
                 .friction = 0.5,
                 .group = 1,
                 .ignores = {2}});
  made.add_wall({.center = Vec2{200, 60}, .radius = 40, .restitution = 0.5});
  made.add_disc({.position = {60, 60}, .radius = 50});
  made.scatter({.count = 30,
                .radius = {5, 9},
                .speed = 40,
                .region = Box{0, 0, 300, 200},
                .mass_per_radius = 2,
                .colors = {{255, 0, 0}, {0, 0, 255}},
                .name = "grain",
                .velocity = {7, 0},
                .spin = {-1, 1}});
  made.add_drag({.constant = 1, .linear = 2, .quadratic = 3});

  EXPECT_EQ(summary_json(read), summary_json(made));
  EXPECT_EQ(read.color(read.bodies().back()), made.color(made.bodies().back()));
  EXPECT_EQ(read.wall(read.walls().back()).color, (Color{0, 255, 0}));
}

TEST(Scene, SpellingsOfOneThingAgree) {
  EXPECT_EQ(hash_of("{Bounds: 'WRAP', SCATTER: [{massPerRadius: 2, velocity: {y: 4, X: 3},"
                    "  region: {x: 0, y: 0, width: 90, height: 80}, radius: [5, 5]}]}"),
            hash_of("{bounds: {type: 'wrap'}, scatter: [{mass_per_radius: 2, velocity: [3, 4],"
                    "  region: [0, 0, 90, 80], radius: 5}]}"));
}

TEST(Scene, SeedOptionReplacesTheScenes) {
  const std::uint64_t replaced = hash_of("{seed: 2, scatter: [{}]}", {.seed = 3});
  EXPECT_EQ(replaced, hash_of("{seed: 3, scatter: [{}]}"));
  EXPECT_NE(replaced, hash_of("{seed: 2, scatter: [{}]}"));
}

TEST(Scene, ReadsCssColors) {
  const std::initializer_list<std::pair<std::string, Color>> cases{
      {"#f80", {255, 136, 0}},
      {"#F808", {255, 136, 0, 136}},
      {"#0a1B2c", {10, 27, 44}},
      {"#0a1b2c80", {10, 27, 44, 128}},
      {"transparent", {0, 0, 0, 0}},
      {"RebeccaPurple", {102, 51, 153}},
      {"rgb(255, 136, 0)", {255, 136, 0}},
      {"RGBA(0.4,127.5,3e2,.5)", {0, 128, 255, 128}},
      {"rgb( 100% -5% none / 25% )", {255, 0, 0, 64}},
      {"hsl(120, 100%, 25%)", {0, 128, 0}},
      {"hsla(-90deg 50 40 / 2)", {102, 51, 153}},
      {"hsl(2.5turn 100% 50%)", {0, 255, 255}},
      {"hsl(1e999 0% 100%)", {255, 255, 255}},
  };
  for (const auto& [text, color] : cases) {
    EXPECT_EQ(read_scene("{background: '" + text + "'}").background, color) << text;
  }
}

}  // namespace
}  // namespace carom
