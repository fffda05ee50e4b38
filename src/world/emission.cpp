#include "world/emission.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include "base/budget.hpp"
#include "base/trigonometry.hpp"
#include "state/frames.hpp"
#include "state/warnings.hpp"
#include "world/area.hpp"
#include "world/bodies.hpp"
#include "world/draws.hpp"
#include "world/ledger.hpp"

namespace carom {
namespace {

// A newborn may close this share of its gap to an obstacle that it already touches, so that
// rounding cannot stop one that flies along a floor.
constexpr double kGrazing = 1e-6;
constexpr std::uint64_t kWorkOfBirth = 20;   // In the units of a Budget.
constexpr std::uint64_t kWorkOfCorner = 50;  // Likewise, to make a geometry for one body.

bool is_free(const EmitterDef& def) { return !def.fixed && !def.driven && def.motion.empty(); }

/// Where its bodies may start, before the bounds have their say.
Extent source_of(const EmitterDef& def, const WorldDef& world) {
  return extent_of(wrap_box(world, def.region.value_or(Box{def.position.x, def.position.y, 0, 0})));
}

/// Where the centre of mass of this body may start.
Extent source_of(const EmitterDef& def, const BodyDef& body, const Geometry* geometry,
                 const WorldDef& world) {
  const Extent source = source_of(def, world).moved_by(center_of(geometry, {{}, body.angle}));
  if (!is_walled(world) || !is_free(def)) return source;
  const Extent own =
      geometry == nullptr ? Extent::around({}, body.radius) : extent_of(*geometry, body.angle);
  const auto inside = [&](Vec2 point) {
    return Vec2{std::max(-own.low.x, std::min(point.x, world.size.x - own.high.x)),
                std::max(-own.low.y, std::min(point.y, world.size.y - own.high.y))};
  };
  return {inside(source.low), inside(source.high)};
}

/// Calls `visit(figure)` along the outlines of a body that is not a disc.
void for_each_edge(const Bodies& bodies, std::size_t row, const auto& visit) {
  const Geometry& geometry = *bodies.geometry[row];
  const Transform frame{place_of(bodies, row, {}), unit(bodies.motion[row].angle)};
  for (const Outline& outline : geometry.outlines) {
    Vec2 from = frame.in_world(outline.points.back());
    for (const Vec2 point : outline.points) {
      const Vec2 to = frame.in_world(point);
      visit(Figure{std::exchange(from, to), to, outline.rounding});
    }
  }
}

bool is_spent(const Emitter& emitter) {
  return emitter.def.count && emitter.emitted >= *emitter.def.count;
}

}  // namespace

void Births::retire_discs(State& state, Names& names) {
  const double end = time_of(state, 1);
  std::vector<Life>& lives = state.emitters.lives;
  const auto dies = [end](const Life& life) { return life.death <= end; };
  const auto deaths = static_cast<double>(std::count_if(lives.begin(), lives.end(), dies));
  change_in_bulk(state, deaths, meter_, [&] {
    for (const Life& life : lives) {
      if (!dies(life)) continue;
      if (const auto row = state.bodies.find(life.body)) erase_body(state, names, *row);
    }
  });
  std::erase_if(lives, [&](const Life& life) { return !state.bodies.find(life.body); });
}

void Births::catch_up(State& state, Names& names, std::size_t most_bodies) {
  const auto emitters = state.emitters.roster.entries();
  double rate = 0;
  for (const auto& entry : emitters) rate += is_spent(entry.def) ? 0 : entry.def.def.rate;
  work_left_ = Budget(state.bodies.rows(), 0, state.settings.rate).credit();
  was_full_ = was_hurried_ = false;
  change_in_bulk(state, rate / state.settings.rate, meter_, [&] {
    for (auto& entry : emitters) catch_up(state, names, entry.def, most_bodies);
  });

  const double start = time_of(state, -1);
  if (was_full_) {
    warn(state, start, "the world holds as many bodies as it can: emitters left some bodies out");
  }
  if (was_hurried_)
    warn(state, start, "too many births in one step: emitters left some bodies out");
}

void Births::catch_up(State& state, Names& names, Emitter& emitter, std::size_t most_bodies) {
  const double due = emitter.def.rate / state.settings.rate;
  const std::uint64_t terms = emitter.def.motion.size();
  const std::uint64_t corners = corner_count(*emitter.largest);
  const std::uint64_t shaping =
      emitter.def.radius.low == emitter.def.radius.high ? 1 : kWorkOfCorner;
  const auto is_due = [&] { return emitter.wait < due && !is_spent(emitter); };
  if (is_due() && afford(state.bodies.rows() + state.links.rows())) survey(state, emitter);
  for (; is_due(); ++emitter.wait) {
    if (state.bodies.count() >= most_bodies ||
        state.bodies.corner_count + corners > limits::kMaxCornersInWorld ||
        (state.drives.size() + 1) * terms > limits::kMaxHarmonicsInBulk) {
      was_full_ = true;
      break;
    }
    if (!afford(kWorkOfBirth + obstacles_.size() + terms + shaping * corners)) break;
    bear(state, names, emitter, (due - emitter.wait) / emitter.def.rate);
  }
  emitter.wait = std::max(0.0, emitter.wait - due);
}

bool Births::afford(std::uint64_t work) {
  was_hurried_ = was_hurried_ || work > work_left_;
  if (!was_hurried_) work_left_ -= work;
  return !was_hurried_;
}

void Births::survey(const State& state, const Emitter& emitter) {
  const EmitterDef& def = emitter.def;
  obstacles_.clear();
  if (!is_free(def)) return;
  const WorldDef& world = state.settings;
  const double top_speed = length(def.velocity) + def.speed.high +
                           length(world.gravity * def.gravity_scale) / world.rate;
  // One radius is the body's own, and one is for its start being moved clear of the bounds.
  const double reach = top_speed / world.rate +
                       2 * bounding_radius(*emitter.largest, def.radius.high) +
                       length(from_center(emitter.largest->geometry.get(), {}));
  Extent source = source_of(def, world);
  if (is_walled(world)) source = source.clipped_to({{}, world.size});
  const Extent range{source.low - Vec2{reach, reach}, source.high + Vec2{reach, reach}};

  const Wrapping wrapping(world);
  const auto note = [&](const Figure& figure) {
    for_each_image(wrapping, figure, range,
                   [&](const Figure& image) { obstacles_.push_back(image); });
  };
  if (is_walled(world)) {
    for (const Figure& side : sides_of(world.size)) note(side);
  }
  const Geometry* const geometry = emitter.largest->geometry.get();
  if (def.sensor || (geometry != nullptr && geometry->is_all_sensor())) return;
  for_each_obstacle(
      state, filter_of(def.group, def.ignores), def.collides,
      [&](const Target& target, const Figure& figure) {
        // The rest of the stream is on its way out too.
        const auto row = state.bodies.find(target.body);
        if (row && state.bodies.identity[*row].was_emitted && state.bodies.matter[*row].is_free())
          return;
        if (!row || !state.bodies.geometry[*row]) return note(figure);
        if (wrapping.is_on() || extent_of(figure).meets(range))
          for_each_edge(state.bodies, *row, note);
      });
}

double Births::clear_share(Vec2 start, Vec2 way, double radius) const {
  const double range = length(way);
  if (range == 0) return 1;
  const Extent swept = extent_of(Figure{start, start + way, radius});
  double clear = range;
  for (Figure obstacle : obstacles_) {
    if (!extent_of(obstacle).meets(swept)) continue;
    const double gap = distance(obstacle, start);
    obstacle.reach += gap > radius ? radius : gap - std::abs(gap) * kGrazing;
    if (const auto hit = first_entry(obstacle, start, way / range)) {
      clear = std::min(clear, hit->distance);
    }
  }
  return clear / range;
}

void Births::bear(State& state, Names& names, Emitter& emitter, double age) {
  const EmitterDef& def = emitter.def;
  const std::uint64_t index = emitter.emitted++;
  Random& random = state.random;
  const double radius = random.within(def.radius);
  const Solid solid = solid_for(def, radius, *emitter.largest);
  BodyDef born = draw_body(def, radius, solid, random, [&] {
    return unit(def.direction + def.spread * (random.fraction() - 0.5));
  });
  const Extent source = source_of(def, born, solid.geometry.get(), state.settings);
  const Vec2 start{random.within({source.low.x, source.high.x}),
                   random.within({source.low.y, source.high.y})};
  const double birth = time_of(state) - age;
  const double death =
      def.lifetime ? birth + random.within(*def.lifetime) : std::numeric_limits<double>::infinity();
  if (death <= time_of(state)) return;

  const Vec2 gravity = is_free(def) ? state.settings.gravity * def.gravity_scale : Vec2{};
  const auto way_in = [&](double time) { return (born.velocity + gravity * (time / 2)) * time; };
  const double share = clear_share(start, way_in(age), bounding_radius(solid, radius));
  const Vec2 way = way_in(age) * share;
  born.velocity += gravity * (age * share);
  born.angle += born.spin * age;
  // At the extremes, rounding hides the bounds.
  const bool escapes = is_free(def) && !is_inside(state.settings, start + way);
  born.position = place_of(solid.geometry.get(), {}, {escapes ? start : start + way, born.angle});
  if (!def.ramp.empty()) born.color = def.ramp.front();

  const BodyId body = insert_body(state, born, solid);
  const std::uint32_t row = state.bodies.find(body).value();
  state.bodies.identity[row].was_emitted = true;
  state.bodies.previous[row].position -= way;
  if (state.waypoints.are_wanted)
    state.waypoints.add({row, birth, {}, born.angle - born.spin * age, gravity * share});
  if (def.lifetime) state.emitters.lives.push_back({body, birth, death, def.fade, emitter.ramp});
  if (const std::string name = numbered(def.name, index); !names.bodies.find(name)) {
    names.bodies.set(body, name);
  }
}

}  // namespace carom
