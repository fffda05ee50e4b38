#include "memory.hpp"

#include "interrupt.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <pthread.h>
#endif

#include <array>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <string_view>
#include <tuple>

namespace carom::app {
namespace {

// In bytes.
constexpr std::size_t kAmpleMemory = std::size_t{32} << 20U;  // More than a library asks at once.
constexpr std::size_t kHandlersStack = std::size_t{64} << 10U;

struct CrashPlan {
  int exit_status = 1;
  std::array<struct sigaction, NSIG> earlier{};  // A sanitizer's, say.
  std::array<char, kHandlersStack> stack{};      // The usual one may be what could not grow.
};

CrashPlan& crash_plan() {
  static CrashPlan only;
  return only;
}

void on_crash(int signal) {
  const bool is_short = is_memory_short();
  abandon_run();
  if (is_short) {
    constexpr std::string_view kMessage = "carom: out of memory\n";
    std::ignore = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
    std::_Exit(crash_plan().exit_status);
  }
  sigaction(signal, &crash_plan().earlier[signal], nullptr);
  std::ignore = std::raise(signal);
}

/// glibc sets 72 MB of addresses aside for each thread, and Pango starts one for each font that it
/// looks up. That is free, unless it is addresses that are limited.
void spare_addresses() {
#ifdef __GLIBC__
  constexpr std::size_t kThreadsStack = std::size_t{1} << 20U;
  rlimit addresses{};
  if (getrlimit(RLIMIT_AS, &addresses) != 0 || addresses.rlim_cur == RLIM_INFINITY) return;
  mallopt(M_ARENA_MAX, 1);  // NOLINT(concurrency-mt-unsafe): there is one thread as yet.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kThreadsStack);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#endif
}

}  // namespace

void prepare_for_shortage(int exit_status) {
  spare_addresses();
  CrashPlan& plan = crash_plan();
  plan.exit_status = exit_status;
  stack_t stack{};
  stack.ss_sp = plan.stack.data();
  stack.ss_size = plan.stack.size();
  sigaltstack(&stack, nullptr);

  struct sigaction action{};
  action.sa_handler = on_crash;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : {SIGABRT, SIGBUS, SIGSEGV, SIGTRAP}) {
    sigaction(signal, &action, &plan.earlier[signal]);
  }
}

bool is_memory_short() {
  void* const probe =
      mmap(nullptr, kAmpleMemory, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (probe == MAP_FAILED) return true;
  munmap(probe, kAmpleMemory);
  return false;
}

}  // namespace carom::app
