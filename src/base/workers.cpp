#include "base/workers.hpp"

#include <array>
#include <atomic>

#if CAROM_THREADS
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/partitioner.h>
#include <oneapi/tbb/task_arena.h>
#endif

namespace carom {

#if CAROM_THREADS

namespace {

constexpr int kMostThreads = 128;

/// How many tasks a pair of threads has taken.
struct alignas(64) Claims {
  std::atomic<std::size_t> count = 0;
};

}  // namespace

struct Workers::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

std::size_t Workers::count() const {
  const int cores = std::min(tbb::info::default_concurrency(), kMostThreads);
  return limit_ == 0 ? cores : std::min(limit_, cores);
}

void Workers::share(std::size_t count, const void* task, Call call) {
  if (!arena_) arena_ = std::make_unique<Arena>(static_cast<int>(this->count()));
  std::array<Claims, kMostThreads / 2> claims;
  const std::size_t threads = std::min<std::size_t>(arena_->max_concurrency(), count);
  const auto work = [&](std::size_t thread) {
    const std::size_t pair = thread / 2;
    const std::size_t begin = count * (2 * pair) / threads;
    const std::size_t end = std::min(count * (2 * pair + 2) / threads, count);
    for (std::size_t done = 0; claims[pair].count++ < end - begin; ++done) {
      call(task, thread % 2 == 0 ? begin + done : end - 1 - done);
    }
  };
  // A static partition gives each thread the same number every time.
  arena_->execute(
      [&] { tbb::parallel_for(std::size_t{0}, threads, work, tbb::static_partitioner{}); });
}

#else

struct Workers::Arena {};

std::size_t Workers::count() const { return 1; }

void Workers::share(std::size_t count, const void* task, Call call) {
  for (std::size_t index = 0; index < count; ++index) call(task, index);
}

#endif

Workers::Workers(int limit) : limit_(limit) {}
Workers::Workers(const Workers& other) : limit_(other.limit_) {}
Workers& Workers::operator=(const Workers& other) {
  if (this != &other) *this = Workers(other);
  return *this;
}
Workers::Workers(Workers&& other) noexcept = default;
Workers& Workers::operator=(Workers&& other) noexcept = default;
Workers::~Workers() = default;

}  // namespace carom
