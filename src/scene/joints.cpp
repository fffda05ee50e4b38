#include "scene/joints.hpp"

#include <optional>
#include <string>

#include "scene/links.hpp"
#include "world/check.hpp"

namespace carom {

Words words_for(JointType /*type*/) {
  static constexpr std::string_view kWords[]{"hinge", "slider", "weld", "wheel", "gear"};
  return kWords;
}

Fields fields_of(Motor& motor) {
  return {{"speed", motor.speed},
          {"torque", motor.torque},
          {"force", motor.force},
          {"target", motor.target}};
}

Fields joint_fields(JointDef& def) {
  return {{"name", def.name},         {"limits", def.limits},     {"motor", def.motor},
          {"ratio", def.ratio},       {"strength", def.strength}, {"restitution", def.restitution},
          {"collides", def.collides}, {"color", def.color}};
}

void read(json5::Value value, const World& world, JointDef& out) {
  std::optional<json5::Value> from;
  std::optional<json5::Value> to;
  read_object(value,
              Fields{sparse("from", from), sparse("to", to), {"at", out.at}, {"axis", out.axis}} +
                  joint_fields(out) + spring_fields(out));

  const std::string whose = in_the("joint", out.name);
  const auto body_at = [&](const std::optional<json5::Value>& end) {
    if (!end) return BodyId{};
    if (end->kind() != json5::Kind::kString)
      end->fail("must be a body's name" + whose + "; the key for its place is at");
    return read_body(*end, world, whose);
  };
  out.from = body_at(from);
  out.to = body_at(to);
  // As a range, one number would lock the joint, where its author may have meant either way.
  if (const auto limits = find_key(value, "limits"); limits && limits->is_numeric()) {
    limits->fail("must be [least, most]" + whose);
  }
}

}  // namespace carom
