// How links are written in a scene. Their ends name bodies, so reading them takes a world.
#pragma once

#include <carom/links.hpp>
#include <carom/world.hpp>

#include <string>
#include <vector>

#include "scene/definitions.hpp"

namespace carom {

/// Those that all links have, but for their ends and their length.
Fields link_fields(auto& def) {
  return Fields{{"name", def.name},
                {"strength", def.strength},
                {"solid", def.solid},
                {"collides", def.collides},
                {"thickness", def.thickness}} +
         surface_fields(def);
}

Fields spring_fields(auto& def) {
  return {{"stiffness", def.stiffness},
          {"damping", def.damping},
          {"frequency", def.frequency},
          {"damping_ratio", def.damping_ratio}};
}

/// The body that the text names. If there is none, the error says `whose` it was to be.
BodyId read_body(json5::Value value, const World& world, const std::string& whose = {});

/// A body's name, `{body, at}` or a fixed point.
LinkEnd read_end(json5::Value value, const World& world);
/// Those at the ends of a link or chain, which need not exist yet.
std::vector<std::string> bodies_named_by(json5::Value link);

void read(json5::Value value, const World& world, SpringDef& out);
void read(json5::Value value, const World& world, RodDef& out);
void read(json5::Value value, const World& world, RopeDef& out);

}  // namespace carom
