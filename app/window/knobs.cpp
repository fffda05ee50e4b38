#include "window/knobs.hpp"

#include "base/numbers.hpp"
#include "draw/typography.hpp"

#include <carom/error.hpp>
#include <carom/limits.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace carom::app {
namespace {

using Setting = std::optional<double>;

/// The first drag that acts on every body everywhere.
std::optional<ForceId> general_drag(const World& world) {
  for (const ForceId force : world.forces()) {
    if (world.type(force) != ForceType::kDrag) continue;
    if (const DragDef drag = world.drag(force); !drag.region && drag.groups == Groups{})
      return force;
  }
  return std::nullopt;
}

Setting get_drag(const World& world) {
  const std::optional<ForceId> force = general_drag(world);
  return force ? world.drag(*force).linear : 0;
}

void set_drag(World& world, double linear) {
  if (const std::optional<ForceId> force = general_drag(world)) {
    DragDef drag = world.drag(*force);
    drag.linear = linear;
    world.set_drag(*force, drag);
  } else {
    world.add_drag({.linear = linear});
  }
}

/// That of the stiffest spring.
Setting get_stiffness(const World& world) {
  double stiffest = 0;
  for (const LinkId link : world.links()) {
    if (world.type(link) == LinkType::kSpring) stiffest = std::max(stiffest, world.stiffness(link));
  }
  return stiffest > 0 ? Setting(stiffest) : std::nullopt;
}

void set_stiffness(World& world, double stiffness) {
  // At 0 their proportions would be lost.
  if (stiffness <= 0) throw Error("stiffness", "must be above 0, got " + to_text(stiffness));
  if (stiffness > limits::kMaxForce) {
    throw Error("stiffness", "must be at most " + to_text(limits::kMaxForce));
  }
  const Setting stiffest = get_stiffness(world);
  if (!stiffest) return;
  for (const LinkId link : world.links()) {
    if (world.type(link) != LinkType::kSpring) continue;
    world.set_stiffness(link, world.stiffness(link) / *stiffest * stiffness);
  }
}

/// Without gravity of its own, a scene is offered what would cross it in about a second.
Range gravity_range(const World& start) {
  const WorldDef settings = start.settings();
  const double usual = settings.gravity.y == 0 ? settings.size.y : std::abs(settings.gravity.y);
  const double most = draw::round_up(1.5 * usual);
  return {-most, most};
}

constexpr std::array<Knob, 5> kKnobs{{
    {"restitution", "Of every surface that has none of its own. The lower of two wins.", false,
     [](const World&) { return Range{0, 1}; },
     [](const World& world) { return Setting(world.settings().restitution); },
     [](World& world, double value) { world.set_default_restitution(value); }},
    {"friction", "Of every surface that has none of its own. The higher of two wins.", false,
     [](const World& start) { return Range{0, std::max(1.0, 2 * start.settings().friction)}; },
     [](const World& world) { return Setting(world.settings().friction); },
     [](World& world, double value) { world.set_default_friction(value); }},
    {"gravity", "Its acceleration along y.", false, gravity_range,
     [](const World& world) { return Setting(world.settings().gravity.y); },
     [](World& world, double value) { world.set_gravity({world.settings().gravity.x, value}); }},
    {"drag", "Slows every body by this much of its speed each second.", false,
     [](const World& start) { return Range{0, std::max(4.0, 2 * *get_drag(start))}; }, get_drag,
     set_drag},
    {"stiffness", "Of the stiffest spring. The others keep in proportion.", true,
     [](const World& start) {
       const double usual = get_stiffness(start).value_or(1);
       return Range{usual / 100, usual * 100};
     },
     get_stiffness, set_stiffness},
}};

}  // namespace

std::span<const Knob> knobs() { return kKnobs; }

}  // namespace carom::app
