#include "scene/units.hpp"

#include <cstdlib>
#include <utility>

namespace carom {
namespace {

bool is_metric(const Units& units) {
  return units.length == "m" && units.mass == "kg" && units.time == "s";
}

std::string joined(const std::string& first, std::string_view sign, const std::string& second) {
  return first.empty() || second.empty() ? "" : first + std::string(sign) + second;
}

}  // namespace

std::string unit_of(Dimension dimension, const Units& units) {
  if (dimension == dimension::kEnergy && !units.energy.empty()) return units.energy;
  if (dimension == dimension::kForce && !units.energy.empty() && units.energy != "J") {
    return joined(units.energy, "/", units.length);
  }
  if (dimension == dimension::kEnergy && is_metric(units)) return "J";
  if (dimension == dimension::kForce && is_metric(units)) return "N";

  std::string above;
  std::string below;
  for (const auto& [name, power] :
       {std::pair(units.mass, dimension.mass), std::pair(units.length, dimension.length),
        std::pair(units.time, dimension.time)}) {
    if (power == 0) continue;
    if (name.empty()) return "";
    std::string& side = power > 0 ? above : below;
    side.append(side.empty() ? "" : "·").append(name);
    const int size = std::abs(power);
    if (size == 2) side += "²";
    if (size > 2) side.append("^").append(std::to_string(size));
  }
  return below.empty() ? above : joined(above.empty() ? "1" : above, "/", below);
}

std::string spin_unit(const Units& units) { return joined("rad", "/", units.time); }

std::string torque_unit(const Units& units) {
  return is_metric(units) ? "N·m" : unit_of(dimension::kEnergy, units);
}

std::string pressure_unit(const Units& units) {
  if (is_metric(units)) return "N/m";
  if (!units.energy.empty() && !units.length.empty())
    return units.energy + '/' + units.length + "²";
  return unit_of({.mass = 1, .time = -2}, units);
}

std::string with_unit(std::string_view name, std::string_view unit) {
  std::string text(name);
  if (!unit.empty()) text.append(" (").append(unit).append(")");
  return text;
}

}  // namespace carom
