#include "scene/reports.hpp"

namespace carom {

Fields fields_of(Energy::Lost& lost) {
  return {{"impacts", lost.impacts},
          {"friction", lost.friction},
          {"drag", lost.drag},
          {"damping", lost.damping},
          {"breaks", lost.breaks}};
}

Fields fields_of(Energy& energy) {
  return {{"start", energy.start}, {"kinetic", energy.kinetic}, {"potential", energy.potential},
          {"added", energy.added}, {"lost", energy.lost},       {"error", energy.error}};
}

Fields fields_of(Warning& warning) {
  return {required("message", warning.message), {"time", warning.time}, {"steps", warning.steps}};
}

Words words_for(Target::Kind /*kind*/) {
  static constexpr std::string_view kWords[]{"body", "wall", "bounds", "link", "joint"};
  return kWords;
}

Fields fields_of(Target& target) {
  return {{"kind", target.kind}, {"body", target.body}, {"wall", target.wall},
          {"part", target.part}, {"link", target.link}, {"joint", target.joint}};
}

Fields fields_of(Impact& impact) {
  return {required("a", impact.a), required("b", impact.b),   {"time", impact.time},
          {"point", impact.point}, {"normal", impact.normal}, {"impulse", impact.impulse},
          {"speed", impact.speed}};
}

Fields fields_of(LinkEnd& end) { return {{"body", end.body}, {"at", end.at}}; }

Fields fields_of(Break& snap) {
  return {required("link", snap.link), {"from", snap.from},   {"to", snap.to},
          {"time", snap.time},         {"point", snap.point}, {"tension", snap.tension},
          {"joint", snap.joint}};
}

Words words_for(BodyForceType /*type*/) {
  static constexpr std::string_view kWords[]{"weight",   "normal",    "friction",      "tension",
                                             "joint",    "applied",   "drag",          "fluid",
                                             "wind",     "attractor", "gravitation",   "electric",
                                             "magnetic", "coulomb",   "lennard_jones", "formula"};
  return kWords;
}

Fields fields_of(BodyForce& force) {
  return {required("type", force.type), {"force", force.force}, {"at", force.at}};
}

Words words_for(EventType /*type*/) {
  static constexpr std::string_view kWords[]{"impact", "touch", "release",
                                             "enter",  "exit",  "break"};
  return kWords;
}

Fields fields_of(WorldEvent& event) {
  return {required("type", event.type), required("a", event.a), {"b", event.b},
          {"time", event.time},         {"point", event.point}, {"normal", event.normal},
          {"impulse", event.impulse}};
}

}  // namespace carom
