#include "dynamics/contact_table.hpp"

#include <algorithm>
#include <cmath>

#include "base/room.hpp"
#include "base/runs.hpp"
#include "dynamics/contact_rules.hpp"
#include "dynamics/newcomers.hpp"
#include "dynamics/overlap_tolerance.hpp"
#include "dynamics/participants.hpp"
#include "dynamics/thresholds.hpp"
#include "impacts/hull_cull_kernel.hpp"

namespace carom {
namespace {

using Kind = Contact::Kind;

// A lossy pair with a link is held from this far, in radii, plus a step's fall.
constexpr double kHeldFromLink = 0.25;
// Less for a corner, as a curved outline has very many within that.
constexpr double kCornerHeldFromLink = 0.05;

bool are_near(const Interval& interval, const Pair& pair) {
  const double reach = interval.movers.path[pair.a].radius + interval.movers.path[pair.b].radius;
  return length_squared(interval.offset_at_start(pair)) < square(reach * (1 + kNear / 2));
}

/// Whether their circles should stay well apart in this interval, as they are going now.
bool stay_far_apart(const Interval& interval, const Pair& pair) {
  constexpr double kSpareRadius = 0.1;
  const Path& a = interval.movers.path[pair.a];
  const Path& b = interval.movers.path[pair.b];
  const double swings = std::abs(interval.movers.mover[pair.a].rotation.spin) * a.radius +
                        std::abs(interval.movers.mover[pair.b].rotation.spin) * b.radius;
  const double travel =
      (taxicab_length(a.arc.velocity - b.arc.velocity) + swings) * interval.duration;
  return length_squared(interval.offset_at_start(pair)) >
         square(a.radius + b.radius + kSpareRadius * std::min(a.radius, b.radius) + travel);
}

double larger_acceleration(const Path& a, const Path& b) {
  return std::sqrt(
      std::max(length_squared(a.arc.acceleration), length_squared(b.arc.acceleration)));
}

[[gnu::always_inline]] inline void hold_as_in_pile(const Interval& interval, const Pair& pair,
                                                   double acceleration, const ContactLoad& load,
                                                   Contact& contact) {
  const double radius =
      std::min(interval.movers.path[pair.a].radius, interval.movers.path[pair.b].radius);
  contact.pair = pair;
  contact.recovers = true;
  contact.load = load;
  contact.bounce_speed = bounce_speed_in_crowd(interval, interval.movers.mover[pair.a],
                                               interval.movers.mover[pair.b], radius, acceleration);
  contact.fall_speed = acceleration * interval.duration;
}

}  // namespace

void ContactTable::update(const Interval& interval, const CandidatePairs& candidates) {
  restart_all(interval.arena, all_, second_loads_, distant_, landing_, overlapping_, floor_normals_,
              corners_);
  track_.restart(interval.arena);
  memory_ = {};
  are_settled_new_ = any_overlap_links_ = false;
  // These come first, as they tether bodies.
  for (std::uint32_t place = 0; place < interval.link_neighbours.pairs().size(); ++place)
    consider_link(interval, place);
  end_of_links_ = all_.size();

  if (interval.movers.any_crowded()) {
    scale_ = mark_wide_movers(interval);
    consider_crowd(interval);
  } else {
    const std::span<Pair> pairs = interval.neighbours.body_pairs();
    for (const std::uint32_t place : candidates.places()) {
      if (are_near(interval, pairs[place])) consider_bodies(interval, pairs[place]);
    }
  }
  end_of_bodies_ = all_.size();

  for_each_run(interval.neighbours.surface_pairs(), first_of, [&](std::span<Pair> of_one) {
    if (!interval.movers.is_shaped(of_one[0].a)) return consider_surfaces(interval, of_one);
    consider_surfaces_of_shape(interval, of_one);
  });
  if (!interval.movers.any_crowded() && !(empty() && interval.graph.joints().empty()))
    scale_ = mark_wide_movers(interval);
}

SettledContacts ContactTable::hold_settled(const Interval& interval) {
  const std::span<const Pair> pairs = interval.neighbours.settled_pairs();
  // Not the acceleration of their paths, which a grab may change while the cached island lasts.
  const double gravity = length(interval.state.settings.gravity);
  ContactMemory::Reader memory;
  are_settled_new_ = true;
  refill(settled_, pairs.size(), {});
  refit(settled_second_loads_, interval.movers.any_shaped() ? pairs.size() : 0);
  ContactLoad* second = settled_second_loads_.data();
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    if (has_shapes(interval, pairs[at], false)) {
      hold_hulls(interval, pairs[at], gravity, settled_[at], *second++);
    } else {
      hold_as_in_pile(interval, pairs[at], gravity, memory.recall(interval, pairs[at]),
                      settled_[at]);
    }
  }
  settled_second_loads_.resize(second - settled_second_loads_.data());
  return {settled_, settled_second_loads_.data()};
}

