// Files that version 1 wrote open whole. Beside each is the inventory of the scene that was saved.
#include <gtest/gtest.h>

#include <carom/carom.hpp>

#include <cmath>

#include "inventory.hpp"
#include "menagerie.hpp"

namespace carom::lab {
namespace {

class RunOfVersion1 : public testing::TestWithParam<const char*> {
 protected:
  static std::string fixture(const char* extension) {
    return text_of(std::string("tests/compatibility/v1/runs/") + GetParam() + extension);
  }
};

TEST_P(RunOfVersion1, OpensWhole) {
  EXPECT_EQ(first_inventory(read_scene(fixture(".json"))), fixture(".txt"));
}

// This covers what the API does not tell, such as a blob's gas. A later format needs its own check.
TEST_P(RunOfVersion1, ListsTheSameThingsWhenSavedAgain) {
  const auto things = [](const std::string& run) {
    return run.substr(0, run.find("\"saved_run\""));
  };
  EXPECT_EQ(things(save_run(read_scene(fixture(".json")))), things(fixture(".json")));
}

TEST_P(RunOfVersion1, GoesOnWithItsLedgerInOrder) {
  World world = read_scene(fixture(".json")).world;
  const double time = world.time();
  const Energy before = world.energy();
  advance(world, 30);
  EXPECT_NEAR(world.time(), time + 0.5, 0.001);
  EXPECT_NEAR(world.energy().error, before.error, 0.01 * std::abs(before.start));
}

INSTANTIATE_TEST_SUITE_P(, RunOfVersion1, testing::Values("start", "walls", "wrap", "heap"),
                         [](const auto& each) { return std::string(each.param); });

}  // namespace
}  // namespace carom::lab
