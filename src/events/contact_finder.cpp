#include "events/contact_finder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "base/room.hpp"
#include "base/runs.hpp"
#include "dynamics/contact_memory.hpp"
#include "dynamics/thresholds.hpp"
#include "events/sensing.hpp"
#include "state/link_geometry.hpp"

namespace carom {
namespace {

// A contact that bears no load begins at this share of a thickness. Any ends at kNear.
constexpr double kNoGap = 1e-6;
// As a share of the speed at which a crowd no longer bounces.
constexpr double kStoppedDead = 0.01;
// Stands in for the thickness of a link that has little or none, as a share of its length.
constexpr double kThinnestLink = 0.01;

Vec2 velocity_of_end(const State& state, const LinkEnd& end) {
  const auto row = state.bodies.find(end.body);
  if (!row) return {};
  const Motion& motion = state.bodies.motion[*row];
  return motion.velocity + perpendicular(position_of(state, end) - motion.position) * motion.spin;
}

bool is_one_way(const State& state, const Target& target) {
  if (const WallDef* const wall = state.walls.find(target.wall)) return wall->one_way.has_value();
  const auto row = state.bodies.find(target.body);
  return row && state.bodies.traits[*row].one_way != Vec2{};
}

}  // namespace

void join_pieces(std::vector<Touching>& pieces) {
  std::ranges::sort(pieces, [](const Touching& one, const Touching& other) {
    if (one.touch_key() != other.touch_key()) return one.touch_key() < other.touch_key();
    const auto rank = [](const Touching& it) {
      return std::tuple(-it.force, it.gap, it.point.x, it.point.y, it.normal.x, it.normal.y);
    };
    return rank(one) < rank(other);
  });
  std::size_t kept = 0;
  const auto join = [&](std::span<Touching> of_pair) {
    Touching whole = of_pair[0];
    Vec2 force;
    for (const Touching& piece : of_pair) force += piece.normal * piece.force;
    // The forces on a body that is wedged may cancel, and then the strongest stands for all.
    if (of_pair.size() > 1 && length(force) > whole.force / 2) {
      whole.force = length(force);
      whole.normal = force / whole.force;
    }
    pieces[kept++] = whole;
  };
  for_each_run(std::span(pieces), [](const Touching& piece) { return piece.touch_key(); }, join);
  pieces.resize(kept);
}

ContactFinder::ContactFinder() {
  capsule_.shapes.emplace_back();
  capsule_.parts.push_back({Polygon(std::array{Vec2{-1, 0}, Vec2{1, 0}}, 0)});
}

void ContactFinder::begin(const State& state, const ContactIndexes& indexes,
                          std::vector<Touching>& pieces) {
  state_ = &state;
  indexes_ = &indexes;
  pieces_ = &pieces;
}

double ContactFinder::reach_of(const Bodies& bodies, std::uint32_t row) {
  return bodies.matter[row].radius * (1 + kNear);
}

Envelope ContactFinder::envelope_of_link(std::uint32_t link) const {
  const Link& it = state_->links.all[link];
  const Vec2 half = span_of(*state_, it) / 2;
  return {position_of(*state_, it.from) + half, (length(half) + it.thickness / 2) * (1 + kNear)};
}

std::optional<ContactFinder::Spot> ContactFinder::nearest_spot(const ShapePair& shapes) {
  const double margin = kNear * shapes.thickness;
  std::optional<Spot> nearest;
  shapes.for_each_near(margin, [&](const PartPair& near) {
    const Manifold manifold = collide(near.shapes, shapes.a, shapes.b, {margin});
    Spot spot{{}, manifold.normal, kNever, manifold.is_grazing()};
    double count = 0;
    for (const Features& features : manifold.points()) {
      const ManifoldPoint point = features.locate(near.shapes, shapes.a, shapes.b);
      if (point.gap > margin) continue;
      spot.gap = std::min(spot.gap, point.gap);
      spot.point += point.arm_a;
      ++count;
    }
    if (count == 0 || manifold.separation > margin) return;
    spot.point = shapes.a.position + spot.point / count;
    if (!nearest ||
        std::pair(spot.is_grazing, spot.gap) < std::pair(nearest->is_grazing, nearest->gap))
      nearest = spot;
  });
  return nearest;
}

bool ContactFinder::begins_unloaded(const Spot& spot, const MovingFrame& a, const MovingFrame& b,
                                    const Terms& terms) const {
  if (spot.is_grazing) return false;
  const double speed =
      std::abs(dot(a.velocity_at(spot.point - a.position) - b.velocity_at(spot.point - b.position),
                   spot.normal));
  const double slow =
      crowd_speed(length(state_->settings.gravity), terms.thickness, 1 / state_->settings.rate);
  const bool is_closed = spot.gap <= kNoGap * terms.thickness + touch_tolerance(0, a.position);
  // What stops dead may be drawn back a little, by friction that lasts to the end of the substep.
  if (speed > (is_closed ? slow : kStoppedDead * slow)) return false;
  return (is_closed && !terms.needs_push) || indexes_->have_struck(*state_, terms.a, terms.b);
}

void ContactFinder::judge(const std::optional<Spot>& spot, const MovingFrame& a,
                          const MovingFrame& b, const Terms& terms, const auto& load) {
  if (!spot || spot->gap > kNear * terms.thickness) return;
  const double force = load();
  if (force <= 0) {
    if (terms.may_pass && spot->gap < -kNear * terms.thickness &&
        !indexes_->have_struck(*state_, terms.a, terms.b))
      return;
    if (!state_->events.are_touching(terms.a, terms.b) && !begins_unloaded(*spot, a, b, terms))
      return;
  }
  const Wrapping wrapping(state_->settings);
  const Vec2 point = wrapping.is_on() ? spot->point + wrapping.way_home(spot->point) : spot->point;
  // Discs with one centre have no direction between them.
  const Vec2 normal = spot->normal == Vec2{} ? Vec2{0, -1} : spot->normal;
  make_room(*pieces_, pieces_->size() + 1);
  pieces_->push_back({{terms.a, terms.b, point}, normal, spot->gap, force});
}

void ContactFinder::try_bodies(std::uint32_t row, std::uint32_t other, Vec2 tiles) {
  const Bodies& bodies = state_->bodies;
  const Matter& first = bodies.matter[row];
  const Matter& second = bodies.matter[other];
  // A pair has one order, so that it gets the same answer from either side.
  if (std::pair(second.driven, other) < std::pair(first.driven, row))
    return try_bodies(other, row, -tiles);
  const Vec2 offset = bodies.motion[row].position - (bodies.motion[other].position + tiles);
  const BodyId a = bodies.identity[row].id;
  const BodyId b = bodies.identity[other].id;
  if (length_squared(offset) > square(reach_of(bodies, row) + reach_of(bodies, other)) ||
      row == other || first.driven || !bodies.collides(row) || !bodies.collides(other) ||
      !can_meet(first.filter, second.filter) || are_excused(*state_, a, b))
    return;

  const ShapePair shapes(collider_of(bodies, row), frame_of(bodies, row),
                         collider_of(bodies, other), frame_of(bodies, other), tiles);
  const auto between_discs = [&] {
    const double span = length(offset);
    const Vec2 normal = span > 0 ? offset / span : Vec2{};
    return Spot{shapes.a.position - normal * first.radius, normal,
                span - first.radius - second.radius};
  };
  const bool may_pass = is_one_way(*state_, {.body = a}) || is_one_way(*state_, {.body = b});
  judge(bodies.geometry[row] || bodies.geometry[other] ? nearest_spot(shapes) : between_discs(),
        shapes.a, shapes.b, {Party::of(a), Party::of(b), shapes.thickness, may_pass, may_pass},
        [&] {
          return indexes_->load(*state_, row, b.value, b.value) +
                 indexes_->load(*state_, other, a.value, a.value);
        });
}

void ContactFinder::try_scenery(std::uint32_t row) {
  const Bodies& bodies = state_->bodies;
  const Scenery& scenery = indexes_->scenery();
  const Envelope envelope{bodies.motion[row].position, reach_of(bodies, row)};
  if (!bodies.matter[row].is_free() || scenery.is_clear(envelope)) return;
  scenery.search(envelope.extent(), candidates_);
  pairs_.clear();
  scenery.pick(candidates_, envelope, bodies, row, row, pairs_);

  const BodyId body = bodies.identity[row].id;
  const Collider collider = collider_of(bodies, row);
  const MovingFrame frame = frame_of(bodies, row);
  for (const Pair& pair : pairs_) {
    const Surface& surface = scenery[pair.b];
    if (surface.target.body && are_excused(*state_, body, surface.target.body)) continue;
    const Vec2 tiles = Wrapping(state_->settings).offset(pair.image);
    std::optional<Spot> spot;
    if (collider.geometry != nullptr) {
      spot = nearest_spot({collider, frame, surface, tiles});
    } else if (const Proximity near =
                   proximity(surface.shape, frame.position - tiles, collider.radius);
               near.facing) {
      spot = {frame.position - near.normal * collider.radius, near.normal, near.gap};
    }
    const bool may_pass =
        is_one_way(*state_, surface.target) || is_one_way(*state_, {.body = body});
    judge(spot, frame, {},
          {Party::of(body), Party::of(surface.target), collider.thickness(), may_pass, may_pass},
          [&] { return indexes_->load(*state_, row, surface.key, surface.key); });
  }
}

MovingFrame ContactFinder::take_shape_of(std::uint32_t link) {
  const Link& it = state_->links.all[link];
  const Vec2 span = span_of(*state_, it);
  const double size = length(span);
  Polygon& polygon = capsule_.parts[0].polygon;
  polygon.corners[0].point = {-size / 2, 0};
  polygon.corners[1].point = {size / 2, 0};
  polygon.rounding = it.thickness / 2;
  capsule_.radius = polygon.reach = size / 2 + polygon.rounding;
  capsule_.thickness = std::max(polygon.rounding, kThinnestLink * size);

  const Vec2 from = velocity_of_end(*state_, it.from);
  const Vec2 to = velocity_of_end(*state_, it.to);
  const Vec2 middle = position_of(*state_, it.from) + span / 2;
  if (size == 0) return {{middle}, from};
  return {{middle, span / size}, (from + to) / 2, cross(span, to - from) / square(size)};
}

Party ContactFinder::party_of_link(std::uint32_t link) const {
  return Party::of({.kind = Target::Kind::kLink, .link = state_->links.identity[link].id});
}

bool ContactFinder::has_free_end(std::uint32_t link) const {
  const Link& it = state_->links.all[link];
  return std::ranges::any_of(std::array{it.from.body, it.to.body}, [&](BodyId body) {
    const auto row = state_->bodies.find(body);
    return row && state_->bodies.matter[*row].is_free();
  });
}

double ContactFinder::load_on_link(std::uint32_t link, std::uint64_t thing,
                                   std::optional<std::uint32_t> row) const {
  const Link& it = state_->links.all[link];
  const auto [first, last] =
      ContactMemory::keys_with_link(state_->links.identity[link].number, thing);
  double force = 0;
  const Bodies& bodies = state_->bodies;
  for (const auto owner : {row, bodies.find(it.from.body), bodies.find(it.to.body)})
    force += owner ? indexes_->load(*state_, *owner, first, last) : 0;
  return force;
}

void ContactFinder::try_link(std::uint32_t link, std::uint32_t row, Vec2 tiles) {
  const Bodies& bodies = state_->bodies;
  const Link& it = state_->links.all[link];
  const BodyId body = bodies.identity[row].id;
  if (!can_meet(it.filter, bodies.matter[row].filter) || !bodies.collides(row) ||
      body == it.from.body || body == it.to.body ||
      !(bodies.matter[row].is_free() || has_free_end(link)))
    return;
  const MovingFrame frame = take_shape_of(link);
  ShapePair shapes(collider_of(bodies, row), frame_of(bodies, row), {&capsule_, capsule_.radius},
                   frame, -tiles);
  shapes.thickness = thickness_of(bodies, row);
  judge(nearest_spot(shapes), shapes.a, shapes.b,
        {Party::of(body), party_of_link(link), shapes.thickness, true},
        [&] { return load_on_link(link, bodies.identity[row].number, row); });
}

// Links are often tied to the scenery, and that is no contact. So it takes a push to begin one.
void ContactFinder::try_link_with_scenery(std::uint32_t link) {
  const Scenery& scenery = indexes_->scenery();
  const Envelope envelope = envelope_of_link(link);
  if (scenery.is_clear(envelope) || !has_free_end(link)) return;
  scenery.search(envelope.extent(), candidates_);
  const MovingFrame frame = take_shape_of(link);
  for (const Scenery::Candidate& candidate : candidates_) {
    const Surface& surface = scenery[candidate.surface];
    if (!can_meet(state_->links.all[link].filter, surface.filter)) continue;
    const ShapePair shapes({&capsule_, capsule_.radius}, frame, surface,
                           Wrapping(state_->settings).offset(candidate.image));
    judge(nearest_spot(shapes), frame, {},
          {party_of_link(link), Party::of(surface.target), shapes.thickness, false, true},
          [&] { return load_on_link(link, surface.key, std::nullopt); });
  }
}

}  // namespace carom
