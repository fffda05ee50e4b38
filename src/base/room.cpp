#include "base/room.hpp"

#include <algorithm>

#ifdef __linux__
#include <sys/mman.h>

#include <memory>
#endif

namespace carom {

void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t kHugePage = std::size_t{2} << 20U;
  if (std::align(kHugePage, kHugePage, block, bytes) != nullptr) {
    madvise(block, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);  // A refusal only costs time.
  }
#endif
}

std::size_t with_some_to_spare(std::size_t count, std::size_t bytes_in_value) {
  constexpr std::size_t kBytesInShortList = std::size_t{32} << 10U;
  return count + std::max(count / 8, std::min(count, kBytesInShortList / bytes_in_value)) + 64;
}

}  // namespace carom
