// Watches the memory of this process.
#pragma once

#include <cstddef>

namespace carom::bench {

/// The calls of `new` so far, on any thread.
std::size_t allocation_count();
/// What is allocated now, whether it has been touched or not.
std::size_t allocated_bytes();

}  // namespace carom::bench
