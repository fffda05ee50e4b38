#include "scene/forces.hpp"

#include "scene/fields.hpp"
#include "scene/unicode.hpp"
#include "scene/values.hpp"

namespace carom {

void add_forces(json5::Value list, World& world) {
  for (const json5::Value item : list.items()) {
    // The type comes first, since it decides which other keys there are.
    std::optional<json5::Value> type = find_key(item, "type");
    if (!type) item.fail(R"(is missing; write type: "drag")", "type");
    if (read_choice(*type, {"drag", "attractor", "gravitation"}) != 0) {
      type->fail(quote(type->string()).append(" is not supported by this version of Carom"));
    }
    DragDef def;
    read_object(item, {{"type", type},
                       {"constant", def.constant},
                       {"linear", def.linear},
                       {"quadratic", def.quadratic}});
    try {
      world.add_drag(def);
    } catch (const Error& error) {
      blame(item, error);
    }
  }
}

}  // namespace carom
