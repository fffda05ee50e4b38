// What the solver has learned, as a saved run keeps it. Without it a run still goes on rightly,
// though not bit for bit.
#pragma once

#include <cstdint>
#include <vector>

#include "scene/fields.hpp"
#include "state/state.hpp"

namespace carom {

/// Raise it when a key below changes its meaning. The caches of other versions are passed over.
constexpr int kCachesVersion = 4;

struct BodyCache {
  BodyId body{};
  History history{};
};

struct LinkCache {
  LinkId link{};
  LinkLoad load{};
};

struct JointCache {
  JointId joint{};
  JointLoad load{};
};

struct Caches {
  int version = 0;  // 0 for none.
  bool parting_spawns = false;
  bool any_pushed = false;
  std::uint8_t halo_widenings = 0;
  std::uint8_t gas_setbacks = 0;
  std::uint64_t scenery_version = 0;
  std::vector<BodyCache> bodies{};  // Only those that have learned something.
  std::vector<LinkCache> links{};
  std::vector<JointCache> joints{};
  std::vector<RememberedContact> contacts{};
  Sleepers sleepers{};
  CachedIsland cached_island{};
  std::vector<Reaction> reactions{};
};

Caches caches_of(const State& state);
/// Throws `Error` for what would lead the solver astray.
void restore_caches(Caches caches, State& state);

Words words_for(Packing packing);
Fields fields_of(BodyCache& cache);
Fields fields_of(LinkCache& cache);
Fields fields_of(JointCache& cache);
Fields fields_of(RememberedContact& contact);
Fields fields_of(SleepingIsland& island);
Fields fields_of(CachedIsland& cached_island);
Fields fields_of(Reaction& reaction);
Fields fields_of(Caches& caches);
void read(json5::Value value, Caches& out);

}  // namespace carom
