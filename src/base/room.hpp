#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <vector>

namespace carom {

/// Asks the system to back a large block with huge pages, where it has them. Visiting a million
/// bodies out of order otherwise spends most of its time looking pages up.
void prefer_huge_pages(void* block, std::size_t bytes);

template <typename Value>
[[gnu::noinline]] void reserve_exactly(std::vector<Value>& values, std::size_t count) {
  values.reserve(count);
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some lists hold pointers.
  prefer_huge_pages(values.data(), values.capacity() * sizeof(Value));
}

/// A list that may be long enough for huge pages, which are also far quicker to touch at first.
template <typename Value>
std::vector<Value> list_of(std::size_t count, const Value& value = {}) {
  std::vector<Value> values;
  reserve_exactly(values, count);
  values.assign(count, value);
  return values;
}

/// A short list wavers most, and gets as much again. A long one gets an eighth.
constexpr std::size_t with_some_to_spare(std::size_t count) {
  constexpr std::size_t kShort = 256;
  return count + std::max(count / 8, std::min(count, kShort)) + 64;
}

/// Makes sure of room for `count` values, with some to spare, so that a list whose length wavers
/// from step to step soon stops allocating.
template <typename Value>
void make_room(std::vector<Value>& values, std::size_t count) {
  if (count > values.capacity()) reserve_exactly(values, with_some_to_spare(count));
}

/// An empty list with room for a few, for one that may not be needed until long after the start.
template <typename Value>
std::vector<Value> roomy_list() {
  std::vector<Value> values;
  make_room(values, 1);
  return values;
}

/// Gives a list this length, with room to spare.
template <typename Value>
void refit(std::vector<Value>& values, std::size_t count) {
  make_room(values, count);
  values.resize(count);
}

/// The same, with every value alike.
template <typename Value>
void refill(std::vector<Value>& values, std::size_t count,
            const std::type_identity_t<Value>& value = {}) {
  values.clear();
  make_room(values, count);
  values.assign(count, value);
}

}  // namespace carom
