// What JavaScript may do with joints.
#include "scene/joints.hpp"

#include "call.hpp"

namespace carom::web {
namespace {

JointDef sent_keys(Call& c) {
  JointDef def;
  read(c.json(), c.world(), def);
  return def;
}

/// The ids of bodies that the text does not name come as numbers, and then the type.
void add_joint(Call& c) {
  JointDef def = sent_keys(c);
  if (const auto body = c.id<BodyId>(1)) def.from = body;
  if (const auto body = c.id<BodyId>(2)) def.to = body;
  c.reply(c.world().add_joint(static_cast<JointType>(static_cast<int>(c.number(3))), def));
}

constexpr Operation kJointOperations[]{
    {"addJoint", add_joint},
    {"joint.all", [](Call& c) { c.reply(c.world().joints()); }},
    {"joint.count", [](Call& c) { c.reply(c.world().joint_count()); }},
    {"joint.find",
     [](Call& c) {
       c.reply(c.world().find_joint(c.value<std::string>("name")).value_or(JointId{}));
     }},
    {"joint.contains", [](Call& c) { c.reply(c.world().contains(c.joint())); }},
    {"joint.remove", [](Call& c) { c.world().remove(c.joint()); }},

    {"joint.number", [](Call& c) { c.reply(c.world().number(c.joint())); }},
    {"joint.type", [](Call& c) { c.reply(c.world().type(c.joint())); }},
    {"joint.ends", [](Call& c) { c.reply(c.world().ends(c.joint())); }},
    {"joint.segment", [](Call& c) { c.reply(c.world().segment(c.joint())); }},
    {"joint.axis", [](Call& c) { c.reply(c.world().axis(c.joint())); }},
    {"joint.angle", [](Call& c) { c.reply(c.world().angle(c.joint())); }},
    {"joint.offset", [](Call& c) { c.reply(c.world().offset(c.joint())); }},
    {"joint.force", [](Call& c) { c.reply(c.world().force(c.joint())); }},
    {"joint.torque", [](Call& c) { c.reply(c.world().torque(c.joint())); }},
    {"joint.stiffness", [](Call& c) { c.reply(c.world().stiffness(c.joint())); }},
    {"joint.damping", [](Call& c) { c.reply(c.world().damping(c.joint())); }},
    {"joint.ratio", [](Call& c) { c.reply(c.world().ratio(c.joint())); }},
    {"joint.restitution", [](Call& c) { c.reply(c.world().restitution(c.joint())); }},
    {"joint.collides", [](Call& c) { c.reply(c.world().collides(c.joint())); }},
    {"joint.name", [](Call& c) { c.reply_json(c.world().name(c.joint())); }},
    {"joint.motor", [](Call& c) { c.reply_json(c.world().motor(c.joint())); }},
    {"joint.strength", [](Call& c) { c.reply_json(c.world().strength(c.joint())); }},
    {"joint.color", [](Call& c) { c.reply_json(c.world().color(c.joint())); }},
    {"joint.limits",
     [](Call& c) {
       if (const auto limits = c.world().limits(c.joint())) c.reply_all(limits->low, limits->high);
     }},

    {"joint.stiffness=", [](Call& c) { c.world().set_stiffness(c.joint(), c.number()); }},
    {"joint.damping=", [](Call& c) { c.world().set_damping(c.joint(), c.number()); }},
    {"joint.ratio=", [](Call& c) { c.world().set_ratio(c.joint(), c.number()); }},
    {"joint.collides=", [](Call& c) { c.world().set_collides(c.joint(), c.flag()); }},
    {"joint.name=", [](Call& c) { c.world().set_name(c.joint(), c.value<std::string>("name")); }},
    {"joint.limits=", [](Call& c) { c.world().set_limits(c.joint(), sent_keys(c).limits); }},
    {"joint.motor=", [](Call& c) { c.world().set_motor(c.joint(), sent_keys(c).motor); }},
    {"joint.strength=",
     [](Call& c) {
       c.world().set_strength(c.joint(), c.value<std::optional<double>>("strength"));
     }},
    {"joint.restitution=",
     [](Call& c) {
       c.world().set_restitution(c.joint(), c.value<std::optional<double>>("restitution"));
     }},
    {"joint.color=",
     [](Call& c) { c.world().set_color(c.joint(), c.value<std::optional<Color>>("color")); }},

    {"readJointSegments",
     [](Call& c) {
       for (const JointId joint : c.world().joints()) c.reply(c.world().segment(joint, c.number()));
     }},
    {"readJointAxes",
     [](Call& c) {
       for (const JointId joint : c.world().joints()) c.reply(c.world().axis(joint, c.number()));
     }},
};

}  // namespace

std::span<const Operation> joint_operations() { return kJointOperations; }

}  // namespace carom::web
