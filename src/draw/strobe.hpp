#pragma once

#include "draw/step_paths.hpp"

#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace carom::draw {

/// Where some bodies were at each multiple of an interval. The oldest are forgotten first.
class Strobe {
 public:
  static constexpr std::size_t kMostFlashes = 1000;
  static constexpr std::size_t kMostImages = 20'000;

  /// Another `interval` starts it afresh.
  void observe(const StepPaths& steps, double interval);

  /// Those up to `time`, from the oldest on.
  [[nodiscard]] std::vector<std::pair<BodyId, BodyState>> images(double time) const;

 private:
  // By the multiple. Those after a rewind stay, since the run may skip forward again.
  std::map<std::int64_t, std::map<BodyId, BodyState>> flashes_;
  double interval_ = 0;
};

}  // namespace carom::draw
