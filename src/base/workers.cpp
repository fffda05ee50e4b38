#include "base/workers.hpp"

#if CAROM_THREADS
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/partitioner.h>
#include <oneapi/tbb/task_arena.h>
#endif

namespace carom {

#if CAROM_THREADS

struct Workers::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

std::size_t Workers::count() const {
  const int cores = tbb::info::default_concurrency();
  return limit_ == 0 ? cores : std::min(limit_, cores);
}

void Workers::share(std::size_t count, const void* task, Call call) {
  if (!arena_) arena_ = std::make_unique<Arena>(static_cast<int>(this->count()));
  // A static partition gives a thread the same tasks each time, whose data is in its cache.
  arena_->execute([&] {
    tbb::parallel_for(
        std::size_t{0}, count, [&](std::size_t index) { call(task, index); },
        tbb::static_partitioner{});
  });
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
