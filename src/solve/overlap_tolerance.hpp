// How much overlap the repair leaves alone.
#pragma once

#include <cstdint>

#include "solve/leg.hpp"

namespace carom {

// Shares of the smaller radius.
constexpr double kToleratedInHeap = 0.1;  // While bodies that the user placed are being parted.
constexpr double kToleratedInCrowd = 0.01;
constexpr double kToleratedOnSurface = 0.001;

/// Whether forces press both bodies into a crowd. Overlap there is undone by the contacts, as
/// shoving bodies about without regard to their loads would crush the small ones.
bool is_in_heap(const Leg& leg, const Pair& pair);

/// The overlap that is left alone, beyond any compression. Mending every trace of it in a crowd
/// would keep the crowd from falling quiet.
double tolerated_overlap(const Leg& leg, const Pair& pair);
double tolerated_surface_overlap(const Leg& leg, std::uint32_t mover);

}  // namespace carom
