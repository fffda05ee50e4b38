#include "scene/contents.hpp"
#include "scene/definitions.hpp"
#include "scene/fields.hpp"
#include "scene/json5.hpp"
#include "scene/links.hpp"
#include "scene/look.hpp"
#include "scene/overrides.hpp"
#include "scene/parameters.hpp"
#include "scene/saved/format.hpp"
#include "scene/values.hpp"

#include <carom/error.hpp>
#include <carom/scene.hpp>

namespace carom {
namespace {

using json5::Value;

// Checked before anything else: a later format would otherwise fail on some key that is new in it.
void check_version(Value root) {
  const std::optional<Value> version = find_key(root, "carom");
  if (version && version->number() != kFormatVersion) {
    version->must_be(std::to_string(kFormatVersion) +
                     ", the format that this version of Carom reads");
  }
}

/// A number of seconds, or {seconds, bodies}.
Trails read_trails(Value value, const World& world) {
  std::optional<Value> seconds = value;
  std::optional<Value> bodies;
  if (value.kind() == json5::Kind::kObject) {
    read_object(value, {required("seconds", seconds), {"bodies", bodies}});
  }
  Trails trails;
  read(*seconds, trails.seconds);
  if (trails.seconds < 0) seconds->must_be("0 or more");
  if (!bodies) return trails;
  for (const Value name : bodies->items()) trails.bodies.push_back(read_body(name, world));
  return trails;
}

void read_top_level(Value root, Scene& scene, WorldDef& settings, Contents& contents) {
  std::optional<Value> read_apart;
  std::string schema;  // Only for editors.
  read_object(root,
              Fields{{"carom", read_apart}, {"parameters", read_apart}, {"trails", read_apart}} +
                  look_fields(scene) + fields_of(settings) +
                  Fields{{"bodies", contents.bodies},
                         {"scatter", contents.scatter},
                         {"walls", contents.walls},
                         {"forces", contents.forces},
                         {"springs", contents.springs},
                         {"rods", contents.rods},
                         {"ropes", contents.ropes},
                         {"hinges", contents.hinges},
                         {"sliders", contents.sliders},
                         {"welds", contents.welds},
                         {"wheels", contents.wheels},
                         {"gears", contents.gears},
                         {"rows", contents.rows},
                         {"cloths", contents.cloths},
                         {"chains", contents.chains},
                         {"blobs", contents.blobs},
                         {"emitters", contents.emitters},
                         {"$schema", schema}});
}

}  // namespace

Scene read_scene(std::string_view text, const SceneOptions& options) {
  json5::Document document(options.source, text);
  for (const std::string& assignment : options.overrides) apply_override(document, assignment);
  const Value root = document.root();
  check_version(root);
  if (find_key(root, kSavedRunKey)) return open_saved_run(root, options);

  if (const auto parameters = find_key(root, "parameters")) read_parameters(*parameters, document);
  if (const auto axis = find_key(root, "y")) read(*axis, document.context.y);

  Scene scene{.parameters = document.context.parameters};
  WorldDef settings;
  Contents contents;
  read_top_level(root, scene, settings, contents);
  // With neither bounds nor a size, the scene has no edge to measure heights from.
  const bool has_area = settings.bounds.type != BoundsType::kOpen || find_key(root, "size");
  if (!has_area && !settings.datum) settings.datum = Vec2{};
  settings.seed = options.seed.value_or(settings.seed);
  try {
    check_look(scene);
    scene.world = World(settings);
  } catch (const Error& error) {
    blame(root, error);
  }

  fill(scene.world, contents);
  if (const auto trails = find_key(root, "trails"))
    scene.trails = read_trails(*trails, scene.world);
  try {
    check_quantities(scene);
  } catch (const Error& error) {
    blame(root, error);
  }
  scene.warnings = document.warnings();
  return scene;
}

}  // namespace carom
