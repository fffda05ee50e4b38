// What JavaScript may do with a world as a whole.
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "call.hpp"
#include "scene/look.hpp"
#include "scene/tables.hpp"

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

void read_into_session(Call& c) {
  Session& session = c.session();
  session.scene = read_scene(c.text(), session.options);
  session.pace.rate = c.world().settings().rate;
  session.clock = Clock(session.pace);
}

Fields look_of(const Call& c) {
  Scene& scene = c.session().scene;
  return look_fields(scene) + Fields{{"trails", scene.trails}};
}

/// JavaScript keeps the look, and sends it along to be checked or saved.
const Scene& with_sent_look(Call& c) {
  Scene& scene = c.session().scene;
  scene = {.world = std::move(scene.world)};
  read_object(c.json(), look_of(c));
  return scene;
}

void reply_checked_look(Call& c) {
  check_look(with_sent_look(c));
  Call::reply_object(look_of(c));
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

template <typename Things>
void reply_trace_rows(const World& world, const Things& things) {
  std::string rows;
  write_trace_rows(world, things, [&](std::string_view row) { rows += row; });
  Call::reply_text(rows);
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
    {"copy", [](Call& c) { reply_session(new Session(c.session())); }},
    {"destroy", [](Call& c) { delete &c.session(); }},
    {"scene", [](Call& c) { Call::reply_object(look_of(c)); }},
    {"checkLook", reply_checked_look},
    {"saveRun", [](Call& c) { Call::reply_text(save_run(with_sent_look(c))); }},
    {"summary", [](Call& c) { c.reply_text(summary_json(c.world())); }},
    {"trace.header", [](Call& c) { c.reply_text(trace_header(c.world())); }},
    {"trace.rows", [](Call& c) { reply_trace_rows(c.world(), c.world().bodies()); }},
    {"joints.header", [](Call& c) { c.reply_text(joint_trace_header(c.world())); }},
    {"joints.rows", [](Call& c) { reply_trace_rows(c.world(), c.world().joints()); }},
    {"ledger.header", [](Call& c) { c.reply_text(ledger_header()); }},
    {"ledger.rows", [](Call& c) { c.reply_text(ledger_row(c.world())); }},

    {"step", [](Call& c) { c.world().step(); }},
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
