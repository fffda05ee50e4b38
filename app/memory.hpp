// Running short of memory. Our own code throws then, but the libraries that set text crash.
#pragma once

namespace carom::app {

/// From now on, a crash first abandons the run. If memory is short, it is then reported as that,
/// with the exit status given. It must come before any other thread.
void prepare_for_shortage(int exit_status);

/// Whether the process could not have much more. A signal handler may ask.
[[nodiscard]] bool is_memory_short();

}  // namespace carom::app
