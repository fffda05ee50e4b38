#include "operations.hpp"

#include "base/unicode.hpp"
#include "scene/parameters.hpp"

#include <optional>
#include <span>
#include <vector>

namespace carom::python {
namespace {

/// Those that every handle has.
template <typename IdType>
Members<IdType> members_of_handle(Operations& all, const std::string& kind) {
  Members<IdType> members(all, kind + '.');
  members.reading("exists", &World::contains);
  members.method("remove", &World::remove);
  return members;
}

/// Those of bodies, links and joints.
template <typename IdType>
Members<IdType> members_of_named(Operations& all, const std::string& kind) {
  Members<IdType> members = members_of_handle<IdType>(all, kind);
  members.setting("name", &World::name, &World::set_name);
  members.reading("number", &World::number);
  members.setting("color", &World::color, &World::set_color);
  members.setting("collides", &World::collides, &World::set_collides);
  members.setting("restitution", &World::restitution, &World::set_restitution);
  return members;
}

template <typename IdType>
void list_surface(Members<IdType>& members) {
  members.setting("friction", &World::friction, &World::set_friction);
  members.setting("group", &World::group, &World::set_group);
  members.setting("ignores", &World::ignores, &World::set_ignores);
}

/// Those of links and joints.
template <typename IdType>
void list_connection(Members<IdType>& members) {
  members.reading("type", &World::type);
  members.reading("ends", &World::ends);
  members.setting("strength", &World::strength, &World::set_strength);
  members.setting("stiffness", &World::stiffness, &World::set_stiffness);
  members.setting("damping", &World::damping, &World::set_damping);
}

void apply_force_at(World& world, BodyId body, Vec2 force, std::optional<Vec2> point) {
  point ? world.apply_force(body, force, *point) : world.apply_force(body, force);
}

void apply_impulse_at(World& world, BodyId body, Vec2 impulse, std::optional<Vec2> point) {
  point ? world.apply_impulse(body, impulse, *point) : world.apply_impulse(body, impulse);
}

void list_body(Operations& all) {
  Members body = members_of_named<BodyId>(all, "body");
  list_surface(body);
  body.setting("position", &World::position, &World::set_position);
  body.setting("velocity", &World::velocity, &World::set_velocity);
  body.setting("angle", &World::angle, &World::set_angle);
  body.setting("spin", &World::spin, &World::set_spin);
  body.setting("radius", &World::radius, &World::set_radius);
  body.setting("mass", &World::mass, &World::set_mass);
  body.setting("inertia", &World::inertia, &World::set_inertia);
  body.setting("charge", &World::charge, &World::set_charge);
  body.setting("static_friction", &World::static_friction, &World::set_static_friction);
  body.setting("rolling_resistance", &World::rolling_resistance, &World::set_rolling_resistance);
  body.setting("surface_speed", &World::surface_speed, &World::set_surface_speed);
  body.setting("one_way", &World::one_way, &World::set_one_way);
  body.setting("sensor", &World::sensor, &World::set_sensor);
  body.setting("fixed", &World::fixed, &World::set_fixed);
  body.setting("rotates", &World::rotates, &World::set_rotates);
  body.setting("driven", &World::driven, &World::set_driven);
  body.setting("motion", &World::motion, &World::set_motion);
  body.setting("pulse", &World::pulse, &World::set_pulse);
  body.setting("gravity_scale", &World::gravity_scale, &World::set_gravity_scale);
  body.setting("linear_drag", &World::linear_drag, &World::set_linear_drag);
  body.setting("spin_drag", &World::spin_drag, &World::set_spin_drag);
  body.setting("pointer", &World::pointer, &World::set_pointer);
  body.reading("center", &World::center);
  body.reading("outlines", &World::outlines);
  body.reading("links", &World::links);
  body.reading("joints", &World::joints);
  body.reading("contacts", &World::contacts);
  body.reading("forces", &World::forces);
  body.reading("overlaps", &World::overlaps);
  body.custom("corners", [](Call& call) {
    call.reply_array(call.world().corners(call.take<BodyId>(), call.take<double>()));
  });
  body.method("apply_force", apply_force_at);
  body.method("apply_impulse", apply_impulse_at);
  body.method("apply_torque", &World::apply_torque);
  body.method("apply_angular_impulse", &World::apply_angular_impulse);
  body.method("grab", &World::grab);
  body.method("release", &World::release);
}

void set_link_ends(World& world, LinkId link, const LinkEnds& ends) {
  world.set_ends(link, ends.from, ends.to);
}

void list_link(Operations& all) {
  Members link = members_of_named<LinkId>(all, "link");
  list_surface(link);
  list_connection(link);
  link.setting("rest_length", &World::rest_length, &World::set_rest_length);
  link.setting("solid", &World::solid, &World::set_solid);
  link.setting("thickness", &World::thickness, &World::set_thickness);
  link.setting("frequency", &World::frequency, &World::set_frequency);
  link.setting("damping_ratio", &World::damping_ratio, &World::set_damping_ratio);
  link.reading("segment", &World::segment);
  link.reading("through", &World::through);
  link.reading("present_length", &World::present_length);
  link.reading("tension", &World::tension);
  link.method("set_ends", set_link_ends);
}

/// As a definition's, since its reader refuses one number, which would lock the joint.
void set_joint_limits(World& world, JointId joint, const JointDef& def) {
  world.set_limits(joint, def.limits);
}

void list_joint(Operations& all) {
  Members joint = members_of_named<JointId>(all, "joint");
  list_connection(joint);
  joint.setting("motor", &World::motor, &World::set_motor);
  joint.setting("ratio", &World::ratio, &World::set_ratio);
  joint.reading("limits", &World::limits);
  joint.method("set_limits", set_joint_limits);
  joint.reading("angle", &World::angle);
  joint.reading("offset", &World::offset);
  joint.reading("force", &World::force);
  joint.reading("torque", &World::torque);
  joint.method("segment", +[](World& world, JointId id) { return world.segment(id); });
  joint.method("axis", +[](World& world, JointId id) { return world.axis(id); });
}

template <typename Def>
void list_force(Operations& all, const std::string& type, ForceId (World::*add)(const Def&),
                Def (World::*get)(ForceId) const, void (World::*set)(ForceId, const Def&)) {
  Members<>(all, "").method("add_" + type, add);
  Members<ForceId>(all, "force.").setting(type, get, set);
}

void list_fixtures(Operations& all) {
  Members wall = members_of_handle<WallId>(all, "wall");
  wall.reading("definition", &World::wall);
  wall.method("set_surface_speed", &World::set_surface_speed);

  Members emitter = members_of_handle<EmitterId>(all, "emitter");
  emitter.setting("definition", &World::emitter, &World::set_emitter);
  emitter.reading("emitted", &World::emitted);

  members_of_handle<ForceId>(all, "force").reading("type", &World::type);
  list_force(all, "drag", &World::add_drag, &World::drag, &World::set_drag);
  list_force(all, "fluid", &World::add_fluid, &World::fluid, &World::set_fluid);
  list_force(all, "wind", &World::add_wind, &World::wind, &World::set_wind);
  list_force(all, "attractor", &World::add_attractor, &World::attractor, &World::set_attractor);
  list_force(all, "gravitation", &World::add_gravitation, &World::gravitation,
             &World::set_gravitation);
  list_force(all, "electric", &World::add_electric, &World::electric, &World::set_electric);
  list_force(all, "magnetic", &World::add_magnetic, &World::magnetic, &World::set_magnetic);
  list_force(all, "coulomb", &World::add_coulomb, &World::coulomb, &World::set_coulomb);
  list_force(all, "lennard_jones", &World::add_lennard_jones, &World::lennard_jones,
             &World::set_lennard_jones);
  list_force(all, "formula", &World::add_formula, &World::formula, &World::set_formula);
}

void list_additions(Members<>& world) {
  world.method("add_body", &World::add_body);
  world.method("add_disc", &World::add_disc);
  world.method("add_box", &World::add_box);
  world.method("add_polygon", &World::add_polygon);
  world.method("add_capsule", &World::add_capsule);
  world.method("scatter", &World::scatter);
  world.method("add_row", &World::add_row);
  world.method("add_wall", &World::add_wall);
  world.method("add_emitter", &World::add_emitter);
  world.method("add_spring", &World::add_spring);
  world.method("add_rod", &World::add_rod);
  world.method("add_rope", &World::add_rope);
  world.method("add_cloth", &World::add_cloth);
  world.method("add_chain", &World::add_chain);
  world.method("add_blob", &World::add_blob);
  world.method("add_hinge", &World::add_hinge);
  world.method("add_slider", &World::add_slider);
  world.method("add_weld", &World::add_weld);
  world.method("add_wheel", &World::add_wheel);
  world.method("add_gear", &World::add_gear);
}

using Count = std::size_t (World::*)() const;

/// Numbers come back as an array, and colours and words as a list.
template <typename T, typename... Blend>
Operation bulk_read(Count count, void (World::*read)(std::span<T>, Blend...) const) {
  return [=](Call& call) {
    std::vector<T> values((call.world().*count)());
    (call.world().*read)(values, call.take<Blend>()...);
    if constexpr (std::is_enum_v<T> || std::is_same_v<T, std::optional<Color>>) {
      call.reply(values);
    } else {
      call.reply_array(values);
    }
  };
}

template <typename T>
Operation of_each_joint(T (World::*read)(JointId, double) const) {
  return [=](Call& call) {
    const auto blend = call.take<double>();
    std::vector<T> values;
    for (const JointId joint : call.world().joints())
      values.push_back((call.world().*read)(joint, blend));
    call.reply_array(values);
  };
}

void read_drawn_colors(Call& call) {
  const auto palette = call.take<std::vector<Color>>();
  std::vector<Color> colors(call.world().body_count());
  call.world().read_drawn_colors(colors, palette, call.take<double>());
  call.reply_array(colors);
}

void list_bulk_reads(Members<>& world) {
  const Count bodies = &World::body_count;
  world.custom("read_positions", bulk_read(bodies, &World::read_positions));
  world.custom("read_centers", bulk_read(bodies, &World::read_centers));
  world.custom("read_angles", bulk_read(bodies, &World::read_angles));
  world.custom("read_velocities", bulk_read(bodies, &World::read_velocities));
  world.custom("read_spins", bulk_read(bodies, &World::read_spins));
  world.custom("read_radii", bulk_read(bodies, &World::read_radii));
  world.custom("read_masses", bulk_read(bodies, &World::read_masses));
  world.custom("read_colors", bulk_read(bodies, &World::read_colors));
  world.custom("read_drawn_radii", bulk_read(bodies, &World::read_drawn_radii));
  world.custom("read_drawn_colors", read_drawn_colors);
  world.method(
      "read_forces", +[](World& each, const std::vector<BodyId>& ids) { return each.forces(ids); });

  const Count links = &World::link_count;
  world.custom("read_link_segments", bulk_read(links, &World::read_link_segments));
  world.custom("read_link_types", bulk_read(links, &World::read_link_types));
  world.custom("read_link_tensions", bulk_read(links, &World::read_link_tensions));
  world.custom("read_link_rest_lengths", bulk_read(links, &World::read_link_rest_lengths));
  world.custom("read_link_thicknesses", bulk_read(links, &World::read_link_thicknesses));
  world.custom("read_link_colors", bulk_read(links, &World::read_link_colors));

  world.custom("read_joint_segments", of_each_joint(&World::segment));
  world.custom("read_joint_axes", of_each_joint(&World::axis));
}

std::vector<LinkId> query_links_near(World& world, Vec2 from, std::optional<Vec2> to,
                                     double reach) {
  return to ? world.query_links(from, *to, reach) : world.query_links(from, reach);
}

void list_queries(Members<>& world) {
  world.method("find_body", &World::find_body);
  world.method("find_link", &World::find_link);
  world.method("find_joint", &World::find_joint);
  world.method("query_point", &World::query_point);
  world.method("query_box", &World::query_box);
  world.method("query_shape", &World::query_shape);
  world.method("query_links", query_links_near);
  world.method("cast_ray", &World::cast_ray);
}

void list_state(Members<>& world) {
  world.reading("time", &World::time);
  world.reading("steps", &World::steps);
  world.reading("impacts", &World::impacts);
  world.reading("breaks", &World::breaks);
  world.reading("events", &World::events);
  world.reading("momentum", &World::momentum);
  world.reading("pressure", &World::pressure);
  world.reading("energy", &World::energy);
  world.reading("impact_count", &World::impact_count);
  world.reading("warnings", &World::warnings);
  world.method("hash", +[](World& each) { return hexadecimal(each.hash()); });

  world.reading("bodies", &World::bodies);
  world.reading("links", &World::links);
  world.reading("joints", &World::joints);
  world.reading("walls", &World::walls);
  world.reading("forces", &World::forces);
  world.reading("emitters", &World::emitters);
  world.reading("grabbed", &World::grabbed);
  world.reading("body_count", &World::body_count);
  world.reading("link_count", &World::link_count);
  world.reading("joint_count", &World::joint_count);

  world.reading("settings", &World::settings);
  world.method("set_gravity", &World::set_gravity);
  world.method("set_restitution", &World::set_default_restitution);
  world.method("set_friction", &World::set_default_friction);
  world.method("set_static_friction", &World::set_default_static_friction);
  world.method("set_rolling_resistance", &World::set_default_rolling_resistance);
  world.method("set_events", &World::set_events);
  world.method("set_threads", &World::set_threads);
}

Fields whole_look(Scene& scene) { return look_fields(scene) + Fields{{"trails", scene.trails}}; }

void replace_look(Call& call) {
  Scene& scene = call.scene();
  Scene changed{.parameters = scene.parameters};
  read_object(call.keys(), whole_look(changed));
  check_look(changed);
  changed.world = std::move(scene.world);
  scene = std::move(changed);
}

void list_scene(Members<>& scene) {
  scene.custom("look", [](Call& call) { call.reply_object(whole_look(call.scene())); });
  scene.custom("set_look", replace_look);
  scene.custom("sliders", [](Call& call) { call.reply(call.scene().parameters); });
  scene.custom("scene_warnings", [](Call& call) { call.reply(call.scene().warnings); });
  scene.custom("summary", [](Call& call) { call.bytes = summary_json(call.world()); });
  scene.custom("save_run", [](Call& call) { call.bytes = save_run(call.scene()); });
}

Operations list_all() {
  Operations all;
  Members<> world(all, "");
  list_scene(world);
  list_state(world);
  list_additions(world);
  list_bulk_reads(world);
  list_queries(world);
  list_body(all);
  list_link(all);
  list_joint(all);
  list_fixtures(all);
  return all;
}

}  // namespace

const Operation& operation_named(const std::string& name) {
  static const Operations all = list_all();
  const auto found = all.find(name);
  if (found == all.end()) throw Error("operation", quote(name) + " is unknown");
  return found->second;
}

}  // namespace carom::python
