// The tables of collisions and of bodies, against the laws that they are made to show.
#include "scene/collision_table.hpp"

#include "csv.hpp"
#include "scene/tables.hpp"

#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

namespace carom {
namespace {

std::vector<CsvRow> collisions_in(const std::string& text, int steps) {
  Scene scene = read_scene(text);
  World unwatched = scene.world;
  watch_collisions(scene.world);
  CollisionTable table(scene.world);
  std::string csv = table.header(scene.units);
  for (int step = 0; step < steps; ++step) {
    scene.world.step();
    unwatched.step();
    table.write_rows([&](std::string_view row) { csv += row; });
  }
  EXPECT_EQ(scene.world.hash(), unwatched.hash());
  std::vector<CsvRow> rows = rows_of_csv(csv);
  EXPECT_EQ(rows.size(), scene.world.impact_count());
  return rows;
}

TEST(CollisionTable, CartsThatStickKeepTheirMomentumAndLoseEnergy) {
  const std::vector<CsvRow> rows = collisions_in(R"({bounds: "open", units: "SI", restitution: 0,
      bodies: [{name: "A", size: [1, 1], mass: 1, velocity: [3, 0]},
               {name: "B", size: [1, 1], mass: 2, position: [2.01, 0]}]})",
                                                 60);
  ASSERT_EQ(rows.size(), 1U);
  const CsvRow& row = rows[0];
  const std::string first = row.at("a") == "A" ? "a_" : "b_";
  const std::string second = row.at("a") == "A" ? "b_" : "a_";
  EXPECT_NEAR(row("time (s)"), 1.01 / 3, 1e-9);
  EXPECT_EQ(row(second + "mass (kg)"), 2);
  EXPECT_EQ(row(first + "vx_before (m/s)"), 3);
  EXPECT_EQ(row(first + "kinetic_before (J)"), 4.5);
  EXPECT_NEAR(row(first + "px_after (kg·m/s)"), 1, 1e-9);
  EXPECT_NEAR(row(second + "px_after (kg·m/s)"), 2, 1e-9);
  EXPECT_NEAR(row(second + "kinetic_after (J)"), 1, 1e-9);
}

TEST(CollisionTable, VelocitiesAreThoseOfTheInstantAndAWallHasNone) {
  for (const char* shape : {"radius: 1", "size: [2, 2]"}) {  // In a gas, and not.
    const std::vector<CsvRow> rows = collisions_in(
        std::string(
            "{size: [10, 10], gravity: [0, 10], restitution: 0.5, bodies: [{position: [5, 2], ") +
            shape + "}]}",
        80);
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_NEAR(rows[0]("a_vy_before"), std::sqrt(140), 1e-8);
    EXPECT_NEAR(rows[0]("a_vy_after"), -std::sqrt(140) / 2, 1e-8);
    EXPECT_EQ(rows[0].at("b"), "bounds-bottom");
    EXPECT_EQ(rows[0].at("b_kinetic_after"), "");
  }
}

TEST(CollisionTable, EachPairKeepsItsMomentumAndLosesWhatTheLedgerSays) {
  for (const char* shape : {"radius: 8", "sides: 5, radius: 8"}) {
    const std::string text =
        std::string(R"({size: [200, 200], bounds: "wrap", restitution: 0.9, friction: 0.2,
        scatter: [{count: 30, mass: 2, speed: 150, )") +
        shape + "}]}";
    const std::vector<CsvRow> rows = collisions_in(text, 60);
    EXPECT_GT(rows.size(), 30U);
    double lost = 0;
    for (const CsvRow& row : rows) {
      const auto change = [&](const std::string& what) {
        return row("a_" + what + "_after") + row("b_" + what + "_after") -
               row("a_" + what + "_before") - row("b_" + what + "_before");
      };
      EXPECT_NEAR(change("px"), 0, 1e-9);
      EXPECT_NEAR(change("py"), 0, 1e-9);
      lost -= change("kinetic");
    }
    World world = read_scene(text).world;
    for (int step = 0; step < 60; ++step) world.step();
    EXPECT_NEAR(lost, world.energy().start - world.energy().kinetic, 1e-6 * lost);
  }
}

TEST(BodyTable, HasTheMomentumAndTheEnergiesOfEachBody) {
  const Scene scene = read_scene(R"({bounds: "open", gravity: [0, -10], datum: [0, 1], bodies: [
      {radius: 1, mass: 2, position: [0, 5], velocity: [3, -4], spin: 6}, {fixed: true, mass: 7}]})");
  std::string csv = body_table_header(scene.world, scene.units);
  write_body_table_rows(scene.world, scene.world.bodies(),
                        [&](std::string_view row) { csv += row; });
  EXPECT_EQ(csv,
            "time,body,x,y,vx,vy,angle,spin,speed,mass,px,py,kinetic,rotational,potential\n"
            "0,0,0,5,3,-4,0,6,5,2,6,-8,43,18,80\n"
            "0,1,0,0,0,0,0,0,0,7,0,0,0,0,0\n");
}

TEST(BodyTable, HeadersHaveTheUnitsThatAreNamedAndStayText) {
  const World world;
  EXPECT_EQ(trace_header(world, {.length = "cm"}),
            "time (s),body,x (cm),y (cm),vx (cm/s),vy (cm/s),angle (rad),spin (rad/s)\n");
  EXPECT_TRUE(ledger_header({.time = "a,b"}).starts_with("\"time (a,b)\",kinetic,"));
}

}  // namespace
}  // namespace carom
