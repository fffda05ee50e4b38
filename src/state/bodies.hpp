#pragma once

#include <carom/ids.hpp>
#include <carom/values.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/lazy_column.hpp"
#include "base/vec2.hpp"
#include "state/contacts.hpp"
#include "state/material.hpp"
#include "state/registry.hpp"

namespace carom {

struct Geometry;

struct Pose {
  Vec2 position;
  double angle = 0;
};

struct Motion {
  Vec2 position;  // Of the centre of mass.
  Vec2 velocity;
  double angle = 0;
  double spin = 0;
};

struct Matter {
  double radius = 0;  // Of a disc, or of the circle about the centre of mass that holds a body.
  double mass = 0;
  double unit_inertia = 0;  // About the centre of mass, for each unit of mass.
  Material material;        // With the world's defaults filled in.
  Filter filter;
  bool fixed = false;
  bool rotates = true;
  bool collides = true;
  bool driven = false;

  /// Whether forces and blows move it.
  [[nodiscard]] constexpr bool is_free() const { return !fixed && !driven; }
};

/// An empty set stands for all groups.
constexpr bool is_among(Groups groups, const Matter& matter) {
  return groups.bits() == 0 || (groups.bits() & matter.filter.group_bit) != 0;
}

/// What few bodies have, and so takes no memory in a world where none does. See BodyDef.
struct Traits {
  double surface_speed = 0;
  Vec2 one_way{};  // Of unit length, or zero.
  double gravity_scale = 1;
  double linear_drag = 0;
  double spin_drag = 0;
  double charge = 0;
  bool sensor = false;

  [[nodiscard]] constexpr bool has_special_surface() const {
    return surface_speed != 0 || one_way != Vec2{};
  }

  friend constexpr bool operator==(const Traits&, const Traits&) = default;
};

/// What the user applied for the next step.
struct Push {
  Vec2 force;
  double torque = 0;
};

struct Identity {
  BodyId id;                 // Null once the body is removed.
  std::uint64_t number = 0;  // How many bodies were made before it.
  std::optional<Color> color;
  bool has_own_restitution : 1 = false;
  bool has_own_friction : 1 = false;
  bool has_own_static_friction : 1 = false;
  bool has_own_rolling_resistance : 1 = false;
  bool was_emitted : 1 = false;
};

/// The batch of a body in free flight.
constexpr std::uint8_t kNoBatch = 0xff;

enum class Packing : std::uint8_t {
  kUnknown,  // It has just been placed, or is being parted from another. So is a loose disc.
  kLoose,
  kPiled,   // It was in a large soft island.
  kJammed,  // Impacts could not carry it to the end of the step.
};

/// What the last steps taught the solver about a body. It is a cache, not physical state.
struct History {
  std::uint32_t first_contact = kNoContact;  // Of those that it owns in State::contacts.
  std::uint8_t batch = kNoBatch;             // Which tells how finely its island was substepped.
  std::uint8_t crowded_for = 0;              // Steps until it stops counting as crowded.
  Packing packing = Packing::kUnknown;
  std::uint8_t shrinkings = 0;    // See Mover.
  bool was_placed = true;         // It was put where it is, so its rods may be off their lengths.
  std::uint8_t still_checks = 0;  // How many in a row it has passed.
  std::uint16_t tremble = 0;    // Its travel at the last one, in radii: the upper half of a float.
  std::uint32_t sleeps_in = 0;  // Its place in Sleepers::islands, from 1, or 0 if it is awake.
  float leeway = 0;             // Extra room in its envelopes, as a cloth may jerk it about.

  friend bool operator==(const History&, const History&) = default;
};

constexpr double inertia(const Matter& matter) { return matter.mass * matter.unit_inertia; }

/// Every body, as parallel columns in order of creation. Removal leaves a hole, so that it is cheap
/// and keeps that order; close_holes() runs before each step.
class Bodies : public Registry<BodyId> {
 public:
  std::vector<Motion> motion;
  std::vector<Pose> previous;  // As the last step began, moved along with the body when it wraps.
  std::vector<Matter> matter;
  LazyColumn<std::shared_ptr<const Geometry>> geometry;  // Null for a disc.
  LazyColumn<Push> push;
  LazyColumn<Traits> traits;
  std::vector<Identity> identity;
  std::vector<History> history;

  std::size_t shaped_count = 0;  // Of those that have a geometry.
  std::size_t corner_count = 0;  // Of their outlines.
  bool any_pushed = false;       // If not, `push` is all zeros.

  /// Returns the new row, whose identity has its id and number.
  std::uint32_t add(const Motion& new_motion, const Matter& new_matter,
                    std::shared_ptr<const Geometry> new_geometry = {});
  /// Sets memory aside for this many more.
  void expect(std::size_t more);
  /// Gives back what growing by doubling set aside.
  void trim();
  /// For a scratch copy of some bodies, which has no use for find().
  void resize(std::size_t rows);
  void remove(std::uint32_t row);
  void close_holes();
  /// Makes as if the bodies had been made in this order. It lists every one, before any step.
  void reorder(std::span<const BodyId> order);

  [[nodiscard]] bool is_hole(std::size_t row) const { return !identity[row].id; }
  [[nodiscard]] bool is_sensor(std::size_t row) const { return traits[row].sensor; }
  /// With other bodies, and with links.
  [[nodiscard]] bool collides(std::size_t row) const {
    return matter[row].collides && !is_sensor(row);
  }
  /// How many sensors pass `test(row)`.
  [[nodiscard]] std::size_t count_sensors(const auto& test) const {
    std::size_t count = 0;
    for (std::size_t row = 0; row < traits.values.size(); ++row)
      count += is_sensor(row) && !is_hole(row) && test(row) ? 1U : 0U;
    return count;
  }
  [[nodiscard]] std::size_t count_sensors() const {
    return count_sensors([](std::size_t) { return true; });
  }
  /// Whether any that has a geometry is other than a fixed sensor, which no solver sees.
  [[nodiscard]] bool any_shaped_in_play() const {
    return shaped_count > 0 && shaped_count > count_sensors([&](std::size_t row) {
                                 return matter[row].fixed && geometry[row];
                               });
  }
  /// Whether a step moves it.
  [[nodiscard]] bool is_awake(std::size_t row) const {
    return history[row].sleeps_in == 0 && !matter[row].fixed;
  }
  /// Holes included.
  [[nodiscard]] std::size_t rows() const { return identity.size(); }
  [[nodiscard]] std::size_t count() const { return rows() - holes_; }

 private:
  template <typename Visit>
  void for_each_column(const Visit& visit);
  void set_capacity(std::size_t capacity);

  std::size_t holes_ = 0;
};

}  // namespace carom
