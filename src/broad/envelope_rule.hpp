// How large to make envelopes. A margin is how far a body's centre may stray from its envelope's.
// Wide ones list more pairs and narrow ones are renewed more often; this only affects speed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "broad/envelope.hpp"
#include "collide/arc.hpp"
#include "state/bodies.hpp"

namespace carom {

struct EnvelopeRule {
  // An envelope leads its body by this share of its travel, which leaves room for a rebound.
  static constexpr double kLead = 0.25;
  // Room to be knocked about: this share of the radius, and of a typical body's travel.
  static constexpr double kSpareRadius = 0.15;
  static constexpr double kSpareTravel = 0.6;
  // Where a crowd of this many barely travels, less of the radius does, and spares it many
  // contacts.
  static constexpr std::size_t kLargeCrowd = 1000;
  static constexpr double kStillTravel = 0.002;  // In radii.
  static constexpr double kSpareRadiusIfStill = 0.03;
  // In radii. A bullet crosses a crowd in a series of envelopes, not in one that covers it all.
  static constexpr double kFirstLimit = 16;
  static constexpr double kNarrowestLimit = 4;
  // The limit doubles while an envelope holds fewer neighbours than this, and otherwise halves.
  static constexpr std::size_t kGoodCompany = 16;

  double typical_travel = 0;
  double spare_radius = kSpareRadius;
  double widest_margin = 0;

  /// Fits an envelope to each of `rows`, which also index the other spans. Returns whether any is
  /// clamped, so that its body will leave it even if nothing hits it.
  [[nodiscard]] bool first(const Bodies& bodies, std::span<const Vec2> accelerations,
                           std::span<const std::uint32_t> rows, double duration,
                           std::span<Envelope> envelopes) const;

  /// `company` is how many neighbours the body had in its old envelope.
  [[nodiscard]] Envelope next(const Arc& arc, double radius, double duration, const Envelope& old,
                              std::size_t company) const;

 private:
  struct Fit {
    Envelope envelope;
    bool is_clamped = false;
  };

  [[nodiscard]] Fit fit(const Arc& arc, double radius, double duration, double limit) const;
};

}  // namespace carom
