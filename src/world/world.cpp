// A world's lifetime, time and settings.
#include <carom/world.hpp>

#include "events/contact_indexes.hpp"
#include "events/event_tracker.hpp"
#include "world/bodies.hpp"
#include "world/check.hpp"
#include "world/data.hpp"
#include "world/internals.hpp"
#include "world/joints.hpp"
#include "world/ledger.hpp"
#include "world/links.hpp"

namespace carom {
namespace {

void check(const WorldDef& def) {
  check_length("size", def.size.x);
  check_length("size", def.size.y);
  if (def.bounds.type > BoundsType::kWrap) {
    refuse("bounds.type", "must be walls, open or wrap", static_cast<double>(def.bounds.type));
  }
  check_restitution(def.bounds.restitution, "bounds.restitution");
  check_friction(def.bounds.friction, "bounds.friction");
  check_friction(def.bounds.static_friction, "bounds.static_friction");
  check_friction(def.bounds.rolling_resistance, "bounds.rolling_resistance");
  check_magnitude("gravity", def.gravity);
  check_rate(def.rate);
  check_material(def);
  if (def.datum) check_magnitude("datum", *def.datum);
}

/// Hands the default material to every surface that has none of its own.
void spread_defaults(State& state) {
  const auto spread = [&](const auto& identity, Material& material) {
    material = own_material(identity, material).over(default_material(state.settings));
  };
  for (std::size_t row = 0; row < state.bodies.rows(); ++row) {
    spread(state.bodies.identity[row], state.bodies.matter[row].material);
  }
  for (std::size_t row = 0; row < state.links.rows(); ++row) {
    spread(state.links.identity[row], state.links.all[row].material);
  }
  for (std::size_t row = 0; row < state.joints.rows(); ++row) {
    if (!state.joints.identity[row].has_own_restitution)
      state.joints.all[row].restitution = state.settings.restitution;
  }
  ++state.scenery_version;
}

}  // namespace

World::Data::Data() : contact_indexes(std::make_unique<ContactIndexes>()) {}
World::Data::~Data() = default;

World::World(const WorldDef& def) : data_(std::make_unique<Data>()) {
  check(def);
  data_->state.settings = def;
  data_->state.random = Random(def.seed);
}

// The stepper holds only what it can rebuild, so a copy starts with a new one.
World::World(const World& other) : data_(std::make_unique<Data>()) {
  data_->state = other.data_->state;
  data_->names = other.data_->names;
  data_->workers = other.data_->workers;
}

World& World::operator=(const World& other) {
  if (this != &other) *this = World(other);
  return *this;
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

State& Internals::state(World& world) { return world.data_->state; }
const State& Internals::state(const World& world) { return world.data_->state; }
Names& Internals::names(World& world) { return world.data_->names; }
Obstacles& Internals::obstacles(World& world) { return world.data_->obstacles; }
const QueryIndexes& Internals::indexes(const World& world) { return world.data_->indexes; }

void World::step() {
  State& state = data_->state;
  if (state.steps == 0) state.tally.start_energy = held_energy(state);
  data_->obstacles = {};
  data_->births.retire_discs(state, data_->names);
  state.events.last.clear();
  if (state.settings.events) {
    if (!data_->events) data_->events = std::make_unique<EventTracker>();
    data_->events->begin_step(state);
  }
  state.free_bodies.follow(data_->names.bodies);
  data_->stepper.advance(state, data_->workers);
  break_overloaded_links(state, data_->names);
  break_overloaded_joints(state, data_->names);
  data_->births.catch_up(state, data_->names);
  if (state.settings.events)
    data_->events->end_step(state, *data_->contact_indexes, data_->workers);
}

double World::time() const { return time_of(data_->state); }
std::uint64_t World::steps() const { return data_->state.steps; }
std::span<const Impact> World::impacts() const { return data_->state.impacts.in_order(); }
std::span<const Break> World::breaks() const { return data_->state.breaks; }
std::uint64_t World::impact_count() const { return data_->state.tally.impacts; }

WorldDef World::settings() const { return data_->state.settings; }

void World::set_gravity(Vec2 gravity) {
  check_magnitude("gravity", gravity);
  State& state = data_->state;
  const double before = held_energy(state);
  state.settings.gravity = gravity;
  book(state, held_energy(state) - before);
}

void World::set_default_restitution(double restitution) {
  check_restitution(restitution);
  data_->state.settings.restitution = restitution;
  spread_defaults(data_->state);
}

void World::set_default_friction(double friction) {
  check_friction(friction);
  data_->state.settings.friction = friction;
  spread_defaults(data_->state);
}

void World::set_default_static_friction(std::optional<double> static_friction) {
  check_friction(static_friction, "static_friction");
  data_->state.settings.static_friction = static_friction;
  spread_defaults(data_->state);
}

void World::set_default_rolling_resistance(double rolling_resistance) {
  check_friction(rolling_resistance, "rolling_resistance");
  data_->state.settings.rolling_resistance = rolling_resistance;
  spread_defaults(data_->state);
}

void World::set_threads(int threads) {
  check_not_negative("threads", threads);
  data_->workers = Workers(threads);
}

}  // namespace carom
