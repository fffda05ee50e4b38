#pragma once

#include <carom/definitions.hpp>
#include <carom/forces.hpp>
#include <carom/ids.hpp>
#include <carom/links.hpp>
#include <carom/reports.hpp>
#include <carom/values.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

/// Bodies, walls and forces, and the time that has passed for them.
///
/// A bad value or a stale id throws `Error` and changes nothing. A copy is independent, takes the
/// same ids, and runs on bit for bit like the original. Any number of threads may read a world
/// while none changes it.
class World {
 public:
  explicit World(const WorldDef& def = {});
  World(const World& other);
  World& operator=(const World& other);
  /// A world that was moved from may only be assigned to or destroyed.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  // Time

  /// Advances by 1 / rate seconds.
  void step();
  [[nodiscard]] double time() const;
  [[nodiscard]] std::uint64_t steps() const;
  /// The impacts of the last step, in time order. The span lasts until the next step, so bodies may
  /// be added and removed while looping over it.
  [[nodiscard]] std::span<const Impact> impacts() const;

  // Settings

  [[nodiscard]] WorldDef settings() const;
  void set_gravity(Vec2 gravity);
  /// These two change every surface that has no value of its own.
  void set_default_restitution(double restitution);
  void set_default_friction(double friction);
  /// The most threads that a step may use; 0, the default, means one for each core. Results do not
  /// depend on it.
  void set_threads(int threads);

  // Bodies

  BodyId add_disc(const DiscDef& def);
  /// Adds all of the discs, or throws if they do not fit. Each call looks once at every body.
  std::vector<BodyId> scatter(const ScatterDef& def);
  void remove(BodyId body);
  [[nodiscard]] bool contains(BodyId body) const;
  [[nodiscard]] std::optional<BodyId> find_body(std::string_view name) const;

  [[nodiscard]] std::string name(BodyId body) const;
  /// How many bodies were made before this one.
  [[nodiscard]] std::uint64_t number(BodyId body) const;
  [[nodiscard]] Vec2 position(BodyId body) const;
  [[nodiscard]] Vec2 velocity(BodyId body) const;
  [[nodiscard]] double angle(BodyId body) const;
  [[nodiscard]] double spin(BodyId body) const;
  /// Of the body's disc.
  [[nodiscard]] double radius(BodyId body) const;
  [[nodiscard]] double mass(BodyId body) const;
  [[nodiscard]] double inertia(BodyId body) const;
  [[nodiscard]] double restitution(BodyId body) const;
  [[nodiscard]] double friction(BodyId body) const;
  [[nodiscard]] std::optional<Color> color(BodyId body) const;
  [[nodiscard]] bool fixed(BodyId body) const;
  [[nodiscard]] bool rotates(BodyId body) const;
  [[nodiscard]] bool collides(BodyId body) const;
  [[nodiscard]] int group(BodyId body) const;
  [[nodiscard]] Groups ignores(BodyId body) const;

  void set_name(BodyId body, std::string_view name);
  /// Puts the body there at once, without sweeping the way. Walled bounds must hold the centre of
  /// a moving body, and wrapping bounds wrap it into the area.
  void set_position(BodyId body, Vec2 position);
  void set_velocity(BodyId body, Vec2 velocity);
  void set_angle(BodyId body, double angle);
  void set_spin(BodyId body, double spin);
  /// Keeps the mass.
  void set_radius(BodyId body, double radius);
  void set_mass(BodyId body, double mass);
  /// With no value, these two go back to the world's default.
  void set_restitution(BodyId body, std::optional<double> restitution);
  void set_friction(BodyId body, std::optional<double> friction);
  void set_color(BodyId body, std::optional<Color> color);
  /// Fixing a body stops it.
  void set_fixed(BodyId body, bool fixed);
  /// A body that stops rotating loses its spin.
  void set_rotates(BodyId body, bool rotates);
  void set_collides(BodyId body, bool collides);
  void set_group(BodyId body, int group);
  void set_ignores(BodyId body, Groups groups);

