#include "base/radix_sort.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/random.hpp"

namespace carom {
namespace {

TEST(RadixSort, IsAStableSortWhicheverBytesDiffer) {
  for (const std::uint64_t varying :
       {0ULL, 0x7ULL, 0x0300'0000'0001'8000ULL, 0xffff'ffff'ffff'ffffULL}) {
    for (const std::uint32_t count : {0U, 1U, 1000U}) {
      std::vector<Keyed> items(count);
      for (std::uint32_t at = 0; at < count; ++at) items[at] = {mix_bits(at) | ~varying, at};
      std::vector<Keyed> sorted = items;
      std::ranges::sort(sorted, {}, [](Keyed item) { return std::pair(item.key, item.value); });
      std::vector<Keyed> scratch;
      radix_sort(items, scratch);
      EXPECT_TRUE(std::ranges::equal(items, sorted, {}, &Keyed::value, &Keyed::value));
    }
  }
}

}  // namespace
}  // namespace carom
