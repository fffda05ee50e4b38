#include "draw/curve.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace carom::draw {

void Curve::add(Vec2 point) {
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) {
    ++breaks_;
    return;
  }
  last_ = {point, count_, breaks_};
  if (count_ == 0) first_ = last_;
  if (count_ == run_length_ * most_runs_) {
    for (std::size_t run = 0; run < most_runs_ / 2; ++run) {
      runs_[run] = joined(runs_[2 * run], runs_[2 * run + 1]);
    }
    runs_.resize(most_runs_ / 2);
    run_length_ *= 2;
  }
  const Run alone{last_, last_, last_, last_};
  if (count_++ % run_length_ == 0) runs_.push_back(alone);
  runs_.back() = joined(runs_.back(), alone);
}

std::vector<Vec2> Curve::points() const {
  if (count_ == 0) return {};
  constexpr double kGap = std::numeric_limits<double>::quiet_NaN();
  std::vector<Vec2> points{first_.point};
  std::uint64_t breaks = first_.breaks;
  const auto append = [&](const Sample& sample) {
    if (sample.breaks != breaks) points.push_back({kGap, kGap});
    if (sample.point != points.back()) points.push_back(sample.point);
    breaks = sample.breaks;
  };
  for (const Run& run : runs_) {
    std::array samples{run.left, run.right, run.lowest, run.highest};
    std::ranges::sort(samples, {}, &Sample::number);
    for (const Sample& sample : samples) append(sample);
  }
  append(last_);
  return points;
}

Curve::Run Curve::joined(const Run& a, const Run& b) {
  return {b.left.point.x < a.left.point.x ? b.left : a.left,
          b.right.point.x > a.right.point.x ? b.right : a.right,
          b.lowest.point.y < a.lowest.point.y ? b.lowest : a.lowest,
          b.highest.point.y > a.highest.point.y ? b.highest : a.highest};
}

}  // namespace carom::draw
