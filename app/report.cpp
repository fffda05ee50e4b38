#include "report.hpp"

#include "base/unicode.hpp"
#include "experiment.hpp"
#include "measure/gas.hpp"
#include "scene/summary.hpp"
#include "scene/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace carom::app {
namespace {

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

/// Empty if nothing was lost but for rounding.
std::string losses(const Energy& energy) {
  const Energy::Lost& lost = energy.lost;
  const double rounding = 1e-11 * std::max(std::abs(energy.start), energy.kinetic);
  std::string text;
  const auto add = [&](double amount, std::string_view cause) {
    if (std::abs(amount) <= rounding) return;
    text += fmt::format("{}{:.6g} to {}", text.empty() ? "" : ", ", amount, cause);
  };
  add(lost.impacts, "impacts");
  add(lost.friction, "friction");
  add(lost.drag, "drag");
  add(lost.damping, "damping");
  add(lost.breaks, "breaks");
  return text;
}

}  // namespace

std::string report_row(std::string_view heading, std::string_view text) {
  return fmt::format("  {:<9} {}\n", heading, text);
}

std::string readable_report(const Scene& scene, std::string_view findings,
                            std::span<const std::string> outputs) {
  const World& world = scene.world;
  const Energy energy = world.energy();

  std::string text = scene.title.empty() ? "" : printable(scene.title) + ": ";
  text += fmt::format("{}, {} in {}, {}\n", counted(world.body_count(), "body", "bodies"),
                      time_in_words(world.time(), scene), counted(world.steps(), "step", "steps"),
                      counted(world.impact_count(), "impact", "impacts"));
  if (!scene.question.empty()) text += report_row("question", printable(scene.question));
  const auto add = [&](std::string_view heading, const std::string& figures,
                       const std::string& unit) {
    text += report_row(heading, printable(with_unit(figures, scene.units == Units{} ? "" : unit)));
  };
  const std::string energy_unit = unit_of(dimension::kEnergy, scene.units);
  add("energy",
      fmt::format("{:.6g} at the start, {:.6g} now, {:.2g} unexplained", energy.start,
                  energy.kinetic + energy.potential, energy.error),
      energy_unit);
  if (const std::string lost = losses(energy); !lost.empty()) add("lost", lost, energy_unit);
  add("momentum", fmt::format("[{:.6g}, {:.6g}]", world.momentum().x, world.momentum().y),
      unit_of(dimension::kMomentum, scene.units));
  if (world.pressure() != 0 && is_like_a_gas(world))
    add("pressure", fmt::format("{:.6g}", world.pressure()), pressure_unit(scene.units));
  for (const Warning& warning : world.warnings())
    text += report_row("warning", printable(describe(warning, scene.units.time)));
  text += findings;
  if (!scene.answer.empty()) text += report_row("answer", printable(scene.answer));
  for (const std::string& path : outputs) text += report_row("wrote", printable(path));
  return text;
}

}  // namespace carom::app
