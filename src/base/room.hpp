#pragma once

#include <cstddef>
#include <vector>

namespace carom {

/// Asks the system to back a large block with huge pages, where it has them. Visiting a million
/// bodies out of order otherwise spends most of its time looking pages up.
void prefer_huge_pages(void* block, std::size_t bytes);

template <typename Value>
void reserve_exactly(std::vector<Value>& values, std::size_t count) {
  values.reserve(count);
  prefer_huge_pages(values.data(), values.capacity() * sizeof(Value));
}

/// Makes sure of room for `count` values, with some to spare. So a list whose length wavers from
/// step to step soon stops allocating, and a long one never takes twice what it needs.
template <typename Value>
void make_room(std::vector<Value>& values, std::size_t count) {
  if (count > values.capacity()) reserve_exactly(values, count + count / 8 + 64);
}

/// Gives a list this length, with room to spare.
template <typename Value>
void refit(std::vector<Value>& values, std::size_t count) {
  make_room(values, count);
  values.resize(count);
}

}  // namespace carom
