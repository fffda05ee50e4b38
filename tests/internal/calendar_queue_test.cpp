#include "base/calendar_queue.hpp"

#include <gtest/gtest.h>

#include <compare>
#include <limits>
#include <set>

#include "base/random.hpp"

namespace carom {
namespace {

struct Timed {
  double time = 0;
  int number = 0;

  friend auto operator<=>(const Timed&, const Timed&) = default;
};

TEST(CalendarQueue, GivesEventsInOrderHoweverTheyCrowd) {
  Random random(1);
  CalendarQueue<Timed> queue;
  for (const unsigned buckets : {0U, 1000U, 64U}) {
    queue.reset(buckets, 5, 2);
    queue.push({std::numeric_limits<double>::quiet_NaN()});
    std::set<Timed> waiting;
    for (int number = 0; number < 3000 || !waiting.empty(); ++number) {
      if (waiting.empty() || (number < 3000 && random.fraction() < 0.7)) {
        // A third come at either end of the span, and some before the last that was taken.
        const Timed event{number % 3 == 0 ? 5.0 + number % 2 * 2 : random.within({5, 7}), -number};
        queue.push(event);
        waiting.insert(event);
      } else {
        ASSERT_EQ(queue.top().number, waiting.begin()->number);
        ASSERT_EQ(queue.pop().number, waiting.begin()->number);
        waiting.erase(waiting.begin());
      }
      ASSERT_EQ(queue.size(), waiting.size());
    }
  }
}

}  // namespace
}  // namespace carom
