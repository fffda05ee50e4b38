#pragma once

#include <carom/values.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace carom::draw {

/// Points in order, in bounded memory. Once there are too many, each run of them is kept as its
/// extremes in x and y, so that a long record loses no peak and gains no false beat.
class Curve {
 public:
  /// Enough for one whose x only grows, which then has a run for each pixel.
  static constexpr std::size_t kMostRuns = 1024;

  Curve() = default;
  explicit Curve(std::size_t most_runs) : most_runs_(most_runs) {}

  /// A point that is not finite is left out, and breaks the curve.
  void add(Vec2 point);
  /// With a NaN at each break.
  [[nodiscard]] std::vector<Vec2> points() const;

 private:
  struct Sample {
    Vec2 point;
    std::uint64_t number = 0;
    std::uint64_t breaks = 0;  // Before it.
  };
  struct Run {
    Sample left, right, lowest, highest;
  };

  static Run joined(const Run& a, const Run& b);

  std::size_t most_runs_ = kMostRuns;
  std::vector<Run> runs_;
  std::uint64_t run_length_ = 1;
  std::uint64_t count_ = 0;
  std::uint64_t breaks_ = 0;
  Sample first_;
  Sample last_;
};

}  // namespace carom::draw
