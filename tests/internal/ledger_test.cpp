// No ordinary scene upsets the ledger, so these tests do it by hand.
#include <gtest/gtest.h>

#include <carom/carom.hpp>

#include "state/state.hpp"
#include "world/internals.hpp"

namespace carom {
namespace {

/// Whether a disc that gains this share of its energy from nowhere is warned of.
bool warns_of_gain(double share, bool is_booked_as_loss) {
  World world({.bounds = {.type = BoundsType::kOpen}});
  world.add_disc({.position = {}, .velocity = {100, 0}, .radius = 1});
  world.step();
  Tally& tally = Internals::state(world).tally;
  const double gain = share * tally.start_energy;
  tally.start_energy -= gain;
  if (is_booked_as_loss) tally.lost.impacts -= gain;
  return !world.warnings().empty();
}

TEST(Ledger, WarnsOfAnErrorThatNothingElseReports) {
  EXPECT_TRUE(warns_of_gain(0.02, false));
  EXPECT_TRUE(warns_of_gain(-0.02, false));
  EXPECT_FALSE(warns_of_gain(0.005, false));
}

TEST(Ledger, WarnsOfAGainThatHidesAsANegativeLoss) {
  EXPECT_TRUE(warns_of_gain(0.02, true));
  EXPECT_FALSE(warns_of_gain(0.005, true));
}

}  // namespace
}  // namespace carom
