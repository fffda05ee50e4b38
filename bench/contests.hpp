// Each of these runs a contest and prints its table.
#pragma once

#include "race.hpp"

namespace carom::bench {

// Carom against other engines, in contests_rivals.cpp.
void race_box2d(Meeting& meeting);
void race_box2d_wasm(Meeting& meeting);
void race_matter(Meeting& meeting);
void race_billiards(Meeting& meeting);
void race_lossless_cloth(Meeting& meeting);
void race_all_engines(Meeting& meeting);

// In gallery.cpp.
void time_gallery(Meeting& meeting);

// Carom against itself, in contests_carom.cpp.
void race_threads(Meeting& meeting);
void race_edits(Meeting& meeting);
void race_boxes(Meeting& meeting);
void race_scaling(Meeting& meeting);
void race_making(Meeting& meeting);
void race_scatters(Meeting& meeting);
void race_mixed_gases(Meeting& meeting);
void race_wrapping(Meeting& meeting);
void count_allocations(Meeting& meeting);
void race_solid_cloth(Meeting& meeting);
void race_sleep(Meeting& meeting);
void race_uneven_gases(Meeting& meeting);
void race_gravitation(Meeting& meeting);
void race_charges(Meeting& meeting);
void race_atoms(Meeting& meeting);

// In contests_shapes.cpp.
void race_queries(Meeting& meeting);
void race_outlines(Meeting& meeting);

// In drawing.cpp.
void race_drawing(Meeting& meeting);

}  // namespace carom::bench
