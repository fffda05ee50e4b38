// The contacts of pairs with shapes.
#include <algorithm>
#include <tuple>

#include "dynamics/contact_rules.hpp"
#include "dynamics/contact_table.hpp"

namespace carom {
namespace {

/// The smaller body comes first. Movers are numbered anew in each interval, so that cannot decide.
Pair smaller_first(const Movers& movers, const Pair& pair) {
  const auto rank = [&](std::uint32_t mover) {
    return std::tuple(movers.path[mover].radius, movers.id[mover].value);
  };
  return rank(pair.a) < rank(pair.b) ? pair : Pair{pair.b, pair.a, -pair.image};
}

/// All but how a point stands.
Situation situation_of(const Interval& interval, const Pair& pair, bool is_surface,
                       const ShapePair& shapes) {
  const std::uint32_t other = is_surface ? pair.a : pair.b;
  const Mover& a = interval.movers.mover[pair.a];
  const Mover& b = interval.movers.mover[other];
  const bool crowded = a.crowded && b.crowded;
  return {.encounter = {},
          .material = shapes.material,
          .radius = shapes.thickness,
          .tolerance = kToleratedRounding * shapes.tolerance,
          .speed = shapes.travel(interval.duration) / interval.duration,
          .acceleration = std::max(length(shapes.a.acceleration), length(shapes.b.acceleration)),
          .loaded = false,
          .crowded = crowded,
          .jammed = crowded && (a.jammed || b.jammed),
          .resisted = interval.is_resisted(pair.a) || interval.is_resisted(other),
          .buried = a.is_collapsing() && b.is_collapsing(),
          .has_company = true};
}

}  // namespace

/// Whether they touch is not asked, so nothing that stays in its envelope can slip between them.
void ContactTable::hold_hulls(const Interval& interval, const Pair& pair, double acceleration,
                              Contact& contact, ContactLoad& second) {
  const Mover& a = interval.movers.mover[pair.a];
  const Mover& b = interval.movers.mover[pair.b];
  contact.pair = smaller_first(interval.movers, pair);
  contact.pair.held = true;
  contact.recovers = true;
  contact.second = &second;
  contact.bounce_speed =
      kSureToBounce * bounce_speed_of_shapes(interval, a, b,
                                             combined(a.material, b.material).restitution,
                                             contact.radius(interval), acceleration);
  contact.fall_speed = acceleration * interval.duration;
  if (!contact.is_far) ContactMemory::recall_hulls(interval, contact);
}

void ContactTable::consider_surfaces_of_shape(const Interval& interval, std::span<Pair> pairs) {
  for (Pair& pair : pairs) consider_shapes(interval, pair, Contact::Kind::kSurface);
  if (!track_.find(interval, pairs)) return;
  for (std::size_t place = 0; place < pairs.size(); ++place) {
    if (track_.continues(place))
      consider_shapes(interval, pairs[place], Contact::Kind::kSurface, true);
  }
}

/// If any point of the pair lasts, all that are near become contacts.
void ContactTable::consider_shapes(const Interval& interval, Pair& listed, Contact::Kind kind,
                                   bool is_on_track) {
  const bool is_surface = kind == Contact::Kind::kSurface;
  const Pair pair = is_surface ? listed : smaller_first(interval.movers, listed);
  Mover& a = interval.movers.mover[pair.a];
  Mover& b = is_surface ? a : interval.movers.mover[pair.b];
  const ShapePair shapes(interval, pair, is_surface, 0);

  Situation situation = situation_of(interval, pair, is_surface, shapes);
  if (is_surface) situation.has_company = a.crowded && has_company_[pair.a];
  const double margin =
      manifold_margin(interval, pair.a) + (is_surface ? 0 : manifold_margin(interval, pair.b));
  const std::size_t first = all_.size();
  double overlap = 0;  // That no force made.

  situation.encounter.gap = kNever;
  listed.held = is_on_track || (situation.crowded && is_lasting(interval, situation));
  shapes.for_each_near(margin, [&](const PartPair& parts) {
    ContactManifold manifold(interval, pair, is_surface, shapes, parts);
    manifold.find_features(shapes.a, shapes.b, interval.duration);
    if (manifold.separation() > margin) return;
    interval.budget.plan(ContactManifold::kPoints);
    const double compression =
        add_points(interval, {.pair = {pair.a, pair.b, pair.image, true}, .kind = kind}, manifold,
                   shapes, situation, listed.held);
    if (manifold.count() > 0 || -manifold.separation() > kNear * shapes.thickness)
      overlap = std::max(overlap, -manifold.separation() - compression);
  });

  const double tolerated =
      is_surface ? tolerated_surface_overlap(interval, pair.a) : tolerated_overlap(interval, pair);
  if (overlap > std::max(tolerated, situation.tolerance)) {
    overlapping_.push_back(pair.a);
    if (!is_surface) overlapping_.push_back(pair.b);
  }
  situation.encounter.gap = -overlap;
  const bool buried = !is_surface && is_buried(interval, situation);
  if (buried) a.crowding = b.crowding = kCrowded;
  listed.held |= buried;
  if (!listed.held) {
    all_.resize(first);
    return;
  }

  a.joined = b.joined = a.leashed = b.leashed = true;
  if (!is_surface) hold_bodies(interval, pair, all_.size() > first);
  const double bounce_speed = bounce_speed_of_shapes(interval, a, b, shapes.material.restitution,
                                                     shapes.thickness, situation.acceleration);
  for (Contact& contact : std::span(all_).subspan(first)) {
    contact.recovers = !is_surface && is_in_pile(interval, pair) && overlap <= tolerated / 4;
    // So that the impact loop is sure to take what is left to it.
    contact.bounce_speed = situation.jammed || buried ? kNever : kSureToBounce * bounce_speed;
    contact.fall_speed = situation.acceleration * interval.duration;
  }
}

void ContactTable::hold_bodies(const Interval& interval, const Pair& pair, bool has_points) {
  Mover& a = interval.movers.mover[pair.a];
  Mover& b = interval.movers.mover[pair.b];
  if (a.crowded && b.crowded) has_company_[pair.a] = has_company_[pair.b] = true;
  if (has_points) {
    a.abuts = b.abuts = true;
  } else {
    distant_.push_back(pair);
  }
}

/// Sets `lasts` if either does. Returns the greater compression.
double ContactTable::add_points(const Interval& interval, Contact contact,
                                const ContactManifold& manifold, const ShapePair& shapes,
                                Situation situation, bool& lasts) {
  std::array<ContactLoad, ContactManifold::kPoints> loads;
  std::array<Quadratic, ContactManifold::kPoints> gaps;
  for (std::uint32_t point = 0; point < ContactManifold::kPoints; ++point) {
    loads[point] =
        ContactMemory::recall(interval, contact.kind, contact.pair, manifold.feature(point));
    gaps[point] =
        point < manifold.count() ? manifold.gap(point, shapes.a, shapes.b) : Quadratic{kNever};
  }
  if (ContactManifold::have_swapped({loads[0].normal_force, loads[1].normal_force},
                                    {gaps[0].value, gaps[1].value}))
    std::swap(loads[0], loads[1]);

  const auto lands = [&](const Quadratic& gap) {
    const double touching = kStillTouching * shapes.thickness;
    return gap.value > touching && gap.at(interval.duration) < touching;
  };
  if (std::ranges::any_of(gaps, lands))
    contact.for_each_mover(interval, [&](std::uint32_t mover) { landing_.push_back(mover); });

  situation.material = manifold.material;
  for (std::uint32_t point = 0; point < manifold.count() && !lasts; ++point) {
    situation.encounter =
        encounter(Vec2{}, gaps[point], shapes.a.acceleration - shapes.b.acceleration);
    situation.loaded = loads[point].normal_force > 0;
    lasts = is_lasting(interval, situation);
  }

  contact.manifold = interval.arena.copy(manifold);
  for (std::uint8_t point = 0; point < ContactManifold::kPoints; ++point) {
    contact.point = point;
    contact.load = point < manifold.count() ? loads[point] : ContactLoad{};
    all_.push_back(contact);
  }
  return std::max(loads[0].compression, loads[1].compression);
}

}  // namespace carom
