// The charts of a run, for files and the window alike.
#pragma once

#include "draw/chart.hpp"
#include "draw/curve.hpp"

#include <carom/lessons.hpp>
#include <carom/quantity.hpp>
#include <carom/reports.hpp>
#include <carom/world.hpp>

#include <array>
#include <span>
#include <vector>

namespace carom::draw {

/// The energy ledger against time.
class EnergyPlot {
 public:
  static constexpr std::size_t kEntries = 10;

  void add(double time, const Energy& energy);
  /// Entries that stayed at zero are left out, except the kinetic energy, the total and the error.
  [[nodiscard]] Chart chart(const Units& units = {}) const;

 private:
  std::array<Curve, kEntries> curves_;
};

/// Any quantities against another, with theory over them.
class QuantityPlot {
 public:
  /// Throws `Error` for a bad formula.
  QuantityPlot(const PlotDef& def, const Scene& scene);

  /// That of x, then each y, then each theory.
  [[nodiscard]] std::span<const Quantity> quantities() const { return quantities_; }
  [[nodiscard]] std::vector<double> values(const World& world) const;

  void add(std::span<const double> values);
  void add(const World& world) { add(values(world)); }
  [[nodiscard]] Chart chart() const;

 private:
  std::vector<Quantity> quantities_;
  std::vector<Curve> curves_;
  Chart blank_;  // With no points.
};

/// How the speeds of the free bodies are spread, and if they are like a gas, how they would be
/// in equilibrium.
struct SpeedSpread {
  struct Bin {
    double low = 0;
    double high = 0;
    double bodies = 0;
    /// By Maxwell and Boltzmann, for these masses and this kinetic energy.
    std::optional<double> expected{};
  };

  /// From 0 to where neither the bodies nor the law have more than 1% left.
  std::vector<Bin> bins{};
  std::vector<Vec2> law{};  ///< The expected number in a bin about each speed, as a smooth curve.
};

SpeedSpread speed_spread(const World& world);
Chart chart_of(const SpeedSpread& spread, const Units& units = {});

}  // namespace carom::draw
