#pragma once

#include "draw/plots.hpp"

#include <carom/world.hpp>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <utility>

namespace carom::app {

/// The points of a plot by their steps, so that it can be shown as it was at any of them.
class PlotRecord {
 public:
  static constexpr std::size_t kMostKept = 100'000;
  static constexpr std::size_t kMostShown = 20'000;

  /// The plot has no points yet.
  explicit PlotRecord(draw::QuantityPlot plot) : blank_(std::move(plot)) {}

  /// Does nothing if it has this step or a later one.
  void add(const World& world);
  void forget_after(std::uint64_t step);

  [[nodiscard]] draw::Chart chart_at(std::uint64_t step) const;

 private:
  draw::QuantityPlot blank_;
  std::size_t width_ = 0;  // The values of one step.
  std::deque<std::uint64_t> steps_;
  std::deque<double> values_;
};

}  // namespace carom::app
