#include "world/emission.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/budget.hpp"
#include "base/trigonometry.hpp"
#include "state/warnings.hpp"
#include "world/area.hpp"
#include "world/discs.hpp"
#include "world/draws.hpp"
#include "world/ledger.hpp"

namespace carom {
namespace {

// A newborn may close this share of its gap to an obstacle that it already touches, so that
// rounding cannot stop one that flies along a floor.
constexpr double kGrazing = 1e-6;
constexpr std::uint64_t kWorkOfBirth = 20;  // In the units of a Budget.

bool is_free(const EmitterDef& def) { return !def.fixed && !def.driven && def.motion.empty(); }

/// Where the centres of discs of this radius may start.
Extent source_of(const EmitterDef& def, double radius, const WorldDef& world) {
  const Box box = def.region.value_or(Box{def.position.x, def.position.y, 0, 0});
  const Extent source = extent_of(wrap_box(world, box));
  if (!is_walled(world) || !is_free(def)) return source;
  const auto inside = [&](Vec2 point) {
    return Vec2{std::clamp(point.x, radius, world.size.x - radius),
                std::clamp(point.y, radius, world.size.y - radius)};
  };
  return {inside(source.low), inside(source.high)};
}

bool is_spent(const Emitter& emitter) {
  return emitter.def.count && emitter.emitted >= *emitter.def.count;
}

}  // namespace

void Births::retire_discs(State& state, Names& names) {
  const double end = static_cast<double>(state.steps + 1) / state.settings.rate;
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

  const double start = static_cast<double>(state.steps - 1) / state.settings.rate;
  if (was_full_) {
    warn(state, start, "the world holds as many bodies as it can: emitters left some discs out");
  }
  if (was_hurried_) warn(state, start, "too many births in one step: emitters left some discs out");
}

void Births::catch_up(State& state, Names& names, Emitter& emitter, std::size_t most_bodies) {
  const double due = emitter.def.rate / state.settings.rate;
  const std::uint64_t terms = emitter.def.motion.size();
  const auto is_due = [&] { return emitter.wait < due && !is_spent(emitter); };
  if (is_due() && afford(state.bodies.rows() + state.links.rows())) survey(state, emitter.def);
  for (; is_due(); ++emitter.wait) {
    if (state.bodies.count() >= most_bodies ||
        (state.drives.size() + 1) * terms > limits::kMaxHarmonicsInBulk) {
      was_full_ = true;
      break;
    }
    if (!afford(kWorkOfBirth + obstacles_.size() + terms)) break;
    bear(state, names, emitter, (due - emitter.wait) / emitter.def.rate);
  }
  emitter.wait = std::max(0.0, emitter.wait - due);
}

bool Births::afford(std::uint64_t work) {
  was_hurried_ = was_hurried_ || work > work_left_;
  if (!was_hurried_) work_left_ -= work;
  return !was_hurried_;
}

void Births::survey(const State& state, const EmitterDef& def) {
  obstacles_.clear();
  if (!is_free(def)) return;
  const WorldDef& world = state.settings;
  const double top_speed =
      length(def.velocity) + def.speed.high + length(world.gravity) / world.rate;
  // One radius is the disc's own, and one is for its start being moved clear of the bounds.
  const double reach = top_speed / world.rate + 2 * def.radius.high;
  const Extent source = source_of(def, 0, world);
  const Extent range{source.low - Vec2{reach, reach}, source.high + Vec2{reach, reach}};

  const Wrapping wrapping(world);
  const auto note = [&](const Figure& figure) {
    for_each_image(wrapping, figure, range,
                   [&](const Figure& image) { obstacles_.push_back(image); });
  };
  for_each_obstacle(state, filter_of(def.group, def.ignores), def.collides,
                    [&](const Target& target, const Figure& figure) {
                      // The rest of the stream is on its way out too.
                      const auto row = state.bodies.find(target.body);
                      if (!row || !state.bodies.identity[*row].was_emitted ||
                          !state.bodies.matter[*row].is_free())
                        note(figure);
                    });
  if (is_walled(world)) {
    for (const Figure& side : sides_of(world.size)) note(side);
  }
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
  DiscDef disc = draw_disc(def, radius, random, [&] {
    return unit(def.direction + def.spread * (random.fraction() - 0.5));
  });
  const Extent source = source_of(def, radius, state.settings);
  const Vec2 start{random.within({source.low.x, source.high.x}),
                   random.within({source.low.y, source.high.y})};
  const double birth = time_of(state) - age;
  const double death =
      def.lifetime ? birth + random.within(*def.lifetime) : std::numeric_limits<double>::infinity();
  if (death <= time_of(state)) return;

  const Vec2 gravity = is_free(def) ? state.settings.gravity : Vec2{};
  const auto way_in = [&](double time) { return (disc.velocity + gravity * (time / 2)) * time; };
  const double share = clear_share(start, way_in(age), radius);
  const Vec2 way = way_in(age) * share;
  disc.position = start + way;
  disc.velocity += gravity * (age * share);
  disc.angle += disc.spin * age;
  // At the extremes, rounding hides the bounds.
  if (is_free(def) && !is_inside(state.settings, disc.position)) disc.position = start;
  if (!def.ramp.empty()) disc.color = def.ramp.front();

  const BodyId body = insert_disc(state, disc);
  const std::uint32_t row = state.bodies.find(body).value();
  state.bodies.identity[row].was_emitted = true;
  state.bodies.previous[row].position -= way;
  if (def.lifetime) state.emitters.lives.push_back({body, birth, death, def.fade, emitter.ramp});
  if (const std::string name = numbered(def.name, index); !names.bodies.find(name)) {
    names.bodies.set(body, name);
  }
}

}  // namespace carom
