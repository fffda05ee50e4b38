// Joints and pulleys as the API presents them. Their laws of motion are tested elsewhere.
#include <carom/scene.hpp>

#include <cmath>
#include <functional>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "expect.hpp"

namespace carom::lab {
namespace {

struct JointApi : testing::Test {
  World world{{.restitution = 0.5}};
  BodyId arm = world.add_disc({.position = {100, 100}, .angle = std::numbers::pi / 2, .mass = 2});
  BodyId hand = world.add_disc({.position = {200, 100}, .mass = 6});

  /// The call throws this message, and leaves the world as it was.
  void expect_refusal(const std::function<void()>& call, const std::string& message) const {
    const std::string before = save_run(world);
    EXPECT_EQ(refusal_of(call), message);
    EXPECT_EQ(save_run(world), before) << message;
  }
};

TEST_F(JointApi, TellsWhatItWasGiven) {
  const Motor servo{.speed = 2, .torque = 3, .target = 4};
  const JointId joint = world.add_wheel({.from = arm,
                                         .to = hand,
                                         .at = Vec2{150, 100},
                                         .axis = Vec2{0, -5},
                                         .limits = Range{-1, 9},
                                         .motor = servo,
                                         .stiffness = 7,
                                         .damping = 8,
                                         .name = "axle",
                                         .strength = 90,
                                         .collides = true,
                                         .color = Color{1, 2, 3}});
  EXPECT_EQ(world.find_joint("axle"), joint);
  EXPECT_EQ(world.type(joint), JointType::kWheel);
  EXPECT_TRUE(near(world.ends(joint).from.at, {0, -50}, 1e-12));
  EXPECT_TRUE(near(world.ends(joint).to.at, {-50, 0}, 1e-12));
  EXPECT_TRUE(near(world.segment(joint).from, {150, 100}, 1e-12));
  EXPECT_TRUE(near(world.segment(joint).to, {150, 100}, 1e-12));
  EXPECT_TRUE(near(world.axis(joint), {0, -1}, 1e-15));
  EXPECT_EQ(world.angle(joint), 0);
  EXPECT_NEAR(world.offset(joint), 0, 1e-12);
  EXPECT_EQ(world.limits(joint).value().high, 9);
  EXPECT_EQ(world.motor(joint), servo);
  EXPECT_EQ(world.stiffness(joint), 7);
  EXPECT_EQ(world.damping(joint), 8);
  EXPECT_EQ(world.strength(joint), 90);
  EXPECT_TRUE(world.collides(joint));
  EXPECT_EQ(world.color(joint), (Color{1, 2, 3}));
}

TEST_F(JointApi, FrequencyIsThatOfTheReducedMass) {
  const JointId joint =
      world.add_slider({.from = arm, .to = hand, .frequency = 2, .damping_ratio = 1});
  const double omega = 4 * std::numbers::pi;
  EXPECT_NEAR(world.stiffness(joint), 1.5 * omega * omega, 1e-9);
  EXPECT_NEAR(world.damping(joint), 2 * 1.5 * omega, 1e-9);
}

TEST_F(JointApi, AngleDoesNotWrapAndTheAxisTurnsWithFrom) {
  const JointId hinge = world.add_hinge({.to = hand});
  const JointId slider = world.add_slider({.from = hand, .to = arm});
  world.set_angle(hand, 20);
  EXPECT_EQ(world.angle(hinge), 20);
  EXPECT_TRUE(near(world.axis(slider), {std::cos(20), std::sin(20)}, 1e-14));
}

TEST_F(JointApi, RestitutionFollowsTheWorldsUnlessItIsItsOwn) {
  const JointId plain = world.add_hinge({.to = arm});
  const JointId own = world.add_hinge({.to = hand, .restitution = 0.1});
  world.set_default_restitution(0.9);
  EXPECT_EQ(world.restitution(plain), 0.9);
  EXPECT_EQ(world.restitution(own), 0.1);
  world.set_restitution(own, std::nullopt);
  EXPECT_EQ(world.restitution(own), 0.9);
}

TEST_F(JointApi, EveryPhysicalChangeAltersTheHashAndIsBooked) {
  world.step();
  const JointId slider = world.add_slider({.to = hand});
  const JointId gears = world.add_gear({.from = arm, .to = hand, .ratio = 2});
  for (const std::function<void()>& change : std::vector<std::function<void()>>{
           [&] { world.set_position(hand, {203, 100}); }, [&] { world.set_stiffness(slider, 10); },
           [&] { world.set_damping(slider, 1); }, [&] { world.set_limits(slider, Range{-5, 5}); },
           [&] { world.set_motor(slider, Motor{}); },
           [&] { world.set_motor(slider, Motor{.target = 0}); },
           [&] { world.set_strength(slider, 1e3); }, [&] { world.set_restitution(slider, 0.25); },
           [&] { world.set_collides(gears, true); }, [&] { world.set_ratio(gears, 3); }}) {
    const std::uint64_t before = world.hash();
    change();
    EXPECT_NE(world.hash(), before);
  }
  EXPECT_NEAR(world.energy().added, 10 * 3 * 3 / 2.0, 1e-9);
  world.remove(slider);
  EXPECT_NEAR(world.energy().added, 0, 1e-9);
}

TEST_F(JointApi, SpringThatIsStretchedByPartingAnOverlapIsBooked) {
  world.set_position(hand, {115, 100});  // Five too near.
  world.add_slider({.from = arm, .to = hand, .stiffness = 8, .collides = true});
  world.step();
  EXPECT_NEAR(world.energy().added, 8 * 5 * 5 / 2.0, 1);
  EXPECT_NEAR(world.energy().error, 0, 0.01);
}

TEST_F(JointApi, NameAndColourAreNotPhysical) {
  const JointId joint = world.add_weld({.to = arm, .name = "old"});
  const std::uint64_t before = world.hash();
  world.set_name(joint, "new");
  world.set_color(joint, Color{9, 9, 9});
  EXPECT_EQ(world.hash(), before);
  EXPECT_EQ(world.name(joint), "new");
  EXPECT_FALSE(world.find_joint("old"));
}

TEST_F(JointApi, BodyTakesItsJointsAndTheirNamesWithIt) {
  const JointId shoulder = world.add_hinge({.to = arm});
  const JointId wrist = world.add_hinge({.from = arm, .to = hand, .name = "wrist"});
  EXPECT_EQ(world.joints(arm), (std::vector{shoulder, wrist}));
  world.remove(hand);
  EXPECT_EQ(world.joints(), std::vector{shoulder});
  EXPECT_EQ(world.joints(arm), std::vector{shoulder});
  EXPECT_EQ(world.number(world.add_weld({.to = arm, .name = "wrist"})), 2U);
  EXPECT_FALSE(world.contains(wrist));
  expect_refusal([&] { world.set_motor(wrist, Motor{}); }, "joint: is not in this world");
}

TEST_F(JointApi, BadDefinitionNamesTheJointAndTheKey) {
  const BodyId gone = world.add_disc({});
  world.remove(gone);
  const auto expect = [&](JointType type, JointDef def, const std::string& message) {
    def.name = "j";
    expect_refusal([&] { world.add_joint(type, def); }, message + ", in the joint \"j\"");
  };
  using enum JointType;
  expect(kHinge, {.from = arm}, "to: must be a body");
  expect(kHinge, {.to = gone}, "to: is not in this world");
  expect(kHinge, {.from = gone, .to = arm}, "from: is not in this world");
  expect(kHinge, {.from = arm, .to = arm}, "to: must not be the same body as from");
  expect(kHinge, {.to = arm, .limits = Range{1, 0}},
         "limits: must run from low to high, got [1, 0]");
  expect(kHinge, {.to = arm, .axis = Vec2{1, 0}}, "axis: does not apply to a hinge");
  expect(kHinge, {.to = arm, .ratio = 2}, "ratio: does not apply to a hinge");
  expect(kHinge, {.to = arm, .motor = Motor{.torque = -1}},
         "motor.torque: must be at least 0, got -1");
  expect(kHinge, {.to = arm, .motor = Motor{.speed = -1, .target = 1}},
         "motor.speed: must not be negative for a servo, got -1");
  expect(kSlider, {.to = arm, .axis = Vec2{}}, "axis: must have a direction, got [0, 0]");
  expect(kWheel, {.to = arm, .strength = 0}, "strength: must be above 0, got 0");
  expect(kWeld, {.to = arm, .motor = Motor{}}, "motor: does not apply to a weld");
  expect(kGear, {.to = arm, .ratio = 2}, "from: must be a body, since gears join two");
  expect(kGear, {.from = hand, .to = arm, .at = Vec2{}, .ratio = 1}, "at: does not apply to gears");
  expect(kGear, {.from = hand, .to = arm, .ratio = 0}, "ratio: must not be 0");
  expect(kGear, {.from = hand, .to = arm, .damping_ratio = 1, .ratio = 1},
         "damping_ratio: does not apply to gears");
}

TEST_F(JointApi, BadChangeIsRefused) {
  const JointId joint = world.add_hinge({.to = arm, .name = "j"});
  expect_refusal([&] { world.set_limits(joint, Range{1, 0}); },
                 "limits: must run from low to high, got [1, 0], in the joint \"j\"");
  expect_refusal([&] { world.set_ratio(joint, 2); },
                 "ratio: does not apply to a hinge, in the joint \"j\"");
  expect_refusal([&] { world.set_stiffness(joint, -1); },
                 "stiffness: must be at least 0, got -1, in the joint \"j\"");
  expect_refusal([&] { world.set_damping(joint, -1); },
                 "damping: must be at least 0, got -1, in the joint \"j\"");
  expect_refusal([&] { world.set_strength(joint, 0); },
                 "strength: must be above 0, got 0, in the joint \"j\"");
  expect_refusal([&] { world.set_restitution(joint, -1); },
                 "restitution: must be at least 0, got -1, in the joint \"j\"");
  expect_refusal([&] { world.add_weld({.to = hand, .name = "j"}); },
                 "name: another joint is already called \"j\"");
}

TEST_F(JointApi, RopeIsMeasuredAndFoundAlongItsPulleys) {
  const std::vector<Vec2> pulleys{{100, 40}, {200, 40}};
  const LinkId rope = world.add_rope({.from = arm, .to = hand, .through = pulleys});
  EXPECT_EQ(world.through(rope), pulleys);
  EXPECT_EQ(world.rest_length(rope), 220);
  EXPECT_EQ(world.query_links({150, 42}, 3), std::vector{rope});
  EXPECT_EQ(world.query_links({0, 70}, {300, 70}, 0), std::vector{rope});
  EXPECT_TRUE(world.query_links({150, 100}, 3).empty());
  world.set_position(hand, {200, 90});
  EXPECT_EQ(world.present_length(rope), 210);
}

TEST_F(JointApi, BadPulleysAreRefused) {
  const std::string never_solid = "solid: must be false for a rope that runs over pulleys";
  const LinkId rope = world.add_rope({.from = arm, .to = hand, .through = {{150, 40}}});
  expect_refusal([&] { world.set_solid(rope, true); }, never_solid);
  expect_refusal(
      [&] { world.add_rope({.from = arm, .to = hand, .solid = true, .through = {{1, 1}}}); },
      never_solid);
  expect_refusal([&] { world.add_rope({.from = arm, .to = hand, .through = {{1, 1}, {1, 1e99}}}); },
                 "through[1]: must be within 1e30 of 0, got [1, 1e99]");
  const std::vector<Vec2> too_many(limits::kMaxPulleys + 1);
  expect_refusal([&] { world.add_rope({.from = arm, .to = hand, .through = too_many}); },
                 "through: must have at most 1000 points, got 1001");
}

}  // namespace
}  // namespace carom::lab
