#include <carom/quantity.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace carom {

Measurement::Measurement(MeasurementDef def, const Scene& scene)
    : def_(std::move(def)), quantity_(def_.value, scene) {
  if (!def_.theory.empty()) theory_.emplace(def_.theory, scene);
  if (def_.name.empty()) def_.name = def_.value;
  if (def_.unit.empty()) def_.unit = quantity_.unit();
}

void Measurement::observe(const World& world) {
  if (theory_) expected_ = (*theory_)(world);
  if (world.time() < def_.after) return;
  const double value = quantity_(world);
  if (std::isnan(value)) return;

  if (!first_time_) {
    first_time_ = world.time();
    kept_ = def_.statistic == Statistic::kMean ? 0 : value;
  } else if (def_.statistic == Statistic::kMean) {
    kept_ += (last_ + value) / 2 * (world.time() - time_);
  } else {
    kept_ = def_.statistic == Statistic::kMin ? std::min(kept_, value) : std::max(kept_, value);
  }
  time_ = world.time();
  last_ = value;
}

double Measurement::value() const {
  if (!first_time_) return std::numeric_limits<double>::quiet_NaN();
  if (def_.statistic == Statistic::kLast || time_ == *first_time_) return last_;
  return def_.statistic == Statistic::kMean ? kept_ / (time_ - *first_time_) : kept_;
}

std::optional<double> Measurement::theory() const {
  return theory_ ? std::optional(expected_) : std::nullopt;
}

}  // namespace carom