void ContactTable::forget_loads(const Interval& interval) const {
  const bool keeps = interval.is_settled(0) && !are_settled_new_;
  ContactMemory::forget(interval.state, keeps ? settled_.size() + settled_second_loads_.size() : 0);
  if (!are_settled_new_) return;
  for (const Contact& contact : settled_)
    ContactMemory::note(interval, Kind::kBodies, contact.pair, {}, contact.feature());
  for (const Contact& contact : settled_) {
    if (contact.is_between_hulls())
      ContactMemory::note(interval, Kind::kBodies, contact.pair, {},
                          ContactManifold::feature_of_hulls(1));
  }
}

// Bodies that bore a load from another are crowded.
void ContactTable::remember_loads(const Interval& interval) {
  std::vector<Mover>& movers = interval.movers.mover;
  for (const Contact& contact : of(Kind::kBodies)) {
    double load = contact.load.normal_force;
    // Discs even with no load, so that the next interval finds them in its order.
    if (load > 0 || contact.feature() == 0)
      ContactMemory::note(interval, Kind::kBodies, contact.pair, contact.load, contact.feature());
    if (contact.is_between_hulls() && contact.second->normal_force > 0) {
      load = contact.second->normal_force;
      ContactMemory::note(interval, Kind::kBodies, contact.pair, *contact.second,
                          ContactManifold::feature_of_hulls(1));
    }
    // Whether they had one is a coin toss, so this has no branch.
    const auto crowding = static_cast<std::uint8_t>(load > 0 ? kCrowded : 0);
    for (const std::uint32_t mover : {contact.pair.a, contact.pair.b})
      movers[mover].crowding = std::max(movers[mover].crowding, crowding);
  }
  for (const Kind kind : {Kind::kSurface, Kind::kLink}) {
    for (const Contact& contact : of(kind)) {
      if (contact.load.normal_force == 0) continue;
      ContactMemory::note(interval, kind, contact.pair, contact.load, contact.feature());
      if (kind == Kind::kLink) movers[contact.pair.a].crowding = kCrowded;
    }
  }
  interval.workers.for_items(interval.neighbours.settled_count(),
                             [&](std::uint32_t mover) { movers[mover].crowding = kCrowded; });
}

void ContactTable::consider_link(const Interval& interval, std::uint32_t place) {
  LinkPair& pair = interval.link_neighbours.pairs()[place];
  const Encounter meeting = encounter(interval, pair, 0);
  const Material material = material_of(interval, pair);
  double pressing = std::max(meeting.pressing, 0.0);
  bool is_lossy = interval.dissipates(material);
  bool is_crowded = false;
  bool is_jammed = false;
  bool is_resisted = false;
  pair.for_each_mover([&](std::uint32_t mover) {
    Mover& body = interval.movers.mover[mover];
    body.exposed = true;  // Even a held pair has its impacts predicted.
    pressing = std::max(pressing, length(interval.movers.free_acceleration(mover)));
    is_lossy |= body.limp;
    is_crowded |= body.crowded;
    is_jammed |= body.jammed;
    is_resisted |= interval.is_resisted(mover);
  });
  const Pair subject{pair.first_mover(), place};
  const ContactLoad& load = ContactMemory::recall(interval, Kind::kLink, subject);
  if (passes_one_way(interval, place, meeting, load.normal_force > 0, 0)) return;
  const bool is_sunk = -meeting.gap > kNear * pair.size;
  if (is_sunk && !is_facing(arc_in(interval, pair), meeting.normal)) return;
  any_overlap_links_ |= is_sunk;

  const double slow = crowd_speed(pressing, pair.size, interval.duration);
  const double resting =
      rest_speed(settling_restitution(material, is_resisted), pressing, interval.duration);
  const bool has_corners = geometry_of(interval, pair) != nullptr;
  const bool is_within_reach =
      meeting.gap <=
      (has_corners ? kCornerHeldFromLink : kHeldFromLink) * pair.size + slow * interval.duration;
  const bool may_rest =
      is_lossy ? is_within_reach &&
                     (is_crowded || (pressing > 0 && std::abs(meeting.closing) <= 2 * slow))
               : meeting.gap <= kNear * pair.size &&
                     std::abs(meeting.closing) < (is_crowded ? slow : 4 * resting);
  pair.held = may_rest || load.normal_force > 0 || (is_jammed && (is_within_reach || !has_corners));
  if (!pair.held) return;
  const double bounce_speed = is_lossy && is_crowded ? slow : resting;
  all_.push_back({.pair = subject,
                  .kind = Kind::kLink,
                  .load = load,
                  .bounce_speed = is_jammed ? kNever : bounce_speed,
                  .fall_speed = pressing * interval.duration});
  pair.for_each_mover([&](std::uint32_t mover) { interval.movers.mover[mover].tethered = true; });
}

