#pragma once

#include <cstdint>
#include <vector>

#include "state/contacts.hpp"

namespace carom {

/// Bodies at rest that the steps pass over, with their links. History::sleeps_in says which.
struct SleepingIsland {
  /// Of all that its rest depends on. Any change that the user makes to that alters it.
  std::uint64_t fingerprint = 0;
  bool parting_spawns = false;  // As it fell asleep. It may still pass through what it was born in.
};

struct Sleepers {
  std::vector<SleepingIsland> islands;
  std::vector<RememberedContact> contacts;  // To take up again as their owners wake.
};

}  // namespace carom
