#include <gtest/gtest.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <thread>
#include <vector>

#include "base/once.hpp"
#include "base/workers.hpp"

namespace carom {
namespace {

constexpr std::size_t kEnoughToShare = 1'000'000;

TEST(Workers, DoEachTaskOnce) {
  for (const int limit : {0, 1, 2, 3}) {
    Workers workers(limit);
    for (const std::size_t count : {0, 1, 2, 3, 7, 8, 1001}) {
      std::vector<std::atomic<int>> calls(count);
      workers.for_each(count, kEnoughToShare, [&](std::size_t task) { ++calls.at(task); });
      for (const auto& each : calls) ASSERT_EQ(each, 1) << count << " tasks, limit " << limit;
    }
  }
}

TEST(Workers, TakeOverTheTasksOfAThreadThatIsHeldUp) {
  Workers workers(2);
  if (workers.count() < 2) GTEST_SKIP() << "There is only one thread.";
  constexpr std::size_t kTasks = 10;
  std::atomic<std::size_t> done = 0;
  // With equal shares this would never end.
  workers.for_each(kTasks, kEnoughToShare, [&](std::size_t task) {
    while (task == 0 && done < kTasks - 1) std::this_thread::yield();
    ++done;
  });
  EXPECT_EQ(done, kTasks);
}

TEST(Once, WorksOnceInARoundAndIsDoneForWhoeverAsks) {
  Workers workers(2);
  Once once;
  std::uint64_t works = 0;
  for (std::uint64_t round = 1; round <= 1000; ++round) {
    workers.for_each(4, kEnoughToShare, [&](std::size_t) {
      once.run(round, [&] {
        std::this_thread::yield();
        ++works;
      });
      EXPECT_EQ(works, round);
    });
  }
}

TEST(Once, IsLeftNeitherLockedNorDoneByWorkThatThrows) {
  Once once;
  EXPECT_THROW(once.run(1, [] { throw std::runtime_error("no memory"); }), std::runtime_error);
  bool has_run = false;
  once.run(1, [&] { has_run = true; });
  EXPECT_TRUE(has_run);
}

}  // namespace
}  // namespace carom
