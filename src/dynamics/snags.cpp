#include "dynamics/snags.hpp"

#include <algorithm>

#include "dynamics/overlap_tolerance.hpp"
#include "dynamics/participants.hpp"
#include "dynamics/shape_pair.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {
namespace {

bool is_sunk(const Interval& interval, const Pair& pair) {
  if (Participants(interval, Contact::Kind::kSurface, pair).has_one_way(interval)) return false;
  const Proximity near = proximity(interval, pair, 0);
  return near.facing && -near.gap > kNear * interval.movers.thickness(pair.a);
}

/// Whether a link of the pair's body is too short to let it out of the surface.
bool holds_in(const Interval& interval, const Pair& pair, std::uint32_t link, int pins) {
  const Tie& tie = interval.graph[link];
  const bool is_first = tie[0].mover == pair.a;
  const End& other = tie[is_first ? 1 : 0];
  const Vec2 span = span_from(tie, interval.movers, 0).position * (is_first ? 1 : -1);
  const Link& given = interval.state.links.all[link];
  const double reach = std::max(given.length, length(span));
  const Proximity near = proximity(interval, pair, 0);
  if (!other.is_free(interval.movers)) {
    // About its only pin a figure can swing out. Between two it may be taut.
    const double swing = pins == 1 ? reach : 0;
    return given.type != LinkType::kSpring && near.gap + dot(span, near.normal) + swing < 0;
  }
  const Proximity far = proximity(interval.neighbours.surface(pair.b).shape,
                                  interval.arc_by_surface(pair, 0).position + span,
                                  interval.movers.thickness(other.mover));
  const bool are_pushed_apart =
      dot(near.normal, far.normal) <= 0 && dot(far.normal - near.normal, span) > 0;
  return are_pushed_apart && near.gap + far.gap + (reach - length(span)) < 0;
}

/// Whether a joint holds it to something that does not give way.
bool is_mounted(const State& state, BodyId body) {
  return std::ranges::any_of(state.joints.at(body), [&](JointId id) {
    const Joint& joint = state.joints.all[state.joints.find(id).value()];
    const auto other = state.bodies.find(joint.to.body == body ? joint.from.body : joint.to.body);
    return joint.type != JointType::kGear && (!other || !state.bodies.matter[*other].is_free());
  });
}

}  // namespace

void Snags::find(const Interval& interval) {
  restart_all(interval.arena, sunk_, moves_);
  obstacles_.restart(interval.arena);
  if (!interval.state.parting_spawns || !interval.state.any_joined()) return;
  for (const Pair& pair : interval.neighbours.surface_pairs()) {
    if (interval.state.is_joined(interval.movers.id[pair.a]) && is_sunk(interval, pair))
      sunk_.push_back(pair);
  }
  if (sunk_.empty()) return;
  weigh_figures(interval);
  find_snags(interval);
  if (any()) let_through(interval);
  plan_moves(interval);
}

void Snags::weigh_figures(const Interval& interval) {
  const Movers& movers = interval.movers;
  sets_.reset(movers.count());
  figures_.restart(interval.arena, movers.count(), {});
  for (std::uint32_t link = 0; link < interval.graph.count(); ++link) {
    const auto& [from, to] = interval.graph[link];
    if (from.is_free(movers) && to.is_free(movers)) sets_.join(from.mover, to.mover);
  }
  for (std::uint32_t link = 0; link < interval.graph.count(); ++link) {
    const auto& [from, to] = interval.graph[link];
    if (from.is_free(movers) == to.is_free(movers)) continue;
    figure_of((from.is_free(movers) ? from : to).mover).pins += 1;
  }
  for (std::uint32_t mover = 0; mover < movers.count(); ++mover) {
    Figure& figure = figure_of(mover);
    figure.mass += movers.mover[mover].mass();
    figure.moment += movers.path[mover].arc.position * movers.mover[mover].mass();
    figure.least_radius = std::min(figure.least_radius, movers.thickness(mover));
  }
}

