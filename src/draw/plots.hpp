// The charts of a run, for files and the window alike.
#pragma once

#include "draw/chart.hpp"
#include "draw/curve.hpp"

#include <carom/reports.hpp>
#include <carom/world.hpp>

#include <array>
#include <vector>

namespace carom::draw {

/// The energy ledger against time.
class EnergyPlot {
 public:
  static constexpr std::size_t kEntries = 10;

  void add(double time, const Energy& energy);
  /// Entries that stayed at zero are left out, except the kinetic energy, the total and the error.
  [[nodiscard]] Chart chart() const;

 private:
  std::array<Curve, kEntries> curves_;
};

/// How the speeds of the free bodies are spread, and how they would be in equilibrium.
struct SpeedSpread {
  struct Bin {
    double low = 0;
    double high = 0;
    double bodies = 0;
    double expected = 0;  ///< By Maxwell and Boltzmann, for these masses and this kinetic energy.
  };

  /// From 0 to where neither the bodies nor the law have more than 1% left.
  std::vector<Bin> bins{};
  std::vector<Vec2> law{};  ///< The expected number in a bin about each speed, as a smooth curve.
};

SpeedSpread speed_spread(const World& world);
Chart chart_of(const SpeedSpread& spread);

}  // namespace carom::draw
