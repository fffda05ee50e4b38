#pragma once

#include "run.hpp"

namespace carom::app {

/// `carom run --sweep`: a run for each value, on all cores. A value that fails loses no other, and
/// Ctrl-C keeps the runs that have ended.
void sweep(const RunOptions& options);

}  // namespace carom::app
