#include "base/room.hpp"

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

}  // namespace carom
