#pragma once

namespace carom {

/// Starts to bring a value into the cache.
template <typename Value>
[[gnu::always_inline]] inline void prefetch(const Value& value) {
  __builtin_prefetch(&value);
  // GCC takes a function that only prefetches for one that does nothing, and drops its calls.
  asm volatile("");
}

}  // namespace carom
