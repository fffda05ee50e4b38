#include "runner.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace carom::python {

Sampler::Sampler(std::uint64_t stride) : stride_(std::max<std::uint64_t>(stride, 1)) {}

void Sampler::observe(const World& world, std::uint64_t step) {
  if (step % stride_ != 0) return;
  sample(world);
  if (thin()) stride_ *= 2;
}

void Sampler::finish(const World& world, std::uint64_t step) {
  if (step % stride_ != 0) sample(world);
}

Runner::Runner(const World& world, std::uint64_t steps, std::optional<Quantity> until,
               Observers observers)
    : steps_(steps), until_(std::move(until)), observers_(std::move(observers)) {
  for (const auto& observer : observers_) observer->observe(world, 0);
}

bool Runner::advance(World& world) {
  using Stopwatch = std::chrono::steady_clock;
  const Stopwatch::time_point end = Stopwatch::now() + std::chrono::milliseconds(30);
  while (has_more() && Stopwatch::now() < end) {
    if (until_) {
      met_ = step_until(world, *until_);
    } else {
      world.step();
    }
    ++made_;
    for (const auto& observer : observers_) observer->observe(world, made_);
  }
  return has_more();
}

void Runner::finish(const World& world) {
  for (const auto& observer : std::exchange(observers_, {})) observer->finish(world, made_);
}

}  // namespace carom::python
