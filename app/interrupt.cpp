#include "interrupt.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <thread>
#include <tuple>
#include <utility>

namespace carom::app {
namespace {

// Wrappers such as timeout and npm pass on a Ctrl-C that we also get ourselves.
constexpr std::chrono::milliseconds kLongestEcho{250};

struct Watch {
  std::recursive_mutex mutex;
  std::list<std::function<void()>> actions;
  std::atomic<bool> may_finish = false;
  std::atomic<bool> asked_to_finish = false;
};

/// Never destroyed, since a signal may come while the program exits.
Watch& watch() {
  // It takes no memory from the heap, which may have run out.
  alignas(Watch) static std::array<std::byte, sizeof(Watch)> room;
  static auto* const only = new (room.data()) Watch;  // NOLINT(*-avoid-non-const-global-variables)
  return *only;
}

[[noreturn]] void wait_for_signals(sigset_t signals) {
  int signal = 0;
  sigwait(&signals, &signal);
  if (signal == SIGINT && watch().may_finish) {
    watch().asked_to_finish = true;
    const auto echoes_end = std::chrono::steady_clock::now() + kLongestEcho;
    while (signal == SIGINT && std::chrono::steady_clock::now() < echoes_end) {
      sigwait(&signals, &signal);
    }
  }
  abandon_run();
  end_by_signal(signal);
}

}  // namespace

void watch_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    // What is being ignored, as under nohup, stays so.
    struct sigaction present{};
    sigaction(signal, nullptr, &present);
    if (present.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(wait_for_signals, signals).detach();
}

void allow_early_finish() { watch().may_finish = true; }

bool asked_to_finish() { return watch().asked_to_finish; }

void abandon_run() {
  watch().mutex.lock();  // For good: no other thread may make or rename a file now.
  for (const auto& action : watch().actions) action();
}

void end_by_signal(int signal) {
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  std::ignore = std::signal(signal, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::ignore = std::raise(signal);
  std::_Exit(128 + signal);  // The first process of a container outlives its own signals.
}

std::unique_lock<std::recursive_mutex> hold_signals() { return std::unique_lock(watch().mutex); }

IfAbandoned::IfAbandoned(std::function<void()> action) {
  const auto held = hold_signals();
  place_ = watch().actions.insert(watch().actions.begin(), std::move(action));
}

IfAbandoned::~IfAbandoned() {
  const auto held = hold_signals();
  watch().actions.erase(place_);
}

}  // namespace carom::app
