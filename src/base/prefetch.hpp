#pragma once

#include <cstddef>
#include <vector>

namespace carom {

/// Starts to bring a value into the cache.
template <typename Value>
[[gnu::always_inline]] inline void prefetch(const Value& value) {
#ifdef __wasm__
  // WebAssembly has no such hint. But a few loads in a row at least wait for memory together.
  [[maybe_unused]] static volatile char sink;
  sink = *reinterpret_cast<const char*>(&value);
#else
  __builtin_prefetch(&value);
  // GCC takes a function that only prefetches for one that does nothing, and drops its calls.
  asm volatile("");
#endif
}

/// Does so for a small value that may lie across two cache lines.
template <typename Value>
[[gnu::always_inline]] inline void prefetch_both_ends(const Value& value) {
  prefetch(value);
  prefetch(reinterpret_cast<const char*>(&value)[sizeof(Value) - 1]);
}

/// And for every cache line of a large value.
template <typename Value>
[[gnu::always_inline]] inline void prefetch_all(const Value* value) {
  const auto* const bytes = reinterpret_cast<const char*>(value);
  for (std::size_t line = 0; line < sizeof(Value); line += 64) prefetch(bytes[line]);
}

/// And for where a vector will soon grow to. A write that misses the cache holds up later ones.
template <typename Value>
[[gnu::always_inline]] inline void prefetch_end(const std::vector<Value>& values) {
  constexpr std::size_t kAhead = 2;
  if (values.size() + kAhead >= values.capacity()) return;
  prefetch_all(values.data() + values.size() + kAhead);
}

}  // namespace carom
