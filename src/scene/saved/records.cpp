#include "scene/saved/records.hpp"

#include "scene/links.hpp"

namespace carom {

Words words_for(LinkType /*type*/) {
  static constexpr std::string_view kWords[]{"spring", "rod", "rope"};
  return kWords;
}

Fields fields_of(SpareIds& ids) { return {{"slots", ids.slots}, {"spare", ids.spare}}; }

Fields fields_of(Pose& pose) { return {{"position", pose.position}, {"angle", pose.angle}}; }

Fields fields_of(Inflation& gas) {
  return {required("nodes", gas.nodes),
          required("skin", gas.skin),
          required("rest_area", gas.rest_area),
          {"pressure", gas.pressure},
          {"damping", gas.damping}};
}

Fields fields_of(Grab& grab) {
  return {required("body", grab.body),
          {"pointer", grab.pointer},
          {"offset", grab.offset},
          {"arm", grab.arm}};
}

Fields fields_of(SavedLife& life) {
  return {required("birth", life.birth),
          required("death", life.death),
          {"fade", life.fade},
          {"ramp", life.ramp}};
}

Fields fields_of(SavedGeometry& geometry) { return {required("shapes", geometry.shapes)}; }

Fields fields_of(SavedBody& body) {
  return Fields{required("id", body.id), required("number", body.number)} + fields_of(body.disc) +
         Fields{{"previous", body.previous},  {"force", body.push.force},
                {"torque", body.push.torque}, {"drift", body.drift},
                {"family", body.family},      {"emitted", body.emitted},
                {"life", body.life},          {"geometry", body.geometry},
                {"center", body.center},      {"unit_inertia", body.unit_inertia}};
}

Fields fields_of(SavedLink& link) {
  return Fields{required("id", link.id),       required("number", link.number),
                required("type", link.type),   required("from", link.def.from),
                required("to", link.def.to),   required("length", link.def.length),
                {"stiffness", link.stiffness}, {"damping", link.damping},
                {"shift", link.shift},         {"reeled", link.reeled},
                {"tension", link.tension},     {"family", link.family},
                {"woven", link.woven},         {"through", link.through}} +
         link_fields(link.def);
}

Fields fields_of(SavedJoint& joint) {
  return Fields{required("id", joint.id),
                required("number", joint.number),
                required("type", joint.type),
                required("from", joint.from),
                required("to", joint.to),
                {"shift", joint.shift},
                {"axis", joint.axis},
                {"rest_angle", joint.rest_angle},
                {"first_angle", joint.first_angle},
                {"stiffness", joint.stiffness},
                {"damping", joint.damping},
                {"force", joint.force},
                {"torque", joint.torque}} +
         joint_fields(joint.def);
}

Fields fields_of(SavedWall& wall) { return Fields{required("id", wall.id)} + fields_of(wall.def); }

Fields fields_of(SavedEmitter& emitter) {
  return Fields{required("id", emitter.id), {"wait", emitter.wait}, {"emitted", emitter.emitted}} +
         fields_of(emitter.def);
}

void read(json5::Value value, SavedForce& out) { read(value, out.def, {required("id", out.id)}); }

void write(JsonWriter& json, SavedForce force) {
  const Fields id{required("id", force.id)};
  AnyForce blank{.type = force.def.type};
  write_object(json, id + force_fields(force.def), id + force_fields(blank));
}

Fields fields_of(SavedPairing& pairing) {
  return {required("a", pairing.a), required("b", pairing.b), {"point", pairing.point}};
}

Fields fields_of(ActingForce& acting) {
  return {required("body", acting.body),
          required("type", acting.type),
          {"force", acting.force},
          {"arm", acting.arm}};
}

Fields fields_of(Epoch& epoch) { return {{"steps", epoch.steps}, {"time", epoch.time}}; }

Fields fields_of(Made& made) {
  return {{"bodies", made.bodies},     {"links", made.links},
          {"joints", made.joints},     {"walls", made.walls},
          {"forces", made.forces},     {"emitters", made.emitters},
          {"families", made.families}, {"random_draws", made.random_draws}};
}

Fields fields_of(Progress& progress) {
  return {required("time", progress.time),
          required("steps", progress.steps),
          {"hash", progress.hash},
          {"impacts", progress.impacts},
          {"bounds_impulse", progress.bounds_impulse},
          {"virial", progress.virial},
          {"energy", progress.energy},
          {"warnings", progress.warnings},
          {"made", progress.made},
          {"body_ids", progress.body_ids},
          {"link_ids", progress.link_ids},
          {"joint_ids", progress.joint_ids},
          {"last_impacts", progress.last_impacts},
          {"last_breaks", progress.last_breaks},
          {"last_events", progress.last_events},
          {"touching", progress.touching},
          {"overlapping", progress.overlapping},
          {"last_forces", progress.last_forces},
          {"epoch", progress.epoch}};
}

Fields fields_of(SavedRun& run) {
  return Fields{required("carom", run.version)} + look_fields(run.look) + fields_of(run.settings) +
         Fields{{"trails", run.look.trails}, {"parameters", run.look.parameters},
                {"walls", run.walls},        {"forces", run.forces},
                {"emitters", run.emitters},  {"geometries", run.geometries},
                {"bodies", run.bodies},      {"links", run.links},
                {"joints", run.joints},      {"blobs", run.blobs},
                {"grabs", run.grabs},        required(kSavedRunKey, run.progress),
                {"solver", run.caches}};
}

}  // namespace carom
