// A run's impacts, with how both sides moved before and after each, as CSV.
#pragma once

#include <carom/lessons.hpp>
#include <carom/world.hpp>

#include <functional>
#include <string>
#include <string_view>

#include "scene/target_labels.hpp"

namespace carom {

/// Makes the world, and its copies, keep what a CollisionTable needs from its next step on. That
/// changes no motion, but a very large gas is then stepped by one thread.
void watch_collisions(World& world);

class CollisionTable {
 public:
  /// The world must be watched, outlive it, and gain no links or joints.
  explicit CollisionTable(const World& world, YAxis y = YAxis::kDown)
      : world_(world), labels_(world, y) {}

  [[nodiscard]] std::string header(const Units& units = {}) const;
  /// After each step: hands over a line for each of its impacts.
  void write_rows(const std::function<void(std::string_view)>& write);

 private:
  const World& world_;
  TargetLabels labels_;
};

}  // namespace carom
