#include "draw/plots.hpp"

#include "base/vec2.hpp"
#include "draw/palette.hpp"
#include "draw/roles.hpp"
#include "draw/typography.hpp"
#include "measure/gas.hpp"
#include "scene/units.hpp"

#include <algorithm>
#include <cmath>

namespace carom::draw {
namespace {

struct Entry {
  const char* name;
  std::optional<Color> hue;
  double (*of)(const Energy& energy);
  bool always = false;
};

// From back to front. The total comes before its parts, one of which it often equals.
constexpr std::array<Entry, EnergyPlot::kEntries> kLedger{{
    {"total", {}, [](const Energy& e) { return e.kinetic + e.potential; }, true},
    {"kinetic", kCoral, [](const Energy& e) { return e.kinetic; }, true},
    {"potential", kSky, [](const Energy& e) { return e.potential; }},
    {"added", kMint, [](const Energy& e) { return e.added; }},
    {"lost to impacts", kAmber, [](const Energy& e) { return e.lost.impacts; }},
    {"lost to friction", kRose, [](const Energy& e) { return e.lost.friction; }},
    {"lost to drag", kViolet, [](const Energy& e) { return e.lost.drag; }},
    {"lost to damping", kCornflower, [](const Energy& e) { return e.lost.damping; }},
    {"lost to breaks", kLime, [](const Energy& e) { return e.lost.breaks; }},
    {"error", Color{150, 159, 182}, [](const Energy& e) { return e.error; }, true},
}};

// An entry that stays below this share of the largest is zero but for rounding.
constexpr double kNegligible = 1e-9;

double peak_of(const Series& series) {
  double peak = 0;
  for (const Vec2 point : series.points) peak = std::max(peak, std::abs(point.y));
  return peak;
}

/// In two dimensions, the share exp(-mv²/2kT) of the bodies of mass m are faster than v, where kT
/// is the mean kinetic energy of translation.
class MaxwellBoltzmann {
 public:
  MaxwellBoltzmann(std::vector<double> masses, double energy) {
    // Bodies of like mass are taken together, which keeps the curve cheap for any number.
    constexpr std::size_t kMostKinds = 256;
    if (!std::is_sorted(masses.begin(), masses.end())) std::sort(masses.begin(), masses.end());
    const double temperature = energy / static_cast<double>(masses.size());
    const std::size_t kinds = std::min(masses.size(), kMostKinds);
    for (std::size_t kind = 0; kind < kinds; ++kind) {
      const std::size_t first = kind * masses.size() / kinds;
      const std::size_t end = (kind + 1) * masses.size() / kinds;
      kinds_.push_back({.count = static_cast<double>(end - first),
                        .falloff = masses[(first + end) / 2] / (2 * temperature)});
    }
  }

  [[nodiscard]] double faster_than(double speed) const {
    double count = 0;
    for (const Kind& kind : kinds_) count += kind.count * std::exp(-kind.falloff * square(speed));
    return count;
  }

  /// Bodies for each unit of speed.
  [[nodiscard]] double density(double speed) const {
    double sum = 0;
    for (const Kind& kind : kinds_) {
      sum += kind.count * 2 * kind.falloff * speed * std::exp(-kind.falloff * square(speed));
    }
    return sum;
  }

  /// A speed that no more than `share` of the bodies pass.
  [[nodiscard]] double tail(double share) const {
    double speed = 1 / std::sqrt(kinds_.back().falloff);
    while (faster_than(speed) > share * faster_than(0)) speed *= 1.05;
    return speed;
  }

 private:
  struct Kind {
    double count;
    double falloff;
  };
  std::vector<Kind> kinds_;
};

}  // namespace

void EnergyPlot::add(double time, const Energy& energy) {
  for (std::size_t entry = 0; entry < kEntries; ++entry) {
    curves_[entry].add({time, kLedger[entry].of(energy)});
  }
}

Chart EnergyPlot::chart(const Units& units) const {
  std::vector<Series> all;
  double largest = 0;
  for (std::size_t entry = 0; entry < kEntries; ++entry) {
    all.push_back({kLedger[entry].name, kLedger[entry].hue, curves_[entry].points()});
    largest = std::max(largest, peak_of(all.back()));
  }
  Chart chart{
      .x = {.title = carom::with_unit("time", units.time)},
      .y = {.title = carom::with_unit("energy", unit_of(dimension::kEnergy, units)), .holds = 0}};
  for (std::size_t entry = 0; entry < kEntries; ++entry) {
    if (kLedger[entry].always || peak_of(all[entry]) > kNegligible * largest) {
      chart.series.push_back(std::move(all[entry]));
    }
  }
  return chart;
}

SpeedSpread speed_spread(const World& world) {
  constexpr double kLeftOut = 0.01;
  constexpr int kCurvePoints = 96;

  std::vector<double> speeds;
  std::vector<double> masses;
  double energy = 0;
  for (const BodyId body : world.bodies()) {
    if (!is_free(world, body)) continue;
    speeds.push_back(length(world.velocity(body)));
    masses.push_back(world.mass(body));
    energy += masses.back() * square(speeds.back()) / 2;
  }
  const auto count = static_cast<double>(speeds.size());
  if (!(energy > 1e-200)) return {.bins = {{0, 0.05, count}, {0.05, 1, 0}}};

  const bool is_gas = is_like_a_gas(world);
  const MaxwellBoltzmann law(std::move(masses), energy);
  const auto fast = speeds.end() - 1 - static_cast<std::ptrdiff_t>(kLeftOut * count);
  std::nth_element(speeds.begin(), fast, speeds.end());
  const double top = is_gas || *fast == 0 ? std::max(*fast, law.tail(kLeftOut)) : *fast;
  const double width = round_up(top / std::clamp(2 * std::sqrt(count), 16.0, 50.0));

  SpeedSpread spread;
  for (int bin = 0; bin * width <= top; ++bin) {
    const double low = bin * width;
    const double high = (bin + 1) * width;
    spread.bins.push_back({low, high});
    if (is_gas) spread.bins.back().expected = law.faster_than(low) - law.faster_than(high);
  }
  for (const double speed : speeds) {
    const double bin = std::floor(speed / width);
    if (bin >= static_cast<double>(spread.bins.size())) continue;
    ++spread.bins[static_cast<std::size_t>(bin)].bodies;
  }
  for (int point = 0; is_gas && point <= kCurvePoints; ++point) {
    const double speed = spread.bins.back().high * point / kCurvePoints;
    spread.law.push_back({speed, law.density(speed) * width});
  }
  return spread;
}

Chart chart_of(const SpeedSpread& spread, const Units& units) {
  Series bars{.name = "bodies", .hue = kSky, .bar_width = spread.bins.front().high};
  for (const SpeedSpread::Bin& bin : spread.bins) {
    bars.points.push_back({(bin.low + bin.high) / 2, bin.bodies});
  }
  const Series law{.name = "Maxwell–Boltzmann", .hue = kCoral, .points = spread.law};
  // Room for chance above the curve, so that a live chart seldom changes its scale.
  const double room = peak_of(law) + 2 * std::sqrt(peak_of(law));
  Chart chart{.x = {.title = carom::with_unit("speed", unit_of(dimension::kSpeed, units)),
                    .holds = Range{0, spread.bins.back().high}},
              .y = {.title = "bodies", .holds = Range{0, room}},
              .series = {bars}};
  if (!law.points.empty()) chart.series.push_back(law);
  return chart;
}

}  // namespace carom::draw
