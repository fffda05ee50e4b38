// Scatter must keep clear of all else, so it is made as late as it can be. Only links that name its
// bodies wait for it. Then bodies and links are put in the order that the format promises.
#include "scene/contents.hpp"

#include <carom/error.hpp>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "scene/builders.hpp"
#include "scene/census.hpp"
#include "scene/definitions.hpp"
#include "scene/fields.hpp"
#include "scene/forces.hpp"
#include "scene/joints.hpp"
#include "scene/links.hpp"
#include "scene/parameters.hpp"
#include "world/internals.hpp"
#include "world/obstacles.hpp"

namespace carom {
namespace {

using json5::Value;

/// Reads `item` as a definition, and hands it to the world's `add`.
template <typename Def, typename Result>
Result add_item(Value item, World& world, Result (World::*add)(const Def&)) {
  Def def;
  if constexpr (requires { def.from; }) {
    read(item, world, def);
  } else {
    read(item, def);
  }
  try {
    return (world.*add)(def);
  } catch (const Error& error) {
    blame(item, error);
  }
}

bool lacks_a_body(Value link, const World& world) {
  return std::ranges::any_of(bodies_named_by(link),
                             [&](const std::string& name) { return !world.find_body(name); });
}

template <typename Add>
void add_each(const std::optional<Value>& list, World& world, Add add) {
  if (!list) return;
  for (const Value item : list->items()) add_item(item, world, add);
}

Parts as_parts(Parts made) { return made; }
Parts as_parts(std::vector<BodyId> bodies) { return {.bodies = std::move(bodies)}; }
Parts as_parts(LinkId link) { return {.links = {link}}; }

/// A list whose items may be added out of turn. It remembers what each one made.
class Backlog {
 public:
  explicit Backlog(const std::optional<Value>& list) {
    if (!list) return;
    items_.reserve(list->items().count());
    for (const Value item : list->items()) items_.push_back({item, std::nullopt});
  }

  /// Adds those that are left. If it `may_wait`, it leaves the ones whose bodies are still to come.
  template <typename Add>
  void add_to(World& world, Add add, bool may_wait = false) {
    for (Item& item : items_) {
      if (item.made || (may_wait && lacks_a_body(item.text, world))) continue;
      item.made = as_parts(add_item(item.text, world, add));
    }
  }

  void list_in(Parts& order) const {
    for (const Item& item : items_) {
      const Parts& made = item.made.value();
      order.bodies.insert(order.bodies.end(), made.bodies.begin(), made.bodies.end());
      order.links.insert(order.links.end(), made.links.begin(), made.links.end());
    }
  }

 private:
  struct Item {
    Value text;
    std::optional<Parts> made;
  };

  std::vector<Item> items_;
};

/// The same keys of a slider are lengths.
void check_hinge_angles(const std::optional<Value>& hinges) {
  if (!hinges) return;
  for (const Value hinge : hinges->items()) {
    if (const auto limits = find_key(hinge, "limits")) check_radians(*limits);
    const auto motor = find_key(hinge, "motor");
    if (!motor || motor->kind() != json5::Kind::kObject) continue;
    if (const auto target = find_key(*motor, "target")) check_radians(*target);
  }
}

}  // namespace

void fill(World& world, const Contents& contents) {
  check_totals(contents);
  add_each(contents.walls, world, &World::add_wall);
  if (contents.bodies) Internals::state(world).bodies.expect(contents.bodies->items().count());
  add_each(contents.bodies, world, &World::add_body);
  add_each(contents.rows, world, &World::add_row);
  Parts order{.bodies = world.bodies()};

  Backlog scatter(contents.scatter);
  Backlog springs(contents.springs);
  Backlog rods(contents.rods);
  Backlog ropes(contents.ropes);
  Backlog cloths(contents.cloths);
  Backlog chains(contents.chains);
  Backlog blobs(contents.blobs);
  const auto add_links = [&](bool may_wait) {
    chains.add_to(world, &World::add_chain, may_wait);
    springs.add_to(world, &World::add_spring, may_wait);
    rods.add_to(world, &World::add_rod, may_wait);
    ropes.add_to(world, &World::add_rope, may_wait);
  };
  cloths.add_to(world, &World::add_cloth);
  blobs.add_to(world, &World::add_blob);
  if (contents.scatter) add_links(true);
  scatter.add_to(world, &World::scatter);
  add_links(false);

  for (const Backlog* backlog : {&scatter, &springs, &rods, &ropes, &cloths, &chains, &blobs}) {
    backlog->list_in(order);
  }
  Internals::obstacles(world) = {};  // It counts on the order of the bodies.
  State& state = Internals::state(world);
  if (order.bodies != world.bodies()) state.bodies.reorder(order.bodies);
  if (order.links != world.links()) state.links.reorder(order.links);

  add_each(contents.hinges, world, &World::add_hinge);
  check_hinge_angles(contents.hinges);
  add_each(contents.sliders, world, &World::add_slider);
  add_each(contents.welds, world, &World::add_weld);
  add_each(contents.wheels, world, &World::add_wheel);
  add_each(contents.gears, world, &World::add_gear);
  add_each(contents.emitters, world, &World::add_emitter);
  if (contents.forces) add_forces(*contents.forces, world);
}

}  // namespace carom
