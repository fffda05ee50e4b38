#include "window/plot_record.hpp"

#include <algorithm>
#include <vector>

namespace carom::app {

void PlotRecord::add(const World& world) {
  if (!steps_.empty() && steps_.back() >= world.steps()) return;
  const std::vector<double> values = blank_.values(world);
  width_ = values.size();
  steps_.push_back(world.steps());
  values_.insert(values_.end(), values.begin(), values.end());
  if (steps_.size() <= kMostKept) return;
  steps_.pop_front();
  values_.erase(values_.begin(), values_.begin() + std::ssize(values));
}

void PlotRecord::forget_after(std::uint64_t step) {
  steps_.erase(std::ranges::upper_bound(steps_, step), steps_.end());
  values_.resize(steps_.size() * width_);
}

draw::Chart PlotRecord::chart_at(std::uint64_t step) const {
  const std::size_t end = std::ranges::upper_bound(steps_, step) - steps_.begin();
  draw::QuantityPlot plot = blank_;
  std::vector<double> row(width_);
  for (std::size_t index = end - std::min(end, kMostShown); index < end; ++index) {
    std::copy_n(values_.begin() + static_cast<std::ptrdiff_t>(index * width_), width_, row.begin());
    plot.add(row);
  }
  return plot.chart();
}

}  // namespace carom::app
