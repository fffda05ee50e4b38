#pragma once

namespace carom::bench {

/// Times a frame of 100,000 discs in each back end, beside a step of the same world, and prints a
/// table.
void race_drawing();

}  // namespace carom::bench
