#include "interrupt.hpp"

#include <atomic>
#include <csignal>
#include <tuple>

namespace carom::app {
namespace {

// A handler has no other way to reach the program, and may run on any thread.
std::atomic<int> noted_signal{0};  // NOLINT(*-avoid-non-const-global-variables)

extern "C" void note_signal(int signal) {
  noted_signal = signal;
  std::ignore = std::signal(signal, SIG_DFL);
}

}  // namespace

void Interrupted::end_process() const { std::ignore = std::raise(signal_); }

void defer_interrupts() {
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);  // A file over its limit is then a failed write.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // What was being ignored, as under nohup, stays so.
    if (std::signal(signal, note_signal) == SIG_IGN) std::ignore = std::signal(signal, SIG_IGN);
  }
}

void check_interrupt() {
  if (const int signal = noted_signal; signal != 0) throw Interrupted(signal);
}

}  // namespace carom::app
