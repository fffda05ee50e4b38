// How a run answers requests to stop. The first Ctrl-C asks it to finish early. A second one, or a
// kill, abandons it at once, and leaves no temporary file or child process behind.
#pragma once

#include <functional>
#include <list>
#include <mutex>

namespace carom::app {

/// Hands those signals to a thread that waits for them. It must come before any other thread.
void watch_signals();

/// From now on there is something to finish. Until then, Ctrl-C abandons the run too.
void allow_early_finish();
[[nodiscard]] bool asked_to_finish();

/// Removes its temporary files and ends its child processes. The process must end next.
void abandon_run();

/// Dies of the signal after all, which is what makes a shell stop the loop around us.
[[noreturn]] void end_by_signal(int signal);

/// The run is not abandoned while this is held.
[[nodiscard]] std::unique_lock<std::recursive_mutex> hold_signals();

/// While it lives, abandoning the run calls `action`, the latest first. That may be on another
/// thread or in a signal handler, so it must not allocate.
class IfAbandoned {
 public:
  explicit IfAbandoned(std::function<void()> action);
  IfAbandoned(const IfAbandoned&) = delete;
  IfAbandoned& operator=(const IfAbandoned&) = delete;
  ~IfAbandoned();

 private:
  std::list<std::function<void()>>::iterator place_;
};

}  // namespace carom::app
