#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace carom {

/// Memory that is given out piece by piece, and taken back all at once.
///
/// Among many lists whose lengths waver, some list is always setting a record, but their sum seldom
/// does. So lists that share an arena soon stop allocating.
class Arena {
 public:
  /// It then has no block, and allocates each piece alone, where the sanitizer can watch over it.
#ifdef __has_feature
  static constexpr bool kIsSanitized = __has_feature(address_sanitizer) != 0;
#else
  static constexpr bool kIsSanitized = false;
#endif

  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  Arena(Arena&&) = delete;
  Arena& operator=(Arena&&) = delete;
  ~Arena();

  /// Voids all that was taken. If that nearly filled the arena's block, it gets a larger one.
  void reset() {
    const std::size_t taken = taken_.load(std::memory_order_relaxed);
    taken_.store(0, std::memory_order_relaxed);
    if (taken + kSpareBytes / 2 >= size_) enlarge_for(taken);
  }

  /// Whole cache lines, not cleared. Several threads may take at once.
  [[nodiscard]] void* take_bytes(std::size_t bytes);

  /// Values are only default-initialized, so plain numbers hold anything. None is ever destroyed.
  template <typename Value>
  [[nodiscard]] std::span<Value> take(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<Value>);
    auto* const values = static_cast<Value*>(take_bytes(count * sizeof(Value)));
    std::uninitialized_default_construct_n(values, count);
    return {values, count};
  }

  template <typename Value>
  [[nodiscard]] Value* copy(const Value& value) {
    static_assert(std::is_trivially_destructible_v<Value>);
    return new (take_bytes(sizeof(Value))) Value(value);
  }

 private:
  struct Block;

  // Enough for whatever a small scene may come to do.
  static constexpr std::size_t kSpareBytes = std::size_t{48} << 10U;

  void enlarge_for(std::size_t bytes);
  std::byte* add_block(std::size_t bytes);
  void free_blocks();

  std::byte* start_ = nullptr;
  std::size_t size_ = 0;
  std::atomic<std::size_t> taken_ = 0;
  // The arena's own, and one for each piece that did not fit.
  std::atomic<Block*> blocks_ = nullptr;
};

}  // namespace carom
