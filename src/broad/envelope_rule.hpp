// How large to make envelopes. A margin is how far a body's centre may stray from its envelope's.
// Wide ones list more pairs and narrow ones are renewed more often; this only affects speed.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "broad/envelope.hpp"
#include "geometry/arc.hpp"

namespace carom {

struct EnvelopeRule {
  // An envelope leads its body by this share of its travel, which leaves room for a rebound.
  static constexpr double kLead = 0.25;
  // Room to be knocked about: this share of the radius, and of a typical body's travel.
  static constexpr double kSpareRadius = 0.15;
  static constexpr double kSpareTravel = 0.6;
  // In radii. A bullet crosses a crowd in a series of envelopes, not in one that covers it all.
  static constexpr double kFirstLimit = 16;
  static constexpr double kNarrowestLimit = 4;
  // The limit doubles while an envelope holds fewer neighbours than this, and otherwise halves.
  static constexpr std::size_t kGoodCompany = 16;

  double typical_travel = 0;
  double widest_margin = 0;

  struct Fit {
    Envelope envelope;
    bool is_cramped = false;  // The body will leave it even if nothing hits it.
  };

  [[nodiscard]] Fit first(const Arc& arc, double radius, double duration) const {
    return fit(arc, radius, duration, kFirstLimit * radius);
  }

  /// `company` is how many neighbours the body had in its old envelope.
  [[nodiscard]] Envelope next(const Arc& arc, double radius, double duration, const Envelope& old,
                              std::size_t company) const {
    const double limit = (old.reach - radius) * (company < kGoodCompany ? 2 : 0.5);
    return fit(arc, radius, duration, std::max(limit, kNarrowestLimit * radius)).envelope;
  }

 private:
  [[nodiscard]] Fit fit(const Arc& arc, double radius, double duration, double limit) const {
    // The last term keeps the margin above rounding, however far out the body is.
    const double least_reach = (1 + kSpareRadius) * radius +
                               std::min(kSpareTravel * typical_travel, radius) +
                               largest_component(arc.position) * 0x1p-40;
    const Vec2 travel = arc.velocity_at(duration / 2) * duration;
    const double sag =
        (std::abs(arc.acceleration.x) + std::abs(arc.acceleration.y)) * (square(duration) / 8);
    const double wanted = (1 - kLead) * length(travel) + sag;
    limit = std::min(limit, widest_margin);
    if (wanted <= limit) return {{arc.position + travel * kLead, least_reach + wanted}};
    return {{arc.position + travel * (kLead * limit / wanted), least_reach + limit}, true};
  }
};

}  // namespace carom
