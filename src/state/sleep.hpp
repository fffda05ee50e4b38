#pragma once

#include <cstdint>
#include <vector>

#include "collide/extent.hpp"
#include "state/contacts.hpp"

namespace carom {

/// Bodies at rest that the steps pass over. History::sleeps_in says which they are.
struct SleepingHeap {
  Extent extent;
  /// Of all that its rest depends on. Any change that the user makes to that alters it.
  std::uint64_t fingerprint = 0;
  double bounds_force = 0;
  std::vector<RememberedContact> contacts;  // To take up again when it wakes.

  /// If not, it is a place for another.
  [[nodiscard]] bool exists() const { return !contacts.empty(); }
};

}  // namespace carom
