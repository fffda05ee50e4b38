#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <new>
#include <vector>

#include "base/arena_list.hpp"
#include "base/workers.hpp"

namespace carom {
namespace {

TEST(Arena, ListsThatGrowSideBySideKeepTheirValues) {
  Arena arena;
  // The first round outgrows the arena's block, and the second fits in its new one.
  for (int round = 0; round < 2; ++round) {
    arena.reset();
    ArenaList<int> evens;
    ArenaList<double> halves;
    restart_all(arena, evens, halves);
    for (int at = 0; at < 50'000; ++at) {
      evens.push_back(2 * at);
      halves.push_back(at / 2.0);
    }
    for (int at = 0; at < 50'000; ++at) {
      ASSERT_EQ(evens[at], 2 * at);
      ASSERT_EQ(halves[at], at / 2.0);
    }
  }
}

TEST(Arena, AListMayAppendOneOfItsOwnValuesAsItGrows) {
  Arena arena;
  arena.reset();
  ArenaList<int> list;
  list.restart(arena, 1, 7);
  while (list.size() < 1000) list.push_back(list[0]);
  EXPECT_EQ(std::count(list.begin(), list.end(), 7), 1000);
}

TEST(Arena, GoesOnAfterARequestThatCouldNotBeMet) {
  if (Arena::kIsSanitized) GTEST_SKIP() << "A sanitizer ends the program at such a request.";
  Arena arena;
  arena.reset();
  EXPECT_THROW(static_cast<void>(arena.take_bytes(~std::size_t{0} / 4)), std::bad_alloc);
  EXPECT_THROW(arena.reset(), std::bad_alloc);
  arena.reset();
  EXPECT_NE(arena.take_bytes(100), nullptr);
}

TEST(Arena, ThreadsGetCacheLinesOfTheirOwn) {
  constexpr std::size_t kPieces = 20'000;
  Arena arena;
  Workers workers(2);
  std::vector<std::uintptr_t> places(kPieces);
  for (int round = 0; round < 2; ++round) {
    arena.reset();
    workers.for_each(kPieces, kPieces, [&](std::size_t piece) {
      places[piece] = std::bit_cast<std::uintptr_t>(arena.take_bytes(1 + piece % 64));
    });
    std::sort(places.begin(), places.end());
    EXPECT_EQ(std::adjacent_find(places.begin(), places.end()), places.end());
    EXPECT_TRUE(std::all_of(places.begin(), places.end(), [](auto at) { return at % 64 == 0; }));
  }
}

}  // namespace
}  // namespace carom
