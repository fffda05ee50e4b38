#pragma once

#include <carom/values.hpp>

#include <cstdint>
#include <vector>

namespace carom::draw {

/// Points in order of x, in bounded memory. Once there are too many, each run of them is kept as
/// its lowest and highest, so that a long record loses no peak and gains no false beat.
class Curve {
 public:
  static constexpr std::size_t kMostRuns = 2048;

  void add(Vec2 point) {
    if (count_ == 0) first_ = point;
    last_ = point;
    if (count_ == run_length_ * kMostRuns) {
      for (std::size_t run = 0; run < kMostRuns / 2; ++run) {
        runs_[run] = joined(runs_[2 * run], runs_[2 * run + 1]);
      }
      runs_.resize(kMostRuns / 2);
      run_length_ *= 2;
    }
    if (count_++ % run_length_ == 0) runs_.push_back({point, point});
    runs_.back() = joined(runs_.back(), {point, point});
  }

  [[nodiscard]] std::vector<Vec2> points() const {
    if (count_ == 0) return {};
    std::vector<Vec2> points{first_};
    const auto append = [&](Vec2 point) {
      if (point != points.back()) points.push_back(point);
    };
    for (const Run& run : runs_) {
      const bool rises = run.lowest.x < run.highest.x;
      append(rises ? run.lowest : run.highest);
      append(rises ? run.highest : run.lowest);
    }
    append(last_);
    return points;
  }

 private:
  struct Run {
    Vec2 lowest;
    Vec2 highest;
  };

  static Run joined(const Run& a, const Run& b) {
    return {b.lowest.y < a.lowest.y ? b.lowest : a.lowest,
            b.highest.y > a.highest.y ? b.highest : a.highest};
  }

  std::vector<Run> runs_;
  std::uint64_t count_ = 0;
  std::uint64_t run_length_ = 1;
  Vec2 first_;
  Vec2 last_;
};

}  // namespace carom::draw
