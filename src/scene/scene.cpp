#include "scene/definitions.hpp"
#include "scene/fields.hpp"
#include "scene/forces.hpp"
#include "scene/json5.hpp"
#include "scene/links.hpp"
#include "scene/values.hpp"

#include <carom/error.hpp>
#include <carom/scene.hpp>

namespace carom {
namespace {

using json5::Value;

constexpr int kFormatVersion = 1;

/// The lists of a scene. They wait until there is a world, whatever the order of the keys.
struct Contents {
  std::optional<Value> walls, bodies, scatter, springs, rods, ropes, forces;
};

// Checked before anything else: a later format would otherwise fail on some key that is new in it.
void check_version(Value root) {
  const std::optional<Value> version = find_key(root, "carom");
  if (version && version->number() != kFormatVersion) {
    version->must_be(std::to_string(kFormatVersion) +
                     ", the format that this version of Carom reads");
  }
}

void read_top_level(Value root, Scene& scene, WorldDef& settings, Contents& contents) {
  std::optional<Value> version;
  UnsupportedList unsupported;
  read_object(root, {{"carom", version},
                     {"title", scene.title},
                     {"background", scene.background},
                     {"view", scene.view},
                     {"size", settings.size},
                     {"bounds", settings.bounds},
                     {"gravity", settings.gravity},
                     {"rate", settings.rate},
                     {"seed", settings.seed},
                     {"sleep", settings.sleep},
                     {"restitution", settings.restitution},
                     {"friction", settings.friction},
                     {"bodies", contents.bodies},
                     {"scatter", contents.scatter},
                     {"walls", contents.walls},
                     {"forces", contents.forces},
                     {"springs", contents.springs},
                     {"rods", contents.rods},
                     {"ropes", contents.ropes},
                     {"cloths", unsupported},
                     {"emitters", unsupported}});
}

void check_view(const std::optional<Box>& view) {
  if (view && (view->width <= 0 || view->height <= 0)) {
    throw Error("view", "must have a width and a height above 0");
  }
}

/// Reads each item of `list` as a definition, and hands it to the world's `add`.
template <typename Def, typename Result>
void add_each(const std::optional<Value>& list, World& world, Result (World::*add)(const Def&)) {
  if (!list) return;
  for (const Value item : list->items()) {
    Def def;
    if constexpr (requires { def.from; }) {
      read(item, world, def);
    } else {
      read(item, def);
    }
    try {
      (world.*add)(def);
    } catch (const Error& error) {
      blame(item, error);
    }
  }
}

}  // namespace

Scene read_scene(std::string_view text, const SceneOptions& options) {
  const json5::Document document(options.source, text);
  const Value root = document.root();
  check_version(root);

  Scene scene;
  WorldDef settings;
  Contents contents;
  read_top_level(root, scene, settings, contents);
  settings.seed = options.seed.value_or(settings.seed);
  try {
    check_view(scene.view);
    scene.world = World(settings);
  } catch (const Error& error) {
    blame(root, error);
  }

  // Scatter comes after the walls and bodies that it must keep clear of.
  add_each(contents.walls, scene.world, &World::add_wall);
  add_each(contents.bodies, scene.world, &World::add_disc);
  add_each(contents.scatter, scene.world, &World::scatter);
  add_each(contents.springs, scene.world, &World::add_spring);
  add_each(contents.rods, scene.world, &World::add_rod);
  add_each(contents.ropes, scene.world, &World::add_rope);
  if (contents.forces) add_forces(*contents.forces, scene.world);
  return scene;
}

}  // namespace carom
