#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/interval.hpp"

namespace carom {

/// The surfaces that join the ones that a body rests on at a tangent, by way of arcs. The body may
/// run onto them within the interval, and must then have a contact there already: it would meet
/// them too gently for an impact, and sink in.
class Track {
 public:
  void restart(Arena& arena) { roles_.restart(arena); }

  /// From one mover's pairs with surfaces, of which those that it rests on are held. Returns
  /// whether there is an arc among them.
  bool find(const Interval& interval, std::span<const Pair> pairs);
  /// Whether the pair at this place lies ahead or behind on the track, or is a post within it.
  [[nodiscard]] bool continues(std::size_t place) const {
    return !roles_.empty() && roles_[place] == Role::kContinues;
  }

 private:
  enum class Role : std::uint8_t { kNone, kBears, kContinues };

  /// Returns whether it found more.
  bool extend(const Interval& interval, std::span<const Pair> pairs);

  ArenaList<Role> roles_;  // For each pair. Empty if there is no arc.
};

/// How finely a mover must be substepped if it may pass an end of this pair's arc. The force on it
/// jumps there, and is wrong for the rest of that substep.
double substeps_past_end(const Interval& interval, const Pair& pair);

}  // namespace carom
