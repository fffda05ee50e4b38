// The keys of those public structs that no scene or saved run holds.
#pragma once

#include "scene/fields.hpp"
#include "scene/links.hpp"
#include "scene/reports.hpp"
#include "scene/saved/records.hpp"

#include <carom/world.hpp>

#include <optional>

namespace carom {

inline Fields fields_of(Segment& segment) { return {{"from", segment.from}, {"to", segment.to}}; }
inline Fields fields_of(LinkEnds& ends) { return {{"from", ends.from}, {"to", ends.to}}; }
inline Fields fields_of(Parts& parts) { return {{"bodies", parts.bodies}, {"links", parts.links}}; }

inline Fields fields_of(Ray& ray) {
  return {required("from", ray.from), required("to", ray.to), {"ignores", ray.ignores}};
}

inline Fields fields_of(RayHit& hit) {
  return {{"target", hit.target},
          {"point", hit.point},
          {"normal", hit.normal},
          {"distance", hit.distance}};
}

inline Fields fields_of(BodyContact& contact) {
  return {{"other", contact.other},
          {"point", contact.point},
          {"normal", contact.normal},
          {"force", contact.force}};
}

inline Fields fields_of(Outline& outline) {
  return {{"points", outline.points}, {"rounding", outline.rounding},
          {"shape", outline.shape},   {"is_hole", outline.is_hole},
          {"color", outline.color},   {"is_sensor", outline.is_sensor}};
}

/// As a link of a scene has them.
inline void read(json5::Value value, const World& world, LinkEnds& out) {
  std::optional<json5::Value> from;
  std::optional<json5::Value> to;
  read_object(value, {required("from", from), required("to", to)});
  out = {read_end(from.value(), world), read_end(to.value(), world)};
}

}  // namespace carom
