// Random calls and random scenes: see Trial for what must hold. A failing case shrinks to fewer
// calls, and lists them.
#include <rapidcheck.h>

#include <cstdint>
#include <string>
#include <vector>

#include "expect.hpp"
#include "trial.hpp"

// Needs GoogleTest first.
#include <rapidcheck/gtest.h>
#include <sstream>

namespace carom::lab {
namespace {

rc::Gen<std::uint64_t> any_seed() {
  return rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
}

std::vector<std::uint64_t> up_to(int most_seeds) {
  return *rc::gen::resize(most_seeds, rc::gen::container<std::vector<std::uint64_t>>(any_seed()));
}

void require(const Trial& trial, const std::string& flaw) {
  if (!flaw.empty()) RC_FAIL(trial.log() + flaw);
}

void try_scene(Odds odds, int steps) {
  Trial trial(*any_seed(), odds);
  for (const std::uint64_t seed : up_to(8)) require(trial, trial.add(seed));
  for (int step = 0; step < steps; ++step) require(trial, trial.step());
}

RC_GTEST_PROP(AnyCalls, KeepTheWorldSoundOrChangeNothing, ()) {
  Trial trial(*any_seed(), {.bad = 0.01});
  for (const std::uint64_t seed : up_to(60)) require(trial, trial.act(seed));
  require(trial, trial.compare());
}

RC_GTEST_PROP(AnyParts, StayFiniteAndInsideAndGainNoEnergyUnannounced, ()) { try_scene({}, 10); }

// Some of these take a step's whole budget, so it tries a fifth as many as the others do.
TEST(AnyParts, OfExtremeValuesStayFiniteAndInside) {
  rc::detail::TestParams params = rc::detail::configuration().testParams;
  params.maxSuccess /= 5;
  const auto result = rc::detail::checkTestable([] { try_scene({.extreme = 0.03}, 2); },
                                                rc::detail::TestMetadata{}, params);
  std::ostringstream account;
  rc::detail::printResultMessage(result, account);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << account.str();
}

}  // namespace
}  // namespace carom::lab
