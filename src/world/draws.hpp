// Discs drawn at random, from the fields that a ScatterDef and an EmitterDef share.
#pragma once

#include <carom/error.hpp>

#include "base/random.hpp"
#include "world/check.hpp"
#include "world/discs.hpp"

namespace carom {

/// All that the discs of this radius have in common.
template <typename Def>
DiscDef disc_of(const Def& def, double radius) {
  return {
      .velocity = def.velocity,
      .radius = radius,
      .mass = def.mass_per_radius ? *def.mass_per_radius * radius : def.mass,
      .density = def.density,
      .restitution = def.restitution,
      .friction = def.friction,
      .color = def.color,
      .fixed = def.fixed,
      .rotates = def.rotates,
      .collides = def.collides,
      .group = def.group,
      .ignores = def.ignores,
      .driven = def.driven,
      .motion = def.motion,
      .pulse = def.pulse,
  };
}

/// Checks the disc that one end of every range would give.
template <typename Def>
void check_extreme(const Def& def, double Range::* end, const WorldDef& world) {
  DiscDef disc = disc_of(def, def.radius.*end);
  disc.angle = def.angle.*end;
  disc.spin = def.spin.*end;
  check_length("radius", disc.radius);
  if (def.mass_per_radius) {
    check_derived_mass("mass_per_radius", *def.mass_per_radius * disc.radius);
  }
  check_disc(disc, world);
  check_not_negative("speed", def.speed.*end);
  if (def.fixed && def.speed.*end != 0) {
    refuse("speed", "must be 0 for fixed bodies", def.speed.*end);
  }
}

template <typename Def>
void check_draws(const Def& def, const WorldDef& world) {
  check_name(def.name);
  if (def.mass_per_radius) {
    if (def.mass || def.density) {
      throw Error("mass_per_radius", "cannot be given together with mass or density");
    }
    check_positive("mass_per_radius", *def.mass_per_radius, kLeastMass, kMostMass);
  }
  if (def.color && !def.colors.empty()) {
    throw Error("colors", "cannot be given together with color");
  }
  if (def.region) check_box("region", *def.region);
  check_extreme(def, &Range::low, world);
  check_extreme(def, &Range::high, world);
  check_order("radius", def.radius);
  check_order("speed", def.speed);
  check_order("angle", def.angle);
  check_order("spin", def.spin);
}

/// All but the position. `draw_heading()` gives a unit vector.
template <typename Def, typename Heading>
DiscDef draw_disc(const Def& def, double radius, Random& random, const Heading& draw_heading) {
  DiscDef disc = disc_of(def, radius);
  const double speed = random.within(def.speed);
  disc.velocity += draw_heading() * speed;
  disc.angle = random.within(def.angle);
  disc.spin = random.within(def.spin);
  // Drawn even without colours, so that the look of a scene cannot change its physics.
  const std::uint64_t pick = random.bits();
  if (!def.colors.empty()) {
    disc.color = def.colors[static_cast<std::size_t>(pick % def.colors.size())];
  }
  return disc;
}

}  // namespace carom
