// A saved run that is cut short, or edited into what no world could hold, is refused by name.
#include <gtest/gtest.h>

#include <carom/carom.hpp>

#include <cmath>
#include <utility>

#include "menagerie.hpp"

namespace carom::lab {
namespace {

std::string field_refused(const std::string& text, const SceneOptions& options = {}) {
  try {
    static_cast<void>(read_scene(text, options));
  } catch (const SceneError& error) {
    return error.field();
  }
  return "accepted";
}

TEST(DamagedRun, CutShortAnywhereIsRefused) {
  const std::string text = save_run(menagerie(BoundsType::kWalls, 1));
  for (std::size_t size = 0; size < text.rfind('}'); size += 211) {
    EXPECT_EQ(field_refused(text.substr(0, size)), "") << size;
  }
}

TEST(DamagedRun, MistakeIsNamed) {
  const std::string text = save_run(menagerie(BoundsType::kWalls, 30));
  for (const std::string edit : {"carom=2",
                                 "rate=30",
                                 "bodies[1].id=268435456",
                                 "bodies[1].id=5",
                                 "bodies[1].number=0",
                                 "bodies[0].radius=-1",
                                 "bodies[0].position=[-5,0]",
                                 "bodies[1].velocity=[1,0]",
                                 "bodies[0].position=[1e160,0]",
                                 "bodies[0].velocity=[0,1e308]",
                                 "bodies[0].spin=-1e160",
                                 "bodies[2].name=peg",
                                 "links[0].id=0",
                                 "links[0].length=0",
                                 "links[1].stiffness=-1",
                                 "links[1].stiffness=1e308",
                                 "links[0].shift=[1e160,0]",
                                 "links[0].type=hinge",
                                 "walls[1].id=2",
                                 "walls[1].radius=0",
                                 "forces[0].id=99",
                                 "forces[0].constant=-1",
                                 "emitters[0].wait=-1",
                                 "emitters[0].rate=-1",
                                 "blobs[0].skin=[1,2,3,4,5,6]",
                                 "blobs[0].rest_area=0",
                                 "blobs[0].rest_area=1e-308",
                                 "blobs[0].rest_area=1e308",
                                 "blobs[0].pressure=1e308",
                                 "grabs[0].body=7",
                                 "saved_run.body_ids={slots:200000000}",
                                 "saved_run.link_ids={spare:[1]}",
                                 "solver.bodies[0].batch=77",
                                 "solver.bodies[0].first_contact=9999",
                                 "solver.bodies[0].sleeps_in=3",
                                 "solver.links[0].link=9999",
                                 "solver.cached_island.rows=[2,2]",
                                 "solver.cached_island.anchors=[[1,2]]",
                                 "solver.cached_island.intervals_left=1",
                                 "solver.cached_island.strain=-1",
                                 "view=[0,0,0,0]"}) {
    EXPECT_EQ(field_refused(text, {.overrides = {edit}}), edit.substr(0, edit.find('=')));
  }
  EXPECT_EQ(field_refused(text, {.overrides = {"links[0].to.body=7"}}), "links[0].to");
  EXPECT_EQ(field_refused(text, {.overrides = {"solver.contacts=[{owner:1,next:0}]"}}),
            "solver.contacts[0].next");
}

TEST(DamagedRun, MistakeInAJointOrASurfaceIsNamed) {
  const std::string text = save_run(workshop(BoundsType::kWalls, 30));
  for (const std::string edit : {"joints[0].id=0",
                                 "joints[1].number=0",
                                 "joints[0].type=rod",
                                 "joints[0].axis=[0,0]",
                                 "joints[2].axis=[1,0]",
                                 "joints[0].limits=[1,0]",
                                 "joints[0].motor.torque=-1",
                                 "joints[0].stiffness=-1",
                                 "joints[0].damping=1e308",
                                 "joints[0].shift=[1e160,0]",
                                 "joints[0].to.at=[1e160,0]",
                                 "joints[0].rest_angle=1e308",
                                 "joints[0].ratio=2",
                                 "joints[4].ratio=0",
                                 "joints[4].stiffness=1",
                                 "joints[3].name=肘",
                                 "links[0].solid=true",
                                 "bodies[0].one_way=[0,0]",
                                 "bodies[0].spin_drag=-1",
                                 "walls[1].angles=[1,1]",
                                 "saved_run.joint_ids={spare:[1]}",
                                 "solver.joints[0].joint=9999",
                                 "solver.joints[0].row_forces=[1]"}) {
    EXPECT_EQ(field_refused(text, {.overrides = {edit}}), edit.substr(0, edit.find('=')));
  }
  EXPECT_EQ(field_refused(text, {.overrides = {"joints[0].to.body=7"}}), "joints[0].to");
  EXPECT_EQ(field_refused(text, {.overrides = {"links[0].type=rod"}}), "links[0].through");
}

TEST(DamagedRun, LedgerThatOverflowsIsRefused) {
  const std::string text = save_run(menagerie(BoundsType::kWalls, 30));
  EXPECT_EQ(field_refused(text, {.overrides = {"saved_run.energy.lost={drag:1e308,breaks:1e308}"}}),
            "saved_run.energy");
}

TEST(DamagedRun, IsNotMistakenForOneAtTheLimits) {
  for (const double radius : {1e-28, 1e28}) {
    Scene scene{.world = World({.bounds = {.type = BoundsType::kOpen}})};
    scene.world.add_blob({.position = {}, .radius = radius, .mass = 1});
    scene.world.add_disc({.position = {limits::kMaxMagnitude, 0},
                          .velocity = {-limits::kMaxMagnitude, 0},
                          .spin = limits::kMaxMagnitude,
                          .mass = limits::kMaxMass});
    scene.world.step();
    EXPECT_EQ(field_refused(save_run(scene)), "accepted") << radius;
  }
}

TEST(DamagedRun, IsNeverWritten) {
  EXPECT_THROW(World().add_disc({.name = "caf\xE9"}), Error);
  EXPECT_THROW(static_cast<void>(save_run(Scene{.view = Box{0, 0, std::nan(""), 1}})), Error);
  EXPECT_THROW(static_cast<void>(save_run(Scene{.trails = {.seconds = -1}})), Error);
}

}  // namespace
}  // namespace carom::lab