void ContactTable::consider_crowd(const Interval& interval) {
  std::vector<Mover>& movers = interval.movers.mover;
  const std::span<Pair> pairs = interval.neighbours.body_pairs();
  if (interval.movers.any_shaped()) spread_piles(interval, sets_);
  admit_newcomers(interval);

  all_.reserve(all_.size() + pairs.size() + 2 * interval.neighbours.surface_pairs().size());
  if (interval.movers.any_shaped()) second_loads_.reserve(pairs.size());  // So that they stay put.
  has_company_.restart(interval.arena, movers.size(), false);
  std::fill_n(has_company_.begin(), interval.neighbours.settled_count(), true);
  ArenaList<std::uint32_t> strangers;  // Places of shapes that are only held if they may touch.
  strangers.restart(interval.arena);
  for (Pair& pair : pairs) {
    if (hold_in_pile(interval, pair)) continue;
    if (movers[pair.a].crowded && movers[pair.b].crowded) {
      consider_bodies(interval, pair);
    } else if (are_near(interval, pair)) {
      if (has_shapes(interval, pair, false)) {
        strangers.push_back(static_cast<std::uint32_t>(&pair - pairs.data()));
      } else {
        consider_bodies(interval, pair);
      }
    }
  }
  strangers.resize(cull_hulls(interval, strangers));
  for (const std::uint32_t place : strangers) consider_bodies(interval, pairs[place]);
}

/// What consider_bodies() would do, in the case of nearly every pair of a pile. Returns false for
/// any other case.
inline bool ContactTable::hold_in_pile(const Interval& interval, Pair& pair) {
  const Mover& a = interval.movers.mover[pair.a];
  const Mover& b = interval.movers.mover[pair.b];
  const Path& path_a = interval.movers.path[pair.a];
  const Path& path_b = interval.movers.path[pair.b];
  if (a.shaped || b.shaped) {
    if (!a.piled || !b.piled) return false;
    Contact& contact = all_.emplace_back();
    contact.is_far = stay_far_apart(interval, pair);
    hold_hulls(interval, pair, larger_acceleration(path_a, path_b), contact,
               second_loads_.emplace_back());
    pair.held = has_company_[pair.a] = has_company_[pair.b] = true;
    return true;
  }
  if (!is_in_pile(interval, pair) || a.jammed || b.jammed || interval.state.parting_spawns ||
      combined(a.material, b.material).restitution == 1) {
    return false;
  }
  const double radius = std::min(path_a.radius, path_b.radius);
  const double buried_within = path_a.radius + path_b.radius - kToleratedInPile * radius;
  if (length_squared(interval.offset_at_start(pair)) < square(buried_within)) return false;

  pair.held = true;
  hold_as_in_pile(interval, pair, larger_acceleration(path_a, path_b),
                  memory_.recall(interval, pair), all_.emplace_back());
  has_company_[pair.a] = has_company_[pair.b] = true;
  return true;
}

void ContactTable::consider_bodies(const Interval& interval, Pair& pair) {
  if (has_shapes(interval, pair, false)) return consider_shapes(interval, pair, Kind::kBodies);

  const Path& path_a = interval.movers.path[pair.a];
  const Path& path_b = interval.movers.path[pair.b];
  const Mover& a = interval.movers.mover[pair.a];
  const Mover& b = interval.movers.mover[pair.b];
  const double reach = path_a.radius + path_b.radius;
  const Arc arc = interval.relative_arc(pair, 0);
  const ContactLoad& load = memory_.recall(interval, pair);
  const Situation situation{
      .encounter = encounter(arc, reach),
      .material = combined(a.material, b.material),
      .radius = std::min(path_a.radius, path_b.radius),
      .tolerance = touch_tolerance(reach, path_a.arc.position),
      .speed = length(arc.velocity),
      .acceleration = larger_acceleration(path_a, path_b),
      .loaded = load.normal_force > 0,
      .crowded = a.crowded && b.crowded,
      .jammed = a.crowded && b.crowded && (a.jammed || b.jammed),
      .resisted = interval.is_resisted(pair.a) || interval.is_resisted(pair.b),
      .buried = a.is_collapsing() && b.is_collapsing(),
      .has_company = true};

  const bool buried = is_buried(interval, situation);
  if (buried)
    interval.movers.mover[pair.a].crowding = interval.movers.mover[pair.b].crowding = kCrowded;
  const double tolerated = tolerated_overlap(interval, pair);
  pair.held = buried || is_lasting(interval, situation);
  const double excess = -situation.encounter.gap - (pair.held ? load.compression : 0);
  if (pair.held) {
    const double slow = crowd_speed(situation.acceleration, situation.radius, interval.duration);
    const double bounce_speed =
        situation.crowded ? slow
                          : rest_speed(settling_restitution(situation.material, situation.resisted),
                                       situation.acceleration, interval.duration);
    // The forces on a tethered body may turn within the interval, and then hurl it at what it
    // touched.
    const bool may_bounce =
        (situation.crowded || a.tethered || b.tethered) && !situation.jammed && !buried;
    // What the overlap repair is working on is left to it, as it gives no speed.
    const bool recovers = is_in_pile(interval, pair) && excess <= tolerated / 4;
    all_.push_back({.pair = pair,
                    .recovers = recovers,
                    .load = load,
                    .bounce_speed = may_bounce ? bounce_speed : kNever,
                    .fall_speed = situation.acceleration * interval.duration});
  }
  if (pair.held && situation.crowded) has_company_[pair.a] = has_company_[pair.b] = true;
  if (excess > tolerated) {
    for (const std::uint32_t mover : {pair.a, pair.b}) overlapping_.push_back(mover);
  }
}

}  // namespace carom
