#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <thread>

#include "base/workers.hpp"

namespace carom {

/// Lets whichever thread first needs a short piece of work do it, once in each round. Any other
/// spins until it is done, which takes less time than falling asleep.
class alignas(64) Once {
 public:
  /// Rounds count from 1.
  template <typename Work>
  void run(std::uint64_t round, const Work& work) {
    const std::lock_guard guard(lock_);
    if (round_ == round) return;
    work();
    round_ = round;
  }

 private:
  class SpinLock {
   public:
    void lock() {
      while (is_held_.exchange(true, std::memory_order_acquire)) {
        // WebAssembly would have to import it.
        if constexpr (Workers::kMayShare) std::this_thread::yield();
      }
    }
    void unlock() { is_held_.store(false, std::memory_order_release); }

   private:
    std::atomic<bool> is_held_ = false;
  };

  SpinLock lock_;
  std::uint64_t round_ = 0;
};

}  // namespace carom
