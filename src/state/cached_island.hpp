#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/vec2.hpp"

namespace carom {

/// A spell in which a pile barely moves. Its *settled* bodies keep their envelopes throughout, and
/// with them their neighbours, their island and their packed contacts. All other bodies are
/// *loose*.
///
/// This is all that a Stepper needs to build those again. It is a cache, like History.
struct CachedIsland {
  /// How far a settled body's envelope reaches beyond it, in radii.
  static constexpr double kMargin = 0.04;
  /// With more loose bodies than this, it saves no time.
  static constexpr std::size_t most_loose(std::size_t settled) { return settled / 8; }

  std::vector<std::uint32_t> rows;  // Of the settled bodies, in order.
  std::vector<Vec2> anchors;        // The centres of their envelopes.
  /// Of all that their contacts depend on. Any change that the user makes to that alters it.
  std::uint64_t fingerprint = 0;
  std::uint32_t intervals_left = 0;  // 0 if there is no cached island.
  // Those of its Island, as it began.
  double contacts = 0;
  double strain = 0;

  void end() {
    rows.clear();
    anchors.clear();
    fingerprint = intervals_left = 0;
    contacts = strain = 0;
  }
};

}  // namespace carom
