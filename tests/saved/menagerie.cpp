#include "menagerie.hpp"

#include <fstream>
#include <sstream>

namespace carom::lab {
namespace {

constexpr Color kGlass{10, 200, 250, 128};
constexpr Color kRust{180, 60, 20};

void add_bodies_and_links(World& world) {
  const BodyId bob = world.add_disc({.name = "摆 \"bob\"\n",
                                     .position = {200, 200},
                                     .velocity = {40, -0.0},
                                     .angle = 1,
                                     .spin = 2,
                                     .radius = 12,
                                     .mass = 30,
                                     .restitution = 0.5,
                                     .friction = 0.3,
                                     .color = kGlass,
                                     .group = 3,
                                     .ignores = {5, 31},
                                     .pulse = Pulse{2, 3, 4}});
  const BodyId peg = world.add_disc({.name = "peg", .position = {260, 120}, .fixed = true});
  const BodyId ghost = world.add_disc(
      {.name = "ghost", .position = {300, 200}, .mass = 20, .rotates = false, .collides = false});
  world.add_disc({.position = {500, 560}, .velocity = {5, 0}, .motion = {{{30, 5}, 4, 0.5}}});
  world.add_disc({.position = {600, 300}, .velocity = {-5, 0}, .spin = 1, .driven = true});
  const LinkId rope = world.add_rope({.from = Vec2{320, 150}, .to = peg, .length = 90});
  world.add_spring({.from = {bob, {3, 4}},
                    .to = peg,
                    .length = 80,
                    .stiffness = 900,
                    .damping = 7,
                    .name = "coil",
                    .strength = 1e9,
                    .solid = true,
                    .collides = false,
                    .thickness = 2,
                    .restitution = 0.4,
                    .friction = 0.6,
                    .color = kRust,
                    .group = 2,
                    .ignores = {1}});
  world.add_rod({.from = bob, .to = ghost, .name = "bar"});
  world.set_ends(rope, Vec2{320, 150}, ghost);
  world.add_cloth({.position = {420, 40}, .columns = 4, .rows = 3, .pinned = {Pin::Place::kTop}});
  world.add_chain({.from = Vec2{30, 400}, .to = Vec2{130, 400}, .count = 4, .length = 120});
  world.add_blob({.position = {700, 520}, .velocity = {60, 0}, .radius = 30, .count = 6});
  world.scatter({.count = 12, .speed = 400, .region = Box{150, 400, 150, 150}});
}

void add_fixtures(World& world) {
  world.remove(world.add_wall({.points = {{0, 0}, {1, 1}}}));
  world.add_wall({.points = {{20, 520}, {80, 580}, {140, 570}},
                  .thickness = 3,
                  .restitution = 0.7,
                  .friction = 0.1,
                  .color = kRust,
                  .group = 4,
                  .ignores = {3}});
  world.add_wall({.center = Vec2{650, 150}, .radius = 40});
  world.remove(world.add_wind({}));
  const Box lake{0, 450, 800, 150};
  world.add_gravitation({.constant = 3, .softening = 9, .groups = {3, 6}});
  world.add_electric({.field = {30, -20}, .region = lake, .groups = {0}});
  world.add_magnetic({.field = 2, .region = lake, .groups = {0, 3}});
  world.add_coulomb({.constant = 500, .softening = 4, .groups = {0, 6}});
  world.add_lennard_jones({.epsilon = 40, .sigma = 3, .cutoff = 8, .groups = {3}});
  world.add_formula({.force = {"k_x * sin(t)", "-vy"},
                     .parameters = {{"k_x", 5}},
                     .region = lake,
                     .groups = {6}});
  world.add_formula({.potential = "q * x", .groups = {3}});
  world.add_drag({.constant = 1, .linear = 0.1, .quadratic = 1e-4, .region = lake, .groups = {0}});
  world.add_fluid({.linear = 0.2,
                   .quadratic = 1e-3,
                   .density = 0.1,
                   .velocity = {4, 0},
                   .region = lake,
                   .groups = {0, 6}});
  world.add_wind({.velocity = {50, 0},
                  .linear = 0.3,
                  .quadratic = 1e-4,
                  .gust = 0.5,
                  .gust_period = 2,
                  .region = Box{400, 0, 200, 200},
                  .groups = {0}});
  world.add_attractor({.position = {400, 300},
                       .strength = -1e4,
                       .softening = 20,
                       .region = Box{0, 0, 800, 400},
                       .groups = {6}});
  world.remove(world.add_emitter({}));
  world.add_emitter({.position = {60, 60},
                     .rate = 23,
                     .lifetime = Range{0.2, 0.4},
                     .radius = {2, 4},
                     .speed = {50, 90},
                     .direction = 1,
                     .spread = 0.5,
                     .fade = 0.1,
                     .ramp = {kGlass, kRust},
                     .mass_per_radius = 2,
                     .name = "spark",
                     .velocity = {1, 2},
                     .angle = {0, 1},
                     .spin = {-1, 1},
                     .restitution = 0.3,
                     .friction = 0.4,
                     .group = 6,
                     .ignores = {4},
                     .pulse = Pulse{1, 2, 3}});
  world.add_emitter({.rate = 3,
                     .radius = 3,
                     .region = Box{700, 10, 50, 20},
                     .count = 4,
                     .colors = {kGlass, kRust},
                     .density = 2,
                     .rotates = false,
                     .collides = false,
                     .motion = {{{1, 2}, 3, 4}}});
}

void add_machines(World& world) {
  const BodyId car =
      world.add_box({.name = "car", .position = {760, 560}, .angle = 0.1, .size = Vec2{70, 16}});
  for (const double x : {735, 785}) {
    const BodyId wheel =
        world.add_disc({.position = {x, 585}, .radius = 12, .rolling_resistance = 0.01});
    world.add_wheel({.from = car,
                     .to = wheel,
                     .axis = Vec2{0.1, 1},
                     .limits = Range{-4, 4},
                     .motor = Motor{.speed = 9, .torque = 1e7},
                     .frequency = 5,
                     .damping_ratio = 0.5});
  }
  world.remove(world.add_weld({.to = car}));
  const BodyId arm =
      world.add_capsule({.position = {140, 100}, .angle = 7, .length = 60, .radius = 5});
  const BodyId cog = world.add_disc({.position = {240, 100}, .angle = -1});
  const BodyId piston = world.add_disc({.position = {340, 100}, .velocity = {90, 30}});
  const BodyId tip = world.add_disc({.position = {365, 100}});
  world.add_hinge({.to = arm,
                   .at = Vec2{110, 90},
                   .limits = Range{-0.2, 0.3},
                   .name = "肘",
                   .strength = 1e12,
                   .restitution = 0.7,
                   .color = kRust});
  world.add_hinge({.to = cog, .stiffness = 1e4, .damping = 100});
  const JointId gears = world.add_gear({.from = arm, .to = cog, .ratio = 3, .collides = true});
  world.set_ratio(gears, -2);
  world.add_slider(
      {.to = piston, .axis = Vec2{3, 1}, .motor = Motor{.speed = 40, .force = 1e6, .target = 50}});
  world.add_weld({.from = piston, .to = tip, .frequency = 1e4});
  if (world.settings().bounds.type != BoundsType::kWrap) {
    world.add_rope({.from = world.add_disc({.position = {500, 200}}),
                    .to = world.add_disc({.position = {560, 200}, .radius = 11}),
                    .through = {{500, 50}, {560, 50}}});
  }
}

void add_special_surfaces(World& world) {
  world.add_wall({.points = {{20, 400}, {300, 400}},
                  .static_friction = 0.9,
                  .rolling_resistance = 0.05,
                  .surface_speed = 30,
                  .one_way = Vec2{0.1, -1}});
  world.add_wall({.center = Vec2{450, 350}, .radius = 80, .angles = Range{6, 3}});
  world.add_disc({.position = {100, 389},
                  .spin = 3,
                  .gravity_scale = 2,
                  .linear_drag = 0.2,
                  .spin_drag = 0.3,
                  .charge = -4});
  world.add_box({.position = {200, 380}, .size = Vec2{90, 50}, .fixed = true, .sensor = true});
  world.add_box({.position = {60, 300},
                 .size = Vec2{80, 8},
                 .fixed = true,
                 .surface_speed = -20,
                 .one_way = Vec2{1, -7}});
  world.add_body({.position = {190, 380},
                  .shapes = {{.rolling_resistance = 0.1}, {.position = {0, 9}, .sensor = true}}});
  world.add_emitter({.position = {420, 330},
                     .rate = 7,
                     .lifetime = Range{1},
                     .radius = 4,
                     .rolling_resistance = 0.03,
                     .surface_speed = 5,
                     .gravity_scale = 0.5,
                     .linear_drag = 0.1,
                     .spin_drag = 0.2,
                     .charge = 3});
}

}  // namespace

Scene menagerie(BoundsType bounds, int steps) {
  Scene scene{.world = World({.size = {810, 600},
                              .bounds = {bounds, 0.8, 0.1},
                              .gravity = {10, 500},
                              .rate = 59.94,
                              .seed = 0xfedcba9876543210,
                              .sleep = false,
                              .restitution = 0.9,
                              .friction = 0.05}),
              .title = "Menagerie",
              .background = kRust,
              .view = Box{-10, -20, 830, 640},
              .overlays = {false, true, true, true, true, true, true}};
  World& world = scene.world;
  add_bodies_and_links(world);
  add_fixtures(world);
  const BodyId ghost = world.find_body("ghost").value();
  scene.trails = {2.5, {ghost}};
  world.grab(ghost, {305, 195});
  if (steps > 0) {
    advance(world, steps - 1);
    const BodyId weight = world.add_disc({.position = {350, 60}, .velocity = {0, 300}});
    world.add_rope({.from = Vec2{350, 30}, .to = weight, .strength = 1});
    world.step();
  }
  world.remove(world.bodies()[30]);
  world.set_rest_length(world.find_link("bar").value(), 60);
  world.apply_force(world.bodies()[0], {300, 0}, {200, 190});
  return scene;
}

Scene workshop(BoundsType bounds, int steps) {
  Scene scene{World({.bounds = {.type = bounds, .rolling_resistance = 0.02},
                     .gravity = {0, 500},
                     .restitution = 0.3,
                     .friction = 0.6,
                     .rolling_resistance = 0.005,
                     .events = true})};
  World& world = scene.world;
  add_machines(world);
  add_special_surfaces(world);
  if (steps > 0) {
    advance(world, steps - 1);
    world.add_hinge({.to = world.add_disc({.position = {650, 60}}), .strength = 1});
    world.step();
  }
  world.remove(world.add_slider({.to = world.bodies()[0]}));
  return scene;
}

Scene poured_heap(int steps) {
  Scene scene{
      World({.size = {130, 400}, .gravity = {0, 1000}, .restitution = 0.1, .friction = 0.5})};
  scene.world.scatter(
      {.count = 160, .radius = {3.5, 5}, .region = Box{0, 200, 130, 200}, .rotates = false});
  advance(scene.world, steps);
  return scene;
}

void advance(World& world, int steps) {
  for (int step = 0; step < steps; ++step) world.step();
}

Scene reopened(const Scene& scene) { return read_scene(save_run(scene)); }

std::string text_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(CAROM_SOURCE_DIR / path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace carom::lab
