#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/arena_list.hpp"
#include "base/room.hpp"

namespace carom {

/// A growing list of values for each of the keys 0, 1, 2, ... It costs nothing while all are empty.
template <typename Value, template <typename...> typename Store = std::vector>
class Lists {
 public:
  /// For a Store that is an ArenaList.
  void restart(Arena& arena) { restart_all(arena, firsts_, nodes_); }
  /// The same, with room for so many keys, and so many values in all.
  void restart(Arena& arena, std::size_t keys, std::size_t values) {
    firsts_.restart(arena, keys, kEnd);
    nodes_.restart(arena);
    nodes_.reserve(values);
  }
  /// For one that is a vector.
  void restart(std::size_t keys, std::size_t values) {
    refill(firsts_, keys, kEnd);
    nodes_.clear();
    make_room(nodes_, values);
  }
  void clear() {
    firsts_.clear();
    nodes_.clear();
  }

  void add(std::uint32_t key, const Value& value) {
    if (key >= firsts_.size()) firsts_.resize(std::size_t{key} + 1, kEnd);
    const auto node = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({value, std::exchange(firsts_[key], node)});
  }

  [[nodiscard]] bool empty() const { return nodes_.empty(); }
  [[nodiscard]] bool has(std::uint32_t key) const { return first(key) != kEnd; }

  /// Calls `visit(value)`, newest first. It may add to any list.
  template <typename Visit>
  void for_each(std::uint32_t key, const Visit& visit) const {
    for (std::uint32_t at = first(key); at != kEnd; at = nodes_[at].next) {
      visit(Value(nodes_[at].value));
    }
  }

  template <typename Test>
  [[nodiscard]] bool any_of(std::uint32_t key, const Test& test) const {
    for (std::uint32_t at = first(key); at != kEnd; at = nodes_[at].next) {
      if (test(nodes_[at].value)) return true;
    }
    return false;
  }

 private:
  static constexpr std::uint32_t kEnd = ~0U;

  struct Node {
    Value value;
    std::uint32_t next;
  };

  [[nodiscard]] std::uint32_t first(std::uint32_t key) const {
    return key < firsts_.size() ? firsts_[key] : kEnd;
  }

  Store<std::uint32_t> firsts_;
  Store<Node> nodes_;
};

template <typename Value>
using ArenaLists = Lists<Value, ArenaList>;

}  // namespace carom
