// From the fields of a definition to a body's Traits, and back.
#pragma once

#include <carom/values.hpp>

#include <optional>

#include "state/bodies.hpp"
#include "world/check.hpp"

namespace carom {

/// Throws for a `one_way` that has no direction.
Traits traits_of(const auto& def) {
  return {.surface_speed = def.surface_speed,
          .one_way = def.one_way ? direction_of("one_way", *def.one_way) : Vec2{},
          .gravity_scale = def.gravity_scale,
          .linear_drag = def.linear_drag,
          .spin_drag = def.spin_drag,
          .charge = def.charge,
          .sensor = def.sensor};
}

void check_traits(const Traits& traits);

inline std::optional<Vec2> one_way_of(const Traits& traits) {
  return traits.one_way == Vec2{} ? std::nullopt : std::optional(traits.one_way);
}

}  // namespace carom
