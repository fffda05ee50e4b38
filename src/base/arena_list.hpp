#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "base/arena.hpp"

namespace carom {

/// The part of an ArenaList that is the same for every type, so that it is compiled only once.
struct ArenaBuffer {
  Arena* arena = nullptr;
  void* data = nullptr;
  std::size_t size = 0;
  std::size_t capacity = 0;

  /// Moves to a piece with room for at least `count` values.
  void grow(std::size_t count, std::size_t bytes_in_value);
};

/// Like a vector, with its values in an Arena. It must be restarted after each reset of that,
/// before any other use.
template <typename Value>
class ArenaList {
 public:
  using value_type = Value;  // NOLINT(readability-identifier-naming): std::span asks for it.

  ArenaList() = default;
  ArenaList(const ArenaList&) = delete;
  ArenaList& operator=(const ArenaList&) = delete;
  // Both lists then have the same values, so that a list of lists can be moved as bytes.
  ArenaList(ArenaList&&) noexcept = default;
  ArenaList& operator=(ArenaList&&) noexcept = default;
  ~ArenaList() = default;

  /// Makes it empty. It takes no memory until it needs some.
  void restart(Arena& arena) { buffer_ = {&arena}; }
  /// Makes it `count` copies of a value.
  void restart(Arena& arena, std::size_t count, const Value& value) {
    restart(arena);
    resize(count, value);
  }

  void reserve(std::size_t count) {
    // Values are moved as bytes, and never destroyed.
    static_assert(std::is_trivially_move_constructible_v<Value> &&
                  std::is_trivially_destructible_v<Value>);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some lists hold pointers.
    constexpr std::size_t kBytes = sizeof(Value);
    constexpr std::size_t kFewest = 256 / kBytes;
    if (count > buffer_.capacity) [[unlikely]]
      buffer_.grow(std::max(count, kFewest), kBytes);
  }
  void resize(std::size_t count, const Value& value) {
    reserve(count);
    if (count > size()) std::uninitialized_fill(end(), begin() + count, value);
    buffer_.size = count;
  }
  /// New values are only default-initialized, so plain numbers hold anything.
  void resize(std::size_t count) {
    reserve(count);
    for (std::size_t at = size(); at < count; ++at) new (data() + at) Value;
    buffer_.size = count;
  }
  void clear() { buffer_.size = 0; }
  /// Drops the values from `place` on.
  void cut_at(const Value* place) { buffer_.size = static_cast<std::size_t>(place - begin()); }
  template <typename Test>
  void erase_if(const Test& test) {
    cut_at(std::remove_if(begin(), end(), test));
  }

  template <typename... Arguments>
  Value& emplace_back(Arguments&&... arguments) {
    reserve(size() + 1);
    return *new (data() + buffer_.size++) Value(std::forward<Arguments>(arguments)...);
  }
  void push_back(const Value& value) { emplace_back(value); }
  void pop_back() { --buffer_.size; }

  [[nodiscard]] std::size_t size() const { return buffer_.size; }
  [[nodiscard]] std::size_t capacity() const { return buffer_.capacity; }
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] Value* data() { return static_cast<Value*>(buffer_.data); }
  [[nodiscard]] const Value* data() const { return static_cast<const Value*>(buffer_.data); }
  [[nodiscard]] Value* begin() { return data(); }
  [[nodiscard]] const Value* begin() const { return data(); }
  [[nodiscard]] Value* end() { return data() + size(); }
  [[nodiscard]] const Value* end() const { return data() + size(); }
  [[nodiscard]] Value& operator[](std::size_t index) { return data()[index]; }
  [[nodiscard]] const Value& operator[](std::size_t index) const { return data()[index]; }
  [[nodiscard]] Value& back() { return data()[size() - 1]; }

 private:
  ArenaBuffer buffer_;
};

template <typename... Values>
void restart_all(Arena& arena, ArenaList<Values>&... lists) {
  (lists.restart(arena), ...);
}

}  // namespace carom
