// Joints in the window: picking, cutting, dragging, placing, plotting and rewinding.
#include "playing.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

namespace carom::app {
namespace {

constexpr std::string_view kEngine = R"({gravity: [0, 100], restitution: 0,
  bodies: [{name: "crank", position: [200, 300], radius: 60},
           {name: "rod", position: [350, 300], length: 200, radius: 6},
           {name: "piston", position: [450, 300], size: [60, 40]},
           {name: "pinion", position: [200, 150], radius: 30}],
  hinges: [{name: "axle", to: "crank", motor: {speed: 3}},
           {name: "big end", from: "crank", to: "rod", at: [250, 300]},
           {name: "small end", from: "rod", to: "piston"},
           {name: "shaft", to: "pinion"}],
  sliders: [{name: "bore", to: "piston", limits: [-110, 200]}],
  gears: [{name: "mesh", from: "crank", to: "pinion", ratio: -2}]})";

constexpr std::string_view kCart = R"(
  bodies: [{name: "cart", position: [400, 300], size: [100, 20], velocity: [5, 0]},
           {name: "back", position: [360, 330], radius: 15, velocity: [5, 0]},
           {name: "front", position: [440, 330], radius: 15, velocity: [5, 0]}],
  wheels: [{from: "cart", to: "back"}, {from: "cart", to: "front"}]})";

class PlayingWithJoints : public Playing {
 protected:
  [[nodiscard]] Player open_scene(std::string_view scene) const {
    write("s.json5", scene);
    return Player({.scene = {.name = path("s.json5")}});
  }

  static JointId joint(const Player& player, const char* name) {
    return player.world().find_joint(name).value();
  }

  /// The most that any hinge or wheel has come apart.
  static double widest_gap(const World& world) {
    double widest = 0;
    for (const JointId each : world.joints()) {
      if (world.type(each) == JointType::kGear) continue;
      const auto [from, to] = world.segment(each);
      widest = std::max(widest, length(to - from - world.axis(each) * world.offset(each)));
    }
    return widest;
  }

  static draw::Viewport viewport() { return draw::viewport_of({0, 0, 800, 600}); }
};

TEST_F(PlayingWithJoints, EachOfThoseThatShareAPlaceCanBePicked) {
  const Player player = open_scene(kEngine);
  const auto name_at = [&](Vec2 place) {
    const JointId found = joint_at(player.world(), place, viewport());
    return found ? player.world().name(found) : "";
  };
  EXPECT_EQ(name_at({202, 301}), "axle");
  EXPECT_EQ(name_at({211, 300}), "mesh");
  EXPECT_EQ(name_at({200, 139}), "mesh");
  EXPECT_EQ(name_at({450, 300}), "small end");
  EXPECT_EQ(name_at({460, 300}), "bore");
  EXPECT_EQ(name_at({380, 300}), "");  // The rail lies over the rod, which is picked there.
}

TEST_F(PlayingWithJoints, CutsAreUndoneByRewindingAndKeptByARestart) {
  Player player = open_scene(kEngine);
  const World& world = player.world();
  const JointId bore = joint(player, "bore");
  player.select(bore);
  player.step_by(20);
  const std::uint64_t hash = world.hash();
  player.step_by(25);
  cut_joints(player.timeline(), {500, 200}, {600, 280}, viewport());
  EXPECT_EQ(world.joint_count(), 6U);
  cut_joints(player.timeline(), {600, 280}, {600, 320}, viewport());
  cut_joints(player.timeline(), {150, 210}, {250, 210}, viewport());
  EXPECT_EQ(world.joint_count(), 4U);
  EXPECT_FALSE(player.selected_joint() || world.find_joint("mesh"));
  player.step_by(30);
  const std::uint64_t last_hash = world.hash();

  player.seek(20);
  EXPECT_EQ(world.hash(), hash);
  EXPECT_EQ(player.selected_joint(), bore);
  player.seek(75);
  EXPECT_EQ(world.hash(), last_hash);
  player.restart();
  EXPECT_EQ(world.joint_count(), 4U);
  player.discard_changes();
  EXPECT_EQ(world.joint_count(), 6U);
}

TEST_F(PlayingWithJoints, RewindingMendsOneThatBroke) {
  Player player =
      open_scene(R"({gravity: [0, 100], bodies: [{name: "a", position: [500, 100], mass: 1}],
      hinges: [{to: "a", at: [400, 100], strength: 200}]})");
  player.step_by(150);
  EXPECT_EQ(player.world().joint_count(), 0U);
  player.seek(40);
  EXPECT_EQ(player.world().joint_count(), 1U);
}

TEST_F(PlayingWithJoints, PlotsHaveTheTravelAndTheLoadsFromTheStart) {
  Player player = open_scene(kEngine);
  player.step_by(30);
  const World& world = player.world();
  const auto reading_of = [&](const char* name) {
    const std::vector<Reading::Joint>& all = player.timeline().readings().at(30).joints;
    const auto found = std::ranges::find(all, joint(player, name), &Reading::Joint::id);
    return found == all.end() ? Reading::Joint{} : *found;
  };
  EXPECT_NEAR(reading_of("axle").travel, 1.5, 0.03);
  const double turn = world.angle(joint(player, "axle"));
  EXPECT_NEAR(reading_of("bore").travel,
              50 * std::cos(turn) + std::sqrt(40000 - square(50 * std::sin(turn))) - 250, 0.05);
  EXPECT_EQ(reading_of("axle").torque, world.torque(joint(player, "axle")));
  const double weight = 100 * world.mass(body(player, "pinion"));
  EXPECT_NEAR(reading_of("shaft").force, weight, 1e-3 * weight);
}

