// A run's events, as CSV.
#pragma once

#include <carom/lessons.hpp>
#include <carom/world.hpp>

#include <functional>
#include <string>
#include <string_view>

#include "scene/target_labels.hpp"

namespace carom {

class EventTable {
 public:
  /// The world must outlive it, and gain no links or joints.
  explicit EventTable(const World& world, YAxis y = YAxis::kDown)
      : world_(world), labels_(world, y) {}

  [[nodiscard]] std::string header(const Units& units = {}) const;
  /// After each step: hands over a line for each of its events.
  void write_rows(const std::function<void(std::string_view)>& write);

 private:
  const World& world_;
  TargetLabels labels_;
};

}  // namespace carom