  // Pushes. Forces and torques add up, act throughout the next step, and are then forgotten.
  // Impulses act at once. `point` is in world coordinates. A fixed body ignores them all.

  void apply_force(BodyId body, Vec2 force);
  void apply_force(BodyId body, Vec2 force, Vec2 point);
  void apply_torque(BodyId body, double torque);
  void apply_impulse(BodyId body, Vec2 impulse);
  void apply_impulse(BodyId body, Vec2 impulse, Vec2 point);
  void apply_angular_impulse(BodyId body, double impulse);

  // Bulk reads, in order of creation. `out` needs room for body_count() values.

  [[nodiscard]] std::size_t body_count() const;
  [[nodiscard]] std::vector<BodyId> bodies() const;
  /// A `blend` below 1 gives positions that far through the last step, for smooth drawing.
  void read_positions(std::span<Vec2> out, double blend = 1) const;
  void read_angles(std::span<double> out, double blend = 1) const;
  void read_velocities(std::span<Vec2> out) const;
  void read_spins(std::span<double> out) const;
  void read_radii(std::span<double> out) const;
  void read_masses(std::span<double> out) const;
  void read_colors(std::span<std::optional<Color>> out) const;

  // Walls

  WallId add_wall(const WallDef& def);
  void remove(WallId wall);
  [[nodiscard]] bool contains(WallId wall) const;
  [[nodiscard]] std::vector<WallId> walls() const;
  [[nodiscard]] WallDef wall(WallId wall) const;

  // Forces

  ForceId add_drag(const DragDef& def);
  ForceId add_fluid(const FluidDef& def);
  ForceId add_wind(const WindDef& def);
  ForceId add_attractor(const AttractorDef& def);
  ForceId add_gravitation(const GravitationDef& def);
  void remove(ForceId force);
  [[nodiscard]] bool contains(ForceId force) const;
  [[nodiscard]] std::vector<ForceId> forces() const;
  [[nodiscard]] ForceType type(ForceId force) const;

  // Each of these takes a force of its own type.
  [[nodiscard]] DragDef drag(ForceId force) const;
  [[nodiscard]] FluidDef fluid(ForceId force) const;
  [[nodiscard]] WindDef wind(ForceId force) const;
  [[nodiscard]] AttractorDef attractor(ForceId force) const;
  [[nodiscard]] GravitationDef gravitation(ForceId force) const;
  void set_drag(ForceId force, const DragDef& def);
  void set_fluid(ForceId force, const FluidDef& def);
  void set_wind(ForceId force, const WindDef& def);
  void set_attractor(ForceId force, const AttractorDef& def);
  void set_gravitation(ForceId force, const GravitationDef& def);

  // Queries

  /// What covers the point, or meets the box: bodies in order of creation, then each segment of
  /// each wall. These two reach across wrapping bounds.
  [[nodiscard]] std::vector<Target> query_point(Vec2 point) const;
  [[nodiscard]] std::vector<Target> query_box(const Box& box) const;
  /// The first body, wall or walled bound on the way. A disc or a thick segment that the ray starts
  /// in is passed over. A ray does not wrap.
  [[nodiscard]] std::optional<RayHit> cast_ray(const Ray& ray) const;

  // Measurements

  [[nodiscard]] Vec2 momentum() const;
  /// The mean since the start: force for each length of walled bounds, or by the virial theorem if
  /// they wrap. Zero if they are open.
  [[nodiscard]] double pressure() const;
  [[nodiscard]] Energy energy() const;
  /// Since the start. A pair's impact counts once, and lasting contact not at all.
  [[nodiscard]] std::uint64_t impact_count() const;
  /// Of the whole physical state, and the same on every platform. Names and colours play no part.
  [[nodiscard]] std::uint64_t hash() const;
  [[nodiscard]] std::vector<Warning> warnings() const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace carom
