#pragma once

#include <cstdint>
#include <vector>

#include "base/once.hpp"
#include "base/room.hpp"
#include "broad/scenery.hpp"
#include "state/state.hpp"

namespace carom {

inline Pairing::Key touch_key_of(const Impact& impact) {
  return Pairing{Party::of(impact.a), Party::of(impact.b), {}}.touch_key();
}

/// What the search for contacts needs beside the state. Any number of threads may refresh it at
/// once.
class ContactIndexes {
 public:
  void refresh(const State& state);

  [[nodiscard]] const Scenery& scenery() const { return scenery_; }
  /// The sum of the normal forces that a body remembers with partners from `first` to `last`.
  [[nodiscard]] double load(const State& state, std::uint32_t row, std::uint64_t first,
                            std::uint64_t last) const;
  /// Whether two things had an impact in the last step.
  [[nodiscard]] bool have_struck(const State& state, Party a, Party b) const;

 private:
  Once scenery_once_;
  Once sleepers_once_;
  Scenery scenery_;
  std::vector<std::uint32_t> sleepers_firsts_;  // In Sleepers::contacts, by the slot of an id.
  // Listed on demand: a gas has many impacts, and never asks.
  mutable Once struck_once_;
  mutable std::vector<Pairing::Key> struck_ = roomy_list<Pairing::Key>();
};

}  // namespace carom
