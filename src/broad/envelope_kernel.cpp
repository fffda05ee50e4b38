#include "broad/envelope_rule.hpp"

#include <algorithm>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broad/envelope_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

struct Arcs {
  Vectors position;
  Vectors velocity;
  Vectors acceleration;
};

struct Fits {
  Vectors center;
  Vector reach;
  bool any_cramped;
};

/// No margin exceeds `limit` by more than the room to be knocked about.
HWY_INLINE Fits fit(const EnvelopeRule& rule, const Arcs& arc, Vector radius, double duration,
                    Vector limit) {
  // The last term keeps the margin above rounding, however far out the body is.
  const Vector least_reach =
      all(1 + rule.spare_radius) * radius +
      hn::Min(all(EnvelopeRule::kSpareTravel * rule.typical_travel), radius) +
      hn::Max(hn::Abs(arc.position.x), hn::Abs(arc.position.y)) * all(0x1p-40);
  const Vectors travel = (arc.velocity + arc.acceleration * all(duration / 2)) * all(duration);
  const Vector sag =
      (hn::Abs(arc.acceleration.x) + hn::Abs(arc.acceleration.y)) * all(square(duration) / 8);
  const Vector wanted = all(1 - EnvelopeRule::kLead) * hn::Sqrt(dot(travel, travel)) + sag;
  limit = hn::Min(limit, all(rule.widest_margin));

  const auto is_cramped = wanted > limit;
  const bool any_cramped = bits_of(is_cramped) != 0;
  Vector lead = all(EnvelopeRule::kLead);
  if (any_cramped) lead = hn::IfThenElse(is_cramped, lead * limit / hn::Max(wanted, limit), lead);
  return {arc.position + travel * lead, least_reach + lesser(wanted, limit), any_cramped};
}

bool fit_first_lanes(const EnvelopeRule rule, const Bodies& bodies, const Vec2* accelerations,
                     std::span<const std::uint32_t> rows, double duration, Envelope* envelopes) {
  const Motion* const motion = bodies.motion.data();
  const Matter* const matter = bodies.matter.data();
  bool any_cramped = false;
  for_each_group(rows, [&](std::size_t, const Group& row) HWY_ATTR {
    const Arcs arc{gather_pairs([&](std::size_t lane) { return &motion[row[lane]].position.x; }),
                   gather_pairs([&](std::size_t lane) { return &motion[row[lane]].velocity.x; }),
                   gather_pairs([&](std::size_t lane) { return &accelerations[row[lane]].x; })};
    const Vector radius =
        gather_pairs([&](std::size_t lane) { return &matter[row[lane]].radius; }).x;
    const Fits fits = fit(rule, arc, radius, duration, all(EnvelopeRule::kFirstLimit) * radius);
    scatter_pairs(fits.center, [&](std::size_t lane) { return &envelopes[row[lane]].center.x; });
    const Lanes reach = lanes_of(fits.reach);
    for (std::size_t lane = 0; lane < kWidth; ++lane) envelopes[row[lane]].reach = reach[lane];
    any_cramped |= fits.any_cramped;
  });
  return any_cramped;
}

Envelope fit_one_lanes(const EnvelopeRule& rule, const Arc& arc, double radius, double duration,
                       double limit) {
  const Fits fits = fit(rule, {all(arc.position), all(arc.velocity), all(arc.acceleration)},
                        all(radius), duration, all(limit));
  return {{hn::GetLane(fits.center.x), hn::GetLane(fits.center.y)}, hn::GetLane(fits.reach)};
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(fit_first_lanes);
HWY_EXPORT(fit_one_lanes);

bool EnvelopeRule::first(const Bodies& bodies, std::span<const Vec2> accelerations,
                         std::span<const std::uint32_t> rows, double duration,
                         std::span<Envelope> envelopes) const {
  return HWY_DYNAMIC_DISPATCH(fit_first_lanes)(*this, bodies, accelerations.data(), rows, duration,
                                               envelopes.data());
}

Envelope EnvelopeRule::next(const Arc& arc, double radius, double duration, const Envelope& old,
                            std::size_t company) const {
  const double limit = (old.reach - radius) * (company < kGoodCompany ? 2 : 0.5);
  return HWY_DYNAMIC_DISPATCH(fit_one_lanes)(*this, arc, radius, duration,
                                             std::max(limit, kNarrowestLimit * radius));
}

}  // namespace carom
#endif
