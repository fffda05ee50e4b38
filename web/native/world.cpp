// What JavaScript may do with a world as a whole.
#include <algorithm>
#include <cstdint>
#include <memory>

#include "call.hpp"
#include "scene/look.hpp"

namespace carom::web {
namespace {

void reply_session(const Session* session) {
  Call::reply(reinterpret_cast<std::uintptr_t>(session));
}

void create(Call& c) {
  auto session = std::make_unique<Session>();
  SceneOptions& options = session->options;
  read_object(c.json(), {{"source", options.source},
                         {"seed", options.seed},
                         {"overrides", options.overrides},
                         {"catch_up", session->pace.catch_up}});
  reply_session(session.release());
}

void copy(Call& c) {
  auto session = std::make_unique<Session>(c.session());
  session->collisions.reset();
  reply_session(session.release());
}

/// In steps for each second of real time. The default `catch_up` gives way at a pace that no
/// processor could keep, so such a world runs slow.
ClockDef pace_of(const Scene& scene, double catch_up) {
  constexpr double kHopelessRate = 1e9;
  constexpr double kStepsInAHopelessFrame = 100;
  const double rate =
      std::clamp(scene.world.settings().rate * scene.speed, limits::kMinRate, limits::kMaxRate);
  const bool gives_way = rate > kHopelessRate && catch_up == ClockDef{}.catch_up;
  return {.rate = rate, .catch_up = gives_way ? kStepsInAHopelessFrame / rate : catch_up};
}

void read_into_session(Call& c) {
  Session& session = c.session();
  session.scene = read_scene(c.text(), session.options);
  session.clock = Clock(pace_of(session.scene, session.pace.catch_up));
  for (const MeasurementDef& def : session.scene.measurements) {
    session.measurements.emplace_back(def, session.scene);
  }
  session.observe();
}

/// What a program may change. JavaScript keeps it, and sends it along to be checked or saved.
Fields look_of(Scene& scene) {
  return {{"title", scene.title},       {"background", scene.background}, {"view", scene.view},
          {"overlays", scene.overlays}, {"theme", scene.theme},           {"strobe", scene.strobe},
          {"trails", scene.trails}};
}

void reply_checked_look(Call& c) {
  Scene scene;
  read_object(c.json(), look_of(scene));
  check_look(scene);
  Call::reply_object(look_of(scene));
}

void reply_saved_run(Call& c) {
  Scene& scene = c.session().scene;
  // Reading leaves what is null as it was, and appends to a list.
  scene.background.reset();
  scene.view.reset();
  scene.trails = {};
  read_object(c.json(), look_of(scene));
  Call::reply_text(save_run(scene));
}

void step(Call& c) {
  c.world().step();
  c.session().observe();
}

void reply_impacts(Call& c) {
  for (const Impact& hit : c.world().impacts()) {
    c.reply_all(hit.a, hit.b, hit.time, hit.point, hit.normal, hit.impulse, hit.speed);
  }
}

void reply_breaks(Call& c) {
  for (const Break& snap : c.world().breaks()) {
    c.reply_all(snap.link, snap.joint, snap.from, snap.to, snap.time, snap.point, snap.tension);
  }
}

void reply_events(Call& c) {
  for (const WorldEvent& event : c.world().events()) {
    c.reply_all(event.type, event.a);
    if (event.type != EventType::kBreak) c.reply(event.b);
    c.reply_all(event.time, event.point, event.normal, event.impulse);
  }
}

void cast_ray(Call& c) {
  Ray ray;
  read_object(c.json(),
              {required("from", ray.from), required("to", ray.to), {"ignores", ray.ignores}});
  if (const auto hit = c.world().cast_ray(ray)) {
    c.reply_all(hit->target, hit->point, hit->normal, hit->distance);
  }
}

constexpr Operation kWorldOperations[]{
    {"create", create},
    {"readScene", read_into_session},
    {"copy", copy},
    {"destroy", [](Call& c) { delete &c.session(); }},
    {"scene", [](Call& c) { Call::reply_object(look_of(c.session().scene)); }},
    {"checkLook", reply_checked_look},
    {"saveRun", reply_saved_run},
    {"summary", [](Call& c) { c.reply_text(summary_json(c.world())); }},

    {"step", step},
    {"clock.advance", [](Call& c) { c.reply(c.session().clock.advance(c.number())); }},
    {"clock.blend", [](Call& c) { c.reply(c.session().clock.blend()); }},
    {"clock.dropped", [](Call& c) { c.reply(c.session().clock.dropped()); }},
    {"impacts", reply_impacts},
    {"breaks", reply_breaks},
    {"events", reply_events},
    {"events=", [](Call& c) { c.world().set_events(c.flag()); }},
    {"listsEvents", [](Call& c) { c.reply(c.world().settings().events); }},

    {"time", [](Call& c) { c.reply(c.world().time()); }},
    {"steps", [](Call& c) { c.reply(c.world().steps()); }},
    {"momentum", [](Call& c) { c.reply(c.world().momentum()); }},
    {"pressure", [](Call& c) { c.reply(c.world().pressure()); }},
    {"impactCount", [](Call& c) { c.reply(c.world().impact_count()); }},
    {"settings", [](Call& c) { c.reply_json(c.world().settings()); }},
    {"energy", [](Call& c) { c.reply_json(c.world().energy()); }},
    {"warnings", [](Call& c) { c.reply_json(c.world().warnings()); }},
    {"hash", [](Call& c) { c.reply_room<std::uint64_t>(1)[0] = c.world().hash(); }},

    {"gravity", [](Call& c) { c.reply(c.world().settings().gravity); }},
    {"gravity=", [](Call& c) { c.world().set_gravity(c.point()); }},
    {"restitution=", [](Call& c) { c.world().set_default_restitution(c.number()); }},
    {"friction=", [](Call& c) { c.world().set_default_friction(c.number()); }},
    {"rollingResistance=", [](Call& c) { c.world().set_default_rolling_resistance(c.number()); }},
    {"staticFriction=",
     [](Call& c) {
       c.world().set_default_static_friction(c.value<std::optional<double>>("static_friction"));
     }},

    {"queryPoint", [](Call& c) { c.reply(c.world().query_point(c.point())); }},
    {"queryBox", [](Call& c) { c.reply(c.world().query_box(c.value<Box>("box"))); }},
    {"queryShape", [](Call& c) { c.reply(c.world().query_shape(c.definition<ShapeDef>())); }},
    {"queryLinks", [](Call& c) { c.reply(c.world().query_links(c.point(), c.number(3))); }},
    {"queryLinksAlong",
     [](Call& c) { c.reply(c.world().query_links(c.point(), c.point(3), c.number(5))); }},
    {"castRay", cast_ray},
};

}  // namespace

std::span<const Operation> world_operations() { return kWorldOperations; }

}  // namespace carom::web
