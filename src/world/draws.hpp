// Bodies drawn at random, from the fields that a ScatterDef and an EmitterDef share.
#pragma once

#include <carom/error.hpp>

#include "base/random.hpp"
#include "world/bodies.hpp"
#include "world/check.hpp"

namespace carom {

/// All that the bodies of this radius and solid have in common.
template <typename Def>
BodyDef body_of(const Def& def, double radius, const Solid& solid) {
  BodyDef body = common_to(def);
  body.radius = radius;
  if (def.mass_per_radius) body.mass = *def.mass_per_radius * bounding_radius(solid, radius);
  return body;
}

/// Bodies of one size share a geometry.
template <typename Def>
Solid solid_for(const Def& def, double radius, const Solid& largest) {
  return radius == def.radius.high ? largest : solid_of(def, radius);
}

/// Checks the body that one end of every range would give.
template <typename Def>
void check_extreme(const Def& def, double Range::* end, const Solid& solid, const WorldDef& world) {
  BodyDef body = body_of(def, def.radius.*end, solid);
  body.angle = def.angle.*end;
  body.spin = def.spin.*end;
  check_length("radius", body.radius);
  if (def.mass_per_radius && body.mass) check_derived_mass("mass_per_radius", *body.mass);
  check_body(body, solid, world);
  check_not_negative("speed", def.speed.*end);
  if (def.fixed && def.speed.*end != 0) {
    refuse("speed", "must be 0 for fixed bodies", def.speed.*end);
  }
}

/// Returns the solid of its largest bodies.
template <typename Def>
Solid check_draws(const Def& def, const WorldDef& world) {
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
  Solid largest = solid_of(def, def.radius.high);
  check_extreme(def, &Range::low, solid_for(def, def.radius.low, largest), world);
  check_extreme(def, &Range::high, largest, world);
  check_order("radius", def.radius);
  check_order("speed", def.speed);
  check_order("angle", def.angle);
  check_order("spin", def.spin);
  return largest;
}

/// All but the position. `draw_heading()` gives a unit vector.
template <typename Def, typename Heading>
BodyDef draw_body(const Def& def, double radius, const Solid& solid, Random& random,
                  const Heading& draw_heading) {
  BodyDef body = body_of(def, radius, solid);
  const double speed = random.within(def.speed);
  body.velocity += draw_heading() * speed;
  body.angle = random.within(def.angle);
  body.spin = random.within(def.spin);
  // Drawn even without colours, so that the look of a scene cannot change its physics.
  const std::uint64_t pick = random.bits();
  if (!def.colors.empty()) {
    body.color = def.colors[static_cast<std::size_t>(pick % def.colors.size())];
  }
  return body;
}

}  // namespace carom