bool Snags::is_snagged_on(std::uint32_t mover, std::uint64_t obstacle) {
  return obstacles_.any_of(sets_.root(mover), [&](std::uint64_t it) { return it == obstacle; });
}

/// The way out of a snag is to the side that the centre of mass is on.
void Snags::find_snags(const Interval& interval) {
  const Links& links = interval.state.links;
  for (const Pair& pair : sunk_) {
    const Surface& surface = interval.neighbours.surface(pair.b);
    Figure& figure = figure_of(pair.a);
    const auto holds = [&](LinkId link) {
      return holds_in(interval, pair, links.find(link).value(), figure.pins);
    };
    // Nothing may pass through the bounds.
    if (surface.shape.kind == Shape::Kind::kPlane ||
        (std::ranges::none_of(links.at(interval.movers.id[pair.a]), holds) &&
         !is_mounted(interval.state, interval.movers.id[pair.a]))) {
      continue;
    }
    const Vec2 center = figure.moment / figure.mass - interval.wrapping.offset(pair.image);
    const Vec2 way = proximity(surface.shape, center, 0).normal;
    // What is lifted with nothing under it only falls back.
    const Vec2 gravity = interval.state.settings.gravity;
    const double along = dot(way, gravity);
    figure.way_out += along < 0 ? way - gravity * (along / length_squared(gravity)) : way;
    figure.ways += 1;
    figure.is_snagged = true;
    figure.distance = kNever;
    if (!is_snagged_on(pair.a, surface.obstacle()))
      obstacles_.add(sets_.root(pair.a), surface.obstacle());
  }
}

void Snags::let_through(const Interval& interval) {
  Exclusions& exclusions = interval.neighbours.exclusions();
  for (std::uint32_t mover = 0; mover < interval.movers.count(); ++mover) {
    if (figure_of(mover).pins > 0) continue;
    obstacles_.for_each(sets_.root(mover), [&](std::uint64_t obstacle) {
      exclusions.snag(interval.movers.mover[mover].row, obstacle);
    });
  }
  for (const Pair& pair : sunk_) {
    const std::uint64_t obstacle = interval.neighbours.surface(pair.b).obstacle();
    if (figure_of(pair.a).pins > 0 && is_snagged_on(pair.a, obstacle))
      exclusions.snag(interval.movers.mover[pair.a].row, obstacle);
  }
  interval.neighbours.drop_ignored_pairs(interval.state.bodies);
}

void Snags::plan_moves(const Interval& interval) {
  sunk_.erase_if([&](const Pair& pair) { return figure_of(pair.a).is_snagged; });
  for (const Pair& pair : sunk_) {
    figure_of(pair.a).way_out += proximity(interval, pair, 0).normal;
    figure_of(pair.a).ways += 1;
  }
  // As far as clears what it is in,
  for (const Pair& pair : sunk_) {
    Figure& figure = figure_of(pair.a);
    const Proximity near = proximity(interval, pair, 0);
    const double away = dot(figure.heading(), near.normal);
    if (away > 0) figure.distance = std::max(figure.distance, -near.gap / away);
  }
  // and not into anything else. If that stops it, it has to bend, which is left to the repair.
  for (const Pair& pair : interval.neighbours.surface_pairs()) {
    Figure& figure = figure_of(pair.a);
    const Proximity near = proximity(interval, pair, 0);
    const double toward = -dot(figure.heading(), near.normal);
    if (near.facing && toward > kNear && near.gap != kNever)
      figure.distance = std::clamp(near.gap / toward, 0.0, figure.distance);
  }
  for (std::uint32_t mover = 0; mover < interval.movers.count(); ++mover) {
    const Figure& figure = figure_of(mover);
    const Vec2 shift =
        figure.heading() * std::min(figure.distance, kRepairRange * figure.least_radius);
    if (shift != Vec2{}) moves_.push_back({mover, shift});
  }
}

}  // namespace carom
