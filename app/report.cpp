#include "report.hpp"

#include "base/unicode.hpp"
#include "scene/summary.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <string_view>

namespace carom::app {
namespace {

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

/// Empty if nothing was lost.
std::string losses(const Energy::Lost& lost) {
  std::string text;
  const auto add = [&](double amount, std::string_view cause) {
    if (amount != 0) text += fmt::format("{}{:.6g} to {}", text.empty() ? "" : ", ", amount, cause);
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
  text += fmt::format("{}, {:.6g} s in {}, {}\n", counted(world.body_count(), "body", "bodies"),
                      world.time(), counted(world.steps(), "step", "steps"),
                      counted(world.impact_count(), "impact", "impacts"));
  text += report_row(
      "energy", fmt::format("{:.6g} at the start, {:.6g} now, {:.2g} unexplained", energy.start,
                            energy.kinetic + energy.potential, energy.error));
  if (const std::string lost = losses(energy.lost); !lost.empty()) text += report_row("lost", lost);
  text += report_row("momentum",
                     fmt::format("[{:.6g}, {:.6g}]", world.momentum().x, world.momentum().y));
  if (world.pressure() != 0)
    text += report_row("pressure", fmt::format("{:.6g}", world.pressure()));
  for (const Warning& warning : world.warnings())
    text += report_row("warning", printable(describe(warning, scene.units.time)));
  text += findings;
  for (const std::string& path : outputs) text += report_row("wrote", printable(path));
  return text;
}

}  // namespace carom::app