TEST_F(PlayingWithJoints, SelectedOneIsRecordedAmongManyAndOutlastsAReload) {
  std::string scene = "{bounds: 'open', bodies: [{name: 'a'}], welds: [";
  for (int index = 0; index < 20; ++index)
    scene += "{to: 'a', name: 'w" + std::to_string(index) + "'},";
  Player player = open_scene(scene + "]}");
  player.select(joint(player, "w19"));
  EXPECT_FALSE(player.selected());
  player.step_by(1);
  EXPECT_EQ(player.timeline().readings().back().joints.at(0).id, joint(player, "w19"));

  write("s.json5", "{bounds: 'open', bodies: [{name: 'a'}], hinges: [{to: 'a', name: 'w19'}]}");
  play(player, 1);
  EXPECT_EQ(player.world().type(player.selected_joint()), JointType::kHinge);
}

TEST_F(PlayingWithJoints, DraggedMachineStaysJoined) {
  Player player = open_scene("{gravity: [0, 100], " + std::string(kCart));
  drag(player, "back", {-100, -100}, 60);
  play(player, 0.5);
  EXPECT_LT(length(player.world().position(body(player, "back")) - Vec2{260, 230}), 3);
  EXPECT_LT(widest_gap(player.world()), 0.05);
}

TEST_F(PlayingWithJoints, LooseMachineIsPlacedInOnePiece) {
  Player player = open_scene('{' + std::string(kCart));
  place(player, body(player, "back"), {900, 900});
  const World& world = player.world();
  EXPECT_LT(length(world.position(body(player, "front")) - Vec2{785, 585}), 1e-9);
  EXPECT_LT(widest_gap(world), 1e-9);
  EXPECT_EQ(world.velocity(body(player, "cart")), (Vec2{5, 0}));

  Player wrapped = open_scene("{bounds: 'wrap', " + std::string(kCart));
  place(wrapped, body(wrapped, "back"), {790, 10});
  EXPECT_LT(length(wrapped.world().position(body(wrapped, "cart")) - Vec2{30, 580}), 1e-9);
  EXPECT_LT(widest_gap(wrapped.world()), 1e-9);
}

TEST_F(PlayingWithJoints, AnchoredMachineIsPosedThroughItsJointsAndRestartsSo) {
  Player player = open_scene(kEngine);
  const World& world = player.world();
  player.step_by(5);
  const BodyId crank = body(player, "crank");
  player.hand().take_body(player.timeline(), body(player, "piston"), {}, false);
  player.hand().aim_at({400, 200});
  player.hand().move(player.timeline(), 1);
  player.hand().let_go(player.timeline());
  for (int restarts = 0; restarts < 2; ++restarts) {
    EXPECT_LT(length(world.position(body(player, "piston")) - Vec2{400, 300}), 1);
    EXPECT_NEAR(world.angle(crank), std::acos(0.125), 0.03);
    EXPECT_NEAR(world.angle(body(player, "pinion")), -2 * world.angle(crank), 1e-3);
    EXPECT_LT(widest_gap(world), 0.05);
    EXPECT_EQ(world.spin(crank), 0);
    EXPECT_EQ(world.motor(joint(player, "axle")), Motor{.speed = 3});
    player.restart();
  }
}

TEST_F(PlayingWithJoints, GearIsPosedByItsRim) {
  Player player = open_scene(kEngine);
  player.hand().take_body(player.timeline(), body(player, "pinion"), {25, 0}, false);
  for (const Vec2 pointer : {Vec2{200, 175}, Vec2{175, 150}, Vec2{200, 125}}) {
    player.hand().aim_at(pointer);
    player.hand().move(player.timeline(), 1);
  }
  EXPECT_NEAR(player.world().angle(joint(player, "axle")), -0.75 * std::numbers::pi, 0.03);
}

TEST_F(PlayingWithJoints, PoseStopsAtALimitAndBreaksNothing) {
  Player player = open_scene(R"({bodies: [{name: "bob", position: [400, 300]}],
      hinges: [{name: "pivot", to: "bob", at: [400, 100], limits: [-0.5, 0.5], stiffness: 1e9, strength: 1}]})");
  player.set_paused(true);
  place(player, body(player, "bob"), {700, 100});
  EXPECT_NEAR(player.world().angle(joint(player, "pivot")), -0.5, 1e-3);
  EXPECT_LT(widest_gap(player.world()), 0.05);
}

TEST_F(PlayingWithJoints, PinnedPartRestartsAtTheAngleThatItsJointNeeds) {
  Player player = open_scene(R"({gravity: [0, 100],
      bodies: [{name: "bar", position: [500, 100], size: [200, 10]}], hinges: [{to: "bar", at: [400, 100]}]})");
  player.step_by(60);
  toggle_pin(player.timeline(), body(player, "bar"));
  player.restart();
  EXPECT_GT(player.world().angle(body(player, "bar")), 0.3);
  EXPECT_LT(widest_gap(player.world()), 0.05);
}

}  // namespace
}  // namespace carom::app
