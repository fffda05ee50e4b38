#pragma once

#include <carom/builders.hpp>
#include <carom/definitions.hpp>
#include <carom/emitters.hpp>
#include <carom/events.hpp>
#include <carom/forces.hpp>
#include <carom/ids.hpp>
#include <carom/joints.hpp>
#include <carom/links.hpp>
#include <carom/reports.hpp>
#include <carom/shapes.hpp>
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

/// Bodies, links, joints, walls and forces, and the time that has passed for them.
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
  /// The links and then the joints that broke in the last step, in order of creation. The span
  /// lasts as long.
  [[nodiscard]] std::span<const Break> breaks() const;

  // Events

  /// Turns `WorldDef::events` on or off. What already touches or overlaps begins in the next step.
  void set_events(bool events);
  /// All that happened in the last step, in time order; empty unless they were asked for. The span
  /// lasts until the next step. What a removal ends comes first in the step after it.
  [[nodiscard]] std::span<const WorldEvent> events() const;
  /// One for each thing that the body rests against. This needs no events.
  [[nodiscard]] std::vector<BodyContact> contacts(BodyId body) const;
  /// The bodies that overlap a sensor, or a body's sensor shapes. Nor does this.
  [[nodiscard]] std::vector<BodyId> overlaps(BodyId sensor) const;

  // Settings

  [[nodiscard]] WorldDef settings() const;
  void set_gravity(Vec2 gravity);
  /// These four change every surface that has no value of its own.
  void set_default_restitution(double restitution);
  void set_default_friction(double friction);
  void set_default_static_friction(std::optional<double> static_friction);
  void set_default_rolling_resistance(double rolling_resistance);
  /// The most threads that a step may use; 0, the default, means one for each core. Results do not
  /// depend on it.
  void set_threads(int threads);

  // Bodies

  BodyId add_body(const BodyDef& def);
  BodyId add_disc(const DiscDef& def);
  /// These three refuse any other kind of shape. A box has a `size`, a polygon has `points`, a
  /// `path` or `sides`, and a capsule has a `length`.
  BodyId add_box(const BodyDef& def);
  BodyId add_polygon(const BodyDef& def);
  BodyId add_capsule(const BodyDef& def);
  /// Adds all of the bodies, or throws if they do not fit. The first call after a step or a change
  /// looks at every body. Those that follow it look only near their own bodies.
  std::vector<BodyId> scatter(const ScatterDef& def);
  /// Its links and joints go with it.
  void remove(BodyId body);
  [[nodiscard]] bool contains(BodyId body) const;
  [[nodiscard]] std::optional<BodyId> find_body(std::string_view name) const;

  [[nodiscard]] std::string name(BodyId body) const;
  /// How many bodies were made before this one.
  [[nodiscard]] std::uint64_t number(BodyId body) const;
  /// Of the origin of its frame.
  [[nodiscard]] Vec2 position(BodyId body) const;
  /// Of mass.
  [[nodiscard]] Vec2 center(BodyId body) const;
  /// Of its centre of mass.
  [[nodiscard]] Vec2 velocity(BodyId body) const;
  [[nodiscard]] double angle(BodyId body) const;
  [[nodiscard]] double spin(BodyId body) const;
  /// Of a disc, or of the circle about the centre of mass that holds any other body.
  [[nodiscard]] double radius(BodyId body) const;
  /// Empty for a disc. Each solid is followed by its holes. The span lasts as long as the body.
  [[nodiscard]] std::span<const Outline> outlines(BodyId body) const;
  /// The points of those outlines, one outline after another, in world coordinates. `blend` is as
  /// in read_positions().
  [[nodiscard]] std::vector<Vec2> corners(BodyId body, double blend = 1) const;
  [[nodiscard]] double mass(BodyId body) const;
  /// About its centre of mass.
  [[nodiscard]] double inertia(BodyId body) const;
  [[nodiscard]] double restitution(BodyId body) const;
  [[nodiscard]] double friction(BodyId body) const;
  /// Never below its friction.
  [[nodiscard]] double static_friction(BodyId body) const;
  [[nodiscard]] std::optional<Color> color(BodyId body) const;
  [[nodiscard]] bool fixed(BodyId body) const;
  [[nodiscard]] bool rotates(BodyId body) const;
  [[nodiscard]] bool collides(BodyId body) const;
  [[nodiscard]] int group(BodyId body) const;
  [[nodiscard]] Groups ignores(BodyId body) const;
  [[nodiscard]] bool driven(BodyId body) const;
  [[nodiscard]] std::vector<Harmonic> motion(BodyId body) const;
  [[nodiscard]] std::optional<Pulse> pulse(BodyId body) const;
  [[nodiscard]] double rolling_resistance(BodyId body) const;
  [[nodiscard]] double surface_speed(BodyId body) const;
  [[nodiscard]] std::optional<Vec2> one_way(BodyId body) const;
  [[nodiscard]] bool sensor(BodyId body) const;
  [[nodiscard]] double gravity_scale(BodyId body) const;
  [[nodiscard]] double linear_drag(BodyId body) const;
  [[nodiscard]] double spin_drag(BodyId body) const;
  [[nodiscard]] double charge(BodyId body) const;

  void set_name(BodyId body, std::string_view name);
  /// Puts the body there at once, without sweeping the way. Walled bounds must hold the centre of
  /// mass of a body that is neither fixed nor driven, and wrapping bounds wrap that into the area.
  void set_position(BodyId body, Vec2 position);
  /// For a body with a motion, this is the velocity at present, the motion's share included.
  void set_velocity(BodyId body, Vec2 velocity);
  /// Turns it about its position.
  void set_angle(BodyId body, double angle);
  void set_spin(BodyId body, double spin);
  /// For a disc only. It keeps the mass.
  void set_radius(BodyId body, double radius);
  /// The inertia changes in proportion.
  void set_mass(BodyId body, double mass);
  void set_inertia(BodyId body, double inertia);
  /// With no value, these three go back to their defaults.
  void set_restitution(BodyId body, std::optional<double> restitution);
  void set_friction(BodyId body, std::optional<double> friction);
  void set_static_friction(BodyId body, std::optional<double> static_friction);
  void set_color(BodyId body, std::optional<Color> color);
  /// Fixing a body stops it, and ends any drive or grab.
  void set_fixed(BodyId body, bool fixed);
  /// A body that stops rotating loses its spin.
  void set_rotates(BodyId body, bool rotates);
  void set_collides(BodyId body, bool collides);
  void set_group(BodyId body, int group);
  void set_ignores(BodyId body, Groups groups);
  /// The body keeps its present velocity. Driving it frees it from being fixed or grabbed, and
  /// letting it go ends its motion.
  void set_driven(BodyId body, bool driven);
  /// Drives the body. It jumps to its place in the new motion, about the same centre as the old.
  void set_motion(BodyId body, const std::vector<Harmonic>& motion);
  void set_pulse(BodyId body, std::optional<Pulse> pulse);
  void set_rolling_resistance(BodyId body, std::optional<double> rolling_resistance);
  void set_surface_speed(BodyId body, double speed);
  void set_one_way(BodyId body, std::optional<Vec2> direction);
  void set_sensor(BodyId body, bool sensor);
  void set_gravity_scale(BodyId body, double scale);
  void set_linear_drag(BodyId body, double drag);
  void set_spin_drag(BodyId body, double drag);
  void set_charge(BodyId body, double charge);

  // Pushes. Forces and torques add up, act throughout the next step, and are then forgotten.
  // Impulses act at once. `point` is in world coordinates. Fixed and driven bodies ignore them.

  void apply_force(BodyId body, Vec2 force);
  void apply_force(BodyId body, Vec2 force, Vec2 point);
  void apply_torque(BodyId body, double torque);
  void apply_impulse(BodyId body, Vec2 impulse);
  void apply_impulse(BodyId body, Vec2 impulse, Vec2 point);
  void apply_angular_impulse(BodyId body, double impulse);

  // Grabs. A grabbed body is drawn after its pointer, and collides on the way. Several bodies may
  // be held at once.

  /// Takes hold of a body that is neither fixed nor driven, keeping its offset from the pointer.
  void grab(BodyId body, Vec2 pointer);
  void set_pointer(BodyId body, Vec2 pointer);
  /// The body flies on at the velocity that it has. Does nothing if it is not held.
  void release(BodyId body);
  /// Nothing, if the body is not held.
  [[nodiscard]] std::optional<Vec2> pointer(BodyId body) const;
  [[nodiscard]] std::vector<BodyId> grabbed() const;

  // Bulk reads, in order of creation. `out` needs room for body_count() values.

  [[nodiscard]] std::size_t body_count() const;
  [[nodiscard]] std::vector<BodyId> bodies() const;
  /// A `blend` below 1 gives positions that far through the last step, for smooth drawing.
  void read_positions(std::span<Vec2> out, double blend = 1) const;
  void read_centers(std::span<Vec2> out, double blend = 1) const;
  void read_angles(std::span<double> out, double blend = 1) const;
  void read_velocities(std::span<Vec2> out) const;
  void read_spins(std::span<double> out) const;
  void read_radii(std::span<double> out) const;
  void read_masses(std::span<double> out) const;
  void read_colors(std::span<std::optional<Color>> out) const;
  /// The radii with their pulses, and never below 0.
  void read_drawn_radii(std::span<double> out, double blend = 1) const;
  /// The colours with emitters' ramps and fading. A body that has none takes the one in `palette`
  /// at its number, counting round and round, or white if that is empty.
  void read_drawn_colors(std::span<Color> out, std::span<const Color> palette = {},
                         double blend = 1) const;

  // Links

  LinkId add_spring(const SpringDef& def);
  LinkId add_rod(const RodDef& def);
  LinkId add_rope(const RopeDef& def);
  /// Cuts the link. Cutting the skin of a blob lets its gas out.
  void remove(LinkId link);
  [[nodiscard]] bool contains(LinkId link) const;
  [[nodiscard]] std::optional<LinkId> find_link(std::string_view name) const;
  /// Those that end on the body, in order of creation.
  [[nodiscard]] std::vector<LinkId> links(BodyId body) const;

  [[nodiscard]] std::string name(LinkId link) const;
  /// How many links were made before this one.
  [[nodiscard]] std::uint64_t number(LinkId link) const;
  [[nodiscard]] LinkType type(LinkId link) const;
  [[nodiscard]] LinkEnds ends(LinkId link) const;
  /// The pulleys that a rope runs over.
  [[nodiscard]] std::vector<Vec2> through(LinkId link) const;
  /// Where its ends are. Across a wrapping edge, the second lies outside the area.
  [[nodiscard]] Segment segment(LinkId link) const;
  [[nodiscard]] double present_length(LinkId link) const;
  [[nodiscard]] double rest_length(LinkId link) const;
  /// The mean force over the last step, impulses included. It is negative for a push.
  [[nodiscard]] double tension(LinkId link) const;
  [[nodiscard]] std::optional<double> strength(LinkId link) const;
  [[nodiscard]] bool solid(LinkId link) const;
  [[nodiscard]] bool collides(LinkId link) const;
  [[nodiscard]] double thickness(LinkId link) const;
  [[nodiscard]] double restitution(LinkId link) const;
  [[nodiscard]] double friction(LinkId link) const;
  [[nodiscard]] std::optional<Color> color(LinkId link) const;
  [[nodiscard]] int group(LinkId link) const;
  [[nodiscard]] Groups ignores(LinkId link) const;

  void set_name(LinkId link, std::string_view name);
  /// Keeps the rest length.
  void set_ends(LinkId link, const LinkEnd& from, const LinkEnd& to);
  /// A rod or rope is reeled in or out to it.
  void set_rest_length(LinkId link, double length);
  /// With no value, it never breaks.
  void set_strength(LinkId link, std::optional<double> strength);
  void set_solid(LinkId link, bool solid);
  void set_collides(LinkId link, bool collides);
  void set_thickness(LinkId link, double thickness);
  void set_restitution(LinkId link, std::optional<double> restitution);
  void set_friction(LinkId link, std::optional<double> friction);
  void set_color(LinkId link, std::optional<Color> color);
  void set_group(LinkId link, int group);
  void set_ignores(LinkId link, Groups groups);

  // For springs only. What a spring keeps is its stiffness and damping: a frequency or a ratio is
  // converted by the masses of the moment, and needs a body that is neither fixed nor driven.
  [[nodiscard]] double stiffness(LinkId spring) const;
  [[nodiscard]] double damping(LinkId spring) const;
  [[nodiscard]] double frequency(LinkId spring) const;
  [[nodiscard]] double damping_ratio(LinkId spring) const;
  void set_stiffness(LinkId spring, double stiffness);
  void set_damping(LinkId spring, double damping);
  void set_frequency(LinkId spring, double frequency);
  void set_damping_ratio(LinkId spring, double ratio);

  // Bulk reads, in order of creation. `out` needs room for link_count() values.
  [[nodiscard]] std::size_t link_count() const;
  [[nodiscard]] std::vector<LinkId> links() const;
  void read_link_segments(std::span<Segment> out, double blend = 1) const;
  void read_link_types(std::span<LinkType> out) const;
  void read_link_tensions(std::span<double> out) const;
  void read_link_rest_lengths(std::span<double> out) const;
  void read_link_thicknesses(std::span<double> out) const;
  void read_link_colors(std::span<std::optional<Color>> out) const;

  // Joints. Each of the first five refuses the fields that mean nothing to its type.

  JointId add_hinge(const JointDef& def);
  JointId add_slider(const JointDef& def);
  JointId add_weld(const JointDef& def);
  JointId add_wheel(const JointDef& def);
  JointId add_gear(const JointDef& def);
  JointId add_joint(JointType type, const JointDef& def);
  void remove(JointId joint);

  [[nodiscard]] std::size_t joint_count() const;
  /// In order of creation.
  [[nodiscard]] std::vector<JointId> joints() const;
  [[nodiscard]] std::vector<JointId> joints(BodyId body) const;
  [[nodiscard]] bool contains(JointId joint) const;
  [[nodiscard]] std::optional<JointId> find_joint(std::string_view name) const;
  [[nodiscard]] std::string name(JointId joint) const;
  /// How many joints were made before this one.
  [[nodiscard]] std::uint64_t number(JointId joint) const;
  [[nodiscard]] JointType type(JointId joint) const;
  /// Its bodies, and its place on each. Those of gears are the bodies' positions.
  [[nodiscard]] LinkEnds ends(JointId joint) const;
  /// Where those two are. `blend` is as in read_positions().
  [[nodiscard]] Segment segment(JointId joint, double blend = 1) const;
  /// Of unit length, in the world. It is zero unless the joint is a slider or a wheel.
  [[nodiscard]] Vec2 axis(JointId joint, double blend = 1) const;
  /// How far `to` has turned against `from`. For gears, how far `to` has turned.
  [[nodiscard]] double angle(JointId joint) const;
  /// How far it has slid along the axis.
  [[nodiscard]] double offset(JointId joint) const;
  /// What it exerts on `to`, about its place there: the means over the last step, impulses
  /// included.
  [[nodiscard]] Vec2 force(JointId joint) const;
  [[nodiscard]] double torque(JointId joint) const;
  [[nodiscard]] std::optional<Range> limits(JointId joint) const;
  [[nodiscard]] std::optional<Motor> motor(JointId joint) const;
  [[nodiscard]] double stiffness(JointId joint) const;
  [[nodiscard]] double damping(JointId joint) const;
  /// 1 unless it is of gears.
  [[nodiscard]] double ratio(JointId joint) const;
  [[nodiscard]] std::optional<double> strength(JointId joint) const;
  [[nodiscard]] double restitution(JointId joint) const;
  [[nodiscard]] bool collides(JointId joint) const;
  [[nodiscard]] std::optional<Color> color(JointId joint) const;

  void set_name(JointId joint, std::string_view name);
  /// A joint that is beyond them is brought back within a few steps, and gains no speed from that.
  void set_limits(JointId joint, std::optional<Range> limits);
  void set_motor(JointId joint, const std::optional<Motor>& motor);
  void set_stiffness(JointId joint, double stiffness);
  void set_damping(JointId joint, double damping);
  /// The gears mesh anew where they stand.
  void set_ratio(JointId joint, double ratio);
  void set_strength(JointId joint, std::optional<double> strength);
  void set_restitution(JointId joint, std::optional<double> restitution);
  void set_collides(JointId joint, bool collides);
  void set_color(JointId joint, std::optional<Color> color);

  // Builders. Each adds all of its parts, or throws and adds none.

  std::vector<BodyId> add_row(const RowDef& def);
  Parts add_cloth(const ClothDef& def);
  Parts add_chain(const ChainDef& def);
  Parts add_blob(const BlobDef& def);

  // Emitters

  EmitterId add_emitter(const EmitterDef& def);
  /// The bodies that it made live out their lives.
  void remove(EmitterId emitter);
  [[nodiscard]] bool contains(EmitterId emitter) const;
  [[nodiscard]] std::vector<EmitterId> emitters() const;
  [[nodiscard]] EmitterDef emitter(EmitterId emitter) const;
  /// How many bodies it has made.
  [[nodiscard]] std::uint64_t emitted(EmitterId emitter) const;
  /// Changes the bodies to come, and keeps the beat.
  void set_emitter(EmitterId emitter, const EmitterDef& def);

  // Walls

  WallId add_wall(const WallDef& def);
  void remove(WallId wall);
  [[nodiscard]] bool contains(WallId wall) const;
  [[nodiscard]] std::vector<WallId> walls() const;
  [[nodiscard]] WallDef wall(WallId wall) const;
  void set_surface_speed(WallId wall, double speed);

  // Forces

  ForceId add_drag(const DragDef& def);
  ForceId add_fluid(const FluidDef& def);
  ForceId add_wind(const WindDef& def);
  ForceId add_attractor(const AttractorDef& def);
  ForceId add_gravitation(const GravitationDef& def);
  ForceId add_electric(const ElectricDef& def);
  ForceId add_magnetic(const MagneticDef& def);
  ForceId add_coulomb(const CoulombDef& def);
  ForceId add_lennard_jones(const LennardJonesDef& def);
  ForceId add_formula(const FormulaDef& def);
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
  [[nodiscard]] ElectricDef electric(ForceId force) const;
  [[nodiscard]] MagneticDef magnetic(ForceId force) const;
  [[nodiscard]] CoulombDef coulomb(ForceId force) const;
  [[nodiscard]] LennardJonesDef lennard_jones(ForceId force) const;
  [[nodiscard]] FormulaDef formula(ForceId force) const;
  void set_drag(ForceId force, const DragDef& def);
  void set_fluid(ForceId force, const FluidDef& def);
  void set_wind(ForceId force, const WindDef& def);
  void set_attractor(ForceId force, const AttractorDef& def);
  void set_gravitation(ForceId force, const GravitationDef& def);
  void set_electric(ForceId force, const ElectricDef& def);
  void set_magnetic(ForceId force, const MagneticDef& def);
  void set_coulomb(ForceId force, const CoulombDef& def);
  void set_lennard_jones(ForceId force, const LennardJonesDef& def);
  void set_formula(ForceId force, const FormulaDef& def);

  // Queries

  /// What covers the point, or meets the box or the shape: each shape of each body in order of
  /// creation, then each segment of each wall, then solid links. These reach across wrapping
  /// bounds.
  [[nodiscard]] std::vector<Target> query_point(Vec2 point) const;
  [[nodiscard]] std::vector<Target> query_box(const Box& box) const;
  /// The shape's position and angle are in the world.
  [[nodiscard]] std::vector<Target> query_shape(const ShapeDef& shape) const;
  /// The first body, wall, solid link or walled bound that the ray enters from outside. It does not
  /// wrap.
  [[nodiscard]] std::optional<RayHit> cast_ray(const Ray& ray) const;
  /// Links of any kind, solid or not, within `reach` of a point or of a stroke such as a pointer's
  /// last move. They come in order of creation, and from across wrapping bounds too.
  [[nodiscard]] std::vector<LinkId> query_links(Vec2 point, double reach) const;
  [[nodiscard]] std::vector<LinkId> query_links(Vec2 from, Vec2 to, double reach = 0) const;

  // Measurements

  /// The free-body diagram of a named body: the mean forces on it over the last step, impacts
  /// included, which add up to the change in its momentum for each second. A fixed or a driven body
  /// has none. One that has yet to take a step with its name gets those of the step to come, which
  /// costs a copy of the world and that step. Asking for many bodies at once costs only one.
  [[nodiscard]] std::vector<BodyForce> forces(BodyId body) const;
  [[nodiscard]] std::vector<std::vector<BodyForce>> forces(std::span<const BodyId> bodies) const;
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
  friend class Internals;
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace carom
