// One body at a time, and all of them in bulk.
#include "common.hpp"

#include <array>

TEST(V1Bodies, ReadBackAsDefined) {
  World world;
  const BodyId body = world.add_disc(DiscDef{.name = "ball",
                                             .position = {100, 200},
                                             .velocity = {1, 2},
                                             .angle = 0.5,
                                             .spin = 3,
                                             .radius = 4,
                                             .mass = 5,
                                             .density = std::nullopt,
                                             FREE_DISC});
  expect_surface(world, body);
  EXPECT_TRUE(world.find_body("ball") == body && world.name(body) == "ball");
  EXPECT_TRUE(world.contains(body) && world.number(body) == 0);
  EXPECT_TRUE(is_near(world.position(body), {100, 200}) && is_near(world.velocity(body), {1, 2}));
  EXPECT_TRUE(world.angle(body) == 0.5 && world.spin(body) == 3 && world.radius(body) == 4);
  EXPECT_NEAR(world.mass(body), 5, 1e-9);
  EXPECT_NEAR(world.inertia(body), 40, 1e-9);
  EXPECT_TRUE(!world.fixed(body) && world.rotates(body) && world.collides(body));
  EXPECT_TRUE(!world.driven(body) && world.motion(body).empty() && !world.pulse(body));

  const BodyId plain = world.add_disc({.position = {300, 300}});
  EXPECT_NEAR(world.mass(plain), 100 * std::numbers::pi, 1e-9);
}

TEST(V1Bodies, ReadBackAsSet) {
  World world;
  const BodyId body = world.add_disc({.position = {50, 50}});
  world.set_name(body, "ball");
  world.set_position(body, {100, 200});
  world.set_velocity(body, {1, 2});
  world.set_angle(body, 0.5);
  world.set_spin(body, 1);
  world.set_radius(body, 4);
  world.set_mass(body, 5);
  world.set_restitution(body, 0.5);
  world.set_friction(body, 0.25);
  world.set_color(body, kPinnedRed);
  world.set_group(body, 1);
  world.set_ignores(body, {2});
  world.set_collides(body, false);
  expect_surface(world, body);
  step_for(world, 1);
  EXPECT_TRUE(world.name(body) == "ball" && !world.collides(body));
  EXPECT_TRUE(is_near(world.position(body), {101, 202}));
  EXPECT_NEAR(world.angle(body), 1.5, 1e-9);
  EXPECT_NEAR(world.inertia(body), 40, 1e-9);

  world.set_restitution(body, std::nullopt);
  world.set_friction(body, std::nullopt);
  world.set_color(body, std::nullopt);
  EXPECT_TRUE(world.restitution(body) == 1 && world.friction(body) == 0 && !world.color(body));
  world.set_rotates(body, false);
  EXPECT_EQ(world.spin(body), 0);
  world.set_fixed(body, true);
  EXPECT_EQ(world.velocity(body), Vec2{});
}

TEST(V1Bodies, GoAsTheyAreDriven) {
  World world({.gravity = {0, 100}});
  const BodyId body = world.add_disc({.position = {100, 100}, .velocity = {10, 0}});
  world.set_driven(body, true);
  step_for(world, 1);
  EXPECT_TRUE(is_near(world.position(body), {110, 100}));

  world.set_velocity(body, {});
  world.set_motion(body, {Harmonic{.amplitude = {0, 20}, .omega = 2, .phase = 0.5}});
  world.set_pulse(body, Pulse{.amplitude = 3, .omega = 1, .phase = 0.25});
  step_for(world, 1);
  EXPECT_TRUE(is_near(world.position(body), {110, 100 + 20 * std::sin(4.5)}));
  EXPECT_TRUE(world.motion(body).at(0).omega == 2 && world.pulse(body)->phase == 0.25);
  std::array<double, 1> drawn{};
  world.read_drawn_radii(drawn);
  EXPECT_NEAR(drawn[0], 10 + 3 * std::sin(2.25), 1e-6);
  world.read_drawn_radii(drawn, 0);
  EXPECT_NEAR(drawn[0], 10 + 3 * std::sin(2.25 - 1.0 / 60), 1e-6);
}

TEST(V1Bodies, AnswerPushesByNewtonsLaws) {
  World world({.rate = 10});
  const BodyId body = world.add_disc({.position = {100, 100}, .radius = 2, .mass = 2});
  world.apply_force(body, {20, 0});
  world.apply_force(body, {20, 0}, {100, 99});
  world.apply_torque(body, 20);
  world.step();
  EXPECT_TRUE(is_near(world.velocity(body), {2, 0}));
  EXPECT_NEAR(world.spin(body), 1, 1e-6);

  world.apply_impulse(body, {2, 0});
  world.apply_impulse(body, {0, 4}, world.position(body) + Vec2{1, 0});
  world.apply_angular_impulse(body, 4);
  EXPECT_TRUE(is_near(world.velocity(body), {3, 2}));
  EXPECT_NEAR(world.spin(body), 3, 1e-6);
}

TEST(V1Bodies, FollowAPointer) {
  World world;
  const BodyId body = world.add_disc({.position = {100, 100}});
  world.grab(body, {105, 100});
  world.set_pointer(body, {305, 200});
  step_for(world, 2);
  EXPECT_EQ(world.grabbed(), std::vector{body});
  EXPECT_EQ(world.pointer(body), (Vec2{305, 200}));
  EXPECT_TRUE(is_near(world.position(body), {300, 200}, 1));
  world.release(body);
  EXPECT_FALSE(world.pointer(body));
}

TEST(V1Bodies, AreReadInBulk) {
  World world({.rate = 1});
  const BodyId body =
      world.add_disc({.position = {100, 100}, .velocity = {10, 0}, .spin = 1, .mass = 2});
  world.step();
  EXPECT_EQ(world.bodies(), std::vector{body});

  std::vector<Vec2> vectors(world.body_count());
  world.read_positions(vectors);
  EXPECT_TRUE(is_near(vectors[0], {110, 100}));
  world.read_positions(vectors, 0.5);
  EXPECT_TRUE(is_near(vectors[0], {105, 100}));
  world.read_velocities(vectors);
  EXPECT_TRUE(is_near(vectors[0], {10, 0}));

  std::vector<double> numbers(1);
  world.read_angles(numbers);
  EXPECT_NEAR(numbers[0], 1, 1e-9);
  world.read_angles(numbers, 0.5);
  EXPECT_NEAR(numbers[0], 0.5, 1e-9);
  world.read_spins(numbers);
  EXPECT_NEAR(numbers[0], 1, 1e-9);
  world.read_radii(numbers);
  EXPECT_EQ(numbers[0], 10);
  world.read_masses(numbers);
  EXPECT_NEAR(numbers[0], 2, 1e-9);

  std::vector<std::optional<Color>> own{kPinnedRed};
  world.read_colors(own);
  EXPECT_FALSE(own[0]);
  std::vector<Color> drawn(1);
  world.read_drawn_colors(drawn);
  EXPECT_EQ(drawn[0], (Color{255, 255, 255}));
  world.read_drawn_colors(drawn, std::array{kPinnedBlue}, 0.5);
  EXPECT_EQ(drawn[0], kPinnedBlue);
}
