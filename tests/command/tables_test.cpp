#include "scene/tables.hpp"

#include "scene/labels.hpp"
#include "scene/summary.hpp"

#include <carom/scene.hpp>

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

namespace carom {
namespace {

using Cells = std::vector<std::string>;

World world_of_names(const Cells& names) {
  World world({.bounds = {BoundsType::kOpen}});
  double x = 0;
  for (const std::string& name : names) world.add_disc({.name = name, .position = {x += 100, 0}});
  return world;
}

Cells body_column(const World& world) {
  Cells cells;
  write_trace_rows(world, world.bodies(), [&](std::string_view row) {
    row.remove_prefix(row.find(',') + 1);
    cells.emplace_back(row.substr(0, row.find(',')));
  });
  return cells;
}

TEST(Tables, NoNameRunsAsAFormula) {
  EXPECT_EQ(body_column(world_of_names({"=1", " @a", "＝1", "＋1", " －1", "＠a", "a=1"})),
            (Cells{"'=1", "' @a", "'＝1", "'＋1", "' －1", "'＠a", "a=1"}));
}

TEST(Labels, ANumberGivesWayToTheSameName) {
  const World world = world_of_names({"", "0", "", "", "3", "3-unnamed"});
  EXPECT_EQ(body_column(world),
            (Cells{"0-unnamed", "0", "2", "3-unnamed-unnamed", "3", "3-unnamed"}));
  EXPECT_EQ(label(world, world.bodies()[0]), "0-unnamed");
  EXPECT_NE(summary_json(world).find(R"("name": "0-unnamed")"), std::string::npos);
}

TEST(Labels, LinksAreToldApartAmongThemselves) {
  World world = world_of_names({"1"});
  const BodyId body = world.bodies()[0];
  const LinkId first = world.add_spring({.from = body, .to = Vec2{0, 0}, .stiffness = 1});
  const LinkId second = world.add_spring({.from = body, .to = Vec2{0, 0}, .stiffness = 1});
  world.add_spring({.from = body, .to = Vec2{0, 0}, .stiffness = 1, .name = "0"});
  EXPECT_EQ(Labels(world).of(first), "0-unnamed");
  EXPECT_EQ(Labels(world).of(second), "1");
}

TEST(Labels, LastWhileAnEmittedNamesakeComesAndGoes) {
  World world = read_scene(R"({
    bounds: "open",
    rows: [{count: 101, first: {position: [0, 500], radius: 1}, step: {position: [10, 0]}}],
    emitters: [{name: "1", count: 1, lifetime: 0.05}],
  })")
                    .world;
  const Cells at_first = body_column(world);
  EXPECT_EQ(at_first[1], "1");
  EXPECT_EQ(at_first[10], "10-unnamed");
  EXPECT_EQ(at_first[100], "100");

  bool met = false;
  for (int step = 0; step < 10; ++step) {
    world.step();
    met = met || world.find_body("10");
    EXPECT_EQ(body_column(world)[10], "10-unnamed");
  }
  EXPECT_TRUE(met);
  EXPECT_FALSE(world.find_body("10"));
}

}  // namespace
}  // namespace carom
