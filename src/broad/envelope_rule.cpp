#include "broad/envelope_rule.hpp"

#include <algorithm>
#include <cmath>

#include "base/duo.hpp"

namespace carom {

/// No margin exceeds `limit` by more than the room to be knocked about.
[[gnu::always_inline]] inline EnvelopeRule::Fit EnvelopeRule::fit(const Arc& arc, double radius,
                                                                  double duration,
                                                                  double limit) const {
  const Duo position = duo(arc.position);
  const Duo acceleration = duo(arc.acceleration);
  // The last term keeps the margin above rounding, however far out the body is.
  const double least_reach = (1 + spare_radius) * radius +
                             std::min(kSpareTravel * typical_travel, radius) +
                             larger_of(magnitudes(position)) * 0x1p-40;
  const Duo travel = (duo(arc.velocity) + acceleration * (duration / 2)) * duration;
  const Duo pull = magnitudes(acceleration);
  const double sag = (pull[0] + pull[1]) * (square(duration) / 8);
  const double wanted = (1 - kLead) * std::sqrt(dot(travel, travel)) + sag;
  limit = std::min(limit, widest_margin);
  if (wanted <= limit) [[likely]]
    return {{vec2(position + travel * kLead), least_reach + wanted}, false};
  return {{vec2(position + travel * (kLead * limit / wanted)), least_reach + limit}, true};
}

bool EnvelopeRule::first(const Bodies& bodies, std::span<const Vec2> accelerations,
                         std::span<const std::uint32_t> rows, double duration,
                         std::span<Envelope> envelopes) const {
  const EnvelopeRule rule = *this;  // No store can alias a copy.
  bool any_clamped = false;
  for (const std::uint32_t row : rows) {
    const Motion& motion = bodies.motion[row];
    const double radius = bodies.matter[row].radius;
    const auto [envelope, is_clamped] =
        rule.fit({motion.position, motion.velocity, accelerations[row]}, radius, duration,
                 kFirstLimit * radius);
    envelopes[row] = envelope;
    any_clamped |= is_clamped;
  }
  return any_clamped;
}

Envelope EnvelopeRule::next(const Arc& arc, double radius, double duration, const Envelope& old,
                            std::size_t company) const {
  const double limit = (old.reach - radius) * (company < kGoodCompany ? 2 : 0.5);
  return fit(arc, radius, duration, std::max(limit, kNarrowestLimit * radius)).envelope;
}

}  // namespace carom
