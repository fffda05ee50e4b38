#include "draw/strobe.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace carom::draw {
namespace {

// In intervals. A flash that falls on a step, but for rounding, belongs to it.
constexpr double kFlashRounding = 1e-9;
constexpr double kLastFlash = 1e15;  // Beyond it, times cannot tell flashes apart.

std::int64_t flash_at(double multiple) { return std::llround(std::min(multiple, kLastFlash)); }

}  // namespace

void Strobe::observe(const StepPaths& steps, double interval) {
  if (interval != std::exchange(interval_, interval)) flashes_.clear();
  if (interval <= 0 || steps.all().empty()) return;
  const std::size_t most = std::min(kMostFlashes, kMostImages / steps.all().size() + 1);
  const double now = steps.all().begin()->second.times.high;
  const std::int64_t last = flash_at(std::floor(now / interval + kFlashRounding));
  for (const auto& [body, path] : steps.all()) {
    const std::int64_t first = flash_at(std::ceil(path.times.low / interval - kFlashRounding));
    for (auto flash = std::max(first, last + 1 - static_cast<std::int64_t>(most)); flash <= last;
         ++flash) {
      flashes_[flash][body] = path.at(static_cast<double>(flash) * interval);
    }
  }
  // After a rewind, those of the future go first.
  while (flashes_.size() > most) {
    const auto newest = std::prev(flashes_.end());
    flashes_.erase(newest->first > last ? newest : flashes_.begin());
  }
}

std::vector<std::pair<BodyId, BodyState>> Strobe::images(double time) const {
  std::vector<std::pair<BodyId, BodyState>> images;
  for (const auto& [flash, states] : flashes_) {
    if (static_cast<double>(flash) > time / interval_ + kFlashRounding) break;
    images.insert(images.end(), states.begin(), states.end());
  }
  return images;
}

}  // namespace carom::draw
