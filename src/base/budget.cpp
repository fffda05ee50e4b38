#include "base/budget.hpp"

#include <algorithm>

namespace carom {
namespace {

// Two discs need 314,159 events to count six digits of pi.
constexpr std::int64_t kEventsPerStep = 500'000;
constexpr std::int64_t kEventsPerBody = 100;

// Enough for that many events, unless each has unusually many neighbours.
constexpr std::uint64_t kWorkPerStep = 30'000'000;
constexpr std::uint64_t kWorkPerPart = 6000;  // A body or a link.
// Planned work runs in tight loops, so more of it fits in the same time.
constexpr std::uint64_t kPlannedPerSpent = 4;

/// Links are substepped as if the rate were at least 60, so a long step allows them more.
std::uint64_t frames_in_step(double rate) {
  return static_cast<std::uint64_t>(std::clamp(60 / rate, 1.0, 64.0));
}

}  // namespace

Budget::Budget(std::size_t bodies, std::size_t links, double rate)
    : events_left(kEventsPerStep + kEventsPerBody * static_cast<std::int64_t>(bodies)),
      allowance_(kWorkPerStep + kWorkPerPart * (bodies + links * frames_in_step(rate))) {}

bool Budget::allows_another_interval() const {
  return !is_spent() && planned_ <= kPlannedPerSpent * allowance_;
}

void Budget::give_up() { throw Overrun{}; }

}  // namespace carom
