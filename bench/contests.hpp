// Each of these runs a contest and prints its table.
#pragma once

#include <vector>

#include "race.hpp"

namespace carom::bench {

/// What the contests of one run share.
struct Meeting {
  std::vector<Engine> rivals{};    ///< Those that may enter.
  bool full = false;               ///< Whether Rapier and Matter.js take every step.
  std::vector<Results> charted{};  ///< The races for the chart, as they are run.
};

// Carom against other engines, in contests_rivals.cpp.
void race_gas_10k(Meeting& meeting);
void race_gas_100k(Meeting& meeting);
void race_pile(Meeting& meeting);
void race_cloth(Meeting& meeting);
void race_lossless_cloth(Meeting& meeting);
void race_billiards(Meeting& meeting);

// Carom against itself, in contests_carom.cpp.
void race_threads(Meeting& meeting);
void race_scaling(Meeting& meeting);
void race_scatters(Meeting& meeting);
void race_mixed_gases(Meeting& meeting);
void race_wrapping(Meeting& meeting);
void count_allocations(Meeting& meeting);
void race_solid_cloth(Meeting& meeting);
void race_sleep(Meeting& meeting);
void race_uneven_gases(Meeting& meeting);
void race_gravitation(Meeting& meeting);

// In contests_shapes.cpp.
void race_queries(Meeting& meeting);
void race_outlines(Meeting& meeting);

// In drawing.cpp.
void race_drawing(Meeting& meeting);

}  // namespace carom::bench
