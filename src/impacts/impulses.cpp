#include "impacts/impulses.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

// Hits are solved in turn until their impulses change by less than this share.
constexpr double kImpulsesSettled = 1e-14;
constexpr int kMostImpulseRounds = 200;

/// Gauss-Seidel. `improve(hit)` returns how much it changed the hit's impulse.
template <typename Improve>
void settle(std::span<Hit> hits, Budget& budget, const Improve& improve) {
  for (int round = 0; round < (hits.size() == 1 ? 1 : kMostImpulseRounds); ++round) {
    double change = 0;
    double total = 0;
    for (Hit& hit : hits) {
      change += std::abs(improve(hit));
      total += hit.impulse;
      budget.spend(hit.coupling == nullptr ? 1 : 1 + hit.coupling->normal.response.size() / 4);
    }
    if (change <= kImpulsesSettled * total) return;
  }
}

/// Scaling every impulse by s changes the kinetic energy by -s·drive + s²·response / 2.
struct EnergyCurve {
  double drive = 0;
  double response = 0;

  explicit EnergyCurve(std::span<const Hit> hits) {
    for (const Hit& hit : hits) {
      drive += hit.impulse * hit.meeting.closing;
      response += hit.impulse * (hit.meeting.closing - hit.closing());
    }
  }

  [[nodiscard]] double loss() const { return drive - response / 2; }
  /// The scale that loses the most. Twice this loses nothing.
  [[nodiscard]] double deadest_scale() const { return response > 0 ? drive / response : 0; }
};

double bounce_alone(Hit& hit) {
  const double closing = std::max(hit.meeting.closing, 0.0);
  const double to_stop = closing / hit.inverse_mass();
  hit.push_to((1 + hit.restitution()) * to_stop);
  return (1 - square(hit.restitution())) * to_stop * closing / 2;
}

double bounce_together(std::span<Hit> hits, Budget& budget) {
  // Find the impulses that just stop every pair, and give each its restitution's share more.
  settle(hits, budget, [](Hit& hit) {
    const double before = hit.impulse;
    hit.push_to(std::max(before + hit.closing() / hit.inverse_mass(), 0.0));
    return hit.impulse - before;
  });
  // The scale is 1 if they settled. If they did not, it keeps the energy exact all the same.
  const double scale = std::max(EnergyCurve(hits).deadest_scale(), 0.0);
  for (Hit& hit : hits) hit.push_to(hit.impulse * scale * (1 + hit.restitution()));

  const auto is_elastic = [](const Hit& hit) { return hit.restitution() == 1; };
  if (std::all_of(hits.begin(), hits.end(), is_elastic)) return 0;
  const EnergyCurve curve(hits);
  if (curve.loss() >= 0) return curve.loss();
  // Unequal restitutions can gain energy under this law.
  for (Hit& hit : hits) hit.push_to(hit.impulse * 2 * curve.deadest_scale());
  return 0;
}

/// Coulomb friction: stops the slip if it can. Returns the heat.
double rub(std::span<Hit> hits, Budget& budget) {
  double heat = 0;
  settle(hits, budget, [&](Hit& hit) {
    const double limit = hit.material.friction * hit.impulse;
    if (limit <= 0) return 0.0;
    const double before = hit.friction_impulse;
    const double slip = hit.slip();
    hit.rub_to(std::clamp(before - slip / hit.inverse_slip_mass(), -limit, limit));
    const double change = hit.friction_impulse - before;
    heat -= change * (slip + hit.slip()) / 2;
    return change;
  });
  return heat;
}

}  // namespace

ImpactLosses apply_impulses(std::span<Hit> hits, Budget& budget) {
  if (hits.size() > 1)
    return {.impacts = bounce_together(hits, budget), .friction = rub(hits, budget)};
  return {.impacts = bounce_alone(hits[0]),
          .friction = hits[0].material.friction > 0 ? rub(hits, budget) : 0};
}

}  // namespace carom
