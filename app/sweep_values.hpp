// What `--sweep` varies, and over which values.
#pragma once

#include <carom/scene.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace carom::app {

constexpr std::size_t kMostSweepValues = 10'000;

struct SweepValues {
  std::string name{};  ///< As it was typed.
  std::string key{};   ///< As `--set` takes it.
  std::string label{};
  std::string unit{};
  bool is_parameter = false;
  bool in_degrees = false;
  std::vector<double> values{};  ///< As they are shown, so in degrees if that is set.

  [[nodiscard]] std::string override_for(double value) const;
  /// As "theta = 30°".
  [[nodiscard]] std::string in_words(double value) const;
};

/// Reads NAME=FROM:TO:STEP or NAME=A,B,C. Throws `UsageError`.
SweepValues read_sweep(const std::string& text, const Scene& scene);

}  // namespace carom::app
