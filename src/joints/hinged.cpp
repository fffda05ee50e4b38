#include "joints/hinged.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "dynamics/thresholds.hpp"
#include "joints/joint_load.hpp"
#include "wide/wide_units.hpp"

namespace carom {
namespace {

// Fewer leave most lanes empty, and blocks solve them in good time.
constexpr std::size_t kFewestHinges = 48;
// A light body between two heavy ones would stop their contacts' pushes too late.
constexpr double kWidestMassRatio = 30;
// In sizes or radians. A greater error needs a reel. So does all but the least that the user made.
constexpr double kLargestError = 0.1;
constexpr double kLargestPlacedError = 1e-3;

// In a substep: the radians that a body may turn, and the square of the phase of its swing about a
// loaded hinge at its rim.
constexpr double kMostTurn = 0.25;
constexpr double kMostSwing = 0.25;
constexpr double kFewestSubsteps = 8;

bool is_plain_hinge(const Interval& interval, std::uint32_t tie) {
  const Joint& joint = joint_at(interval, tie);
  if (joint.type != JointType::kHinge || joint.motor || joint.has_spring() ||
      joint.strength != Joint{}.strength)
    return false;
  const Tie& ends = interval.graph[tie];
  const bool is_placed =
      joint_load_at(interval, tie).was_adjusted || std::ranges::any_of(ends, [&](const End& end) {
        return interval.state.bodies.history[end.row].was_placed;
      });
  const double allowed = is_placed ? kLargestPlacedError : kLargestError;
  const auto place_of = [&](const End& end) {
    return interval.movers.path[end.mover].arc.position + end.offset + end.arm;
  };
  const double size = size_of(interval.movers, ends);
  if (largest_component(place_of(ends[1]) - place_of(ends[0])) > allowed * size) return false;
  if (!joint.limits) return true;
  const double angle = angle_of(interval.state, joint);
  return joint.restitution < kDullRestitution && joint.limits->low < joint.limits->high &&
         std::max(joint.limits->low - angle, angle - joint.limits->high) <= allowed;
}

bool is_free_tree(const Articulation& articulation) {
  return articulation.links.empty() && articulation.anchors == 0 && articulation.loops() == 0;
}

bool may_be_hinged(const Interval& interval, const Articulation& articulation) {
  double lightest = kNever;
  double heaviest = 0;
  for (const std::uint32_t mover : articulation.members) {
    const Mover& body = interval.movers.mover[mover];
    if (!body.fits_pile || body.tethered || body.in_cloth || body.inverse_inertia == 0 ||
        body.material.restitution >= kDullRestitution)
      return false;
    lightest = std::min(lightest, body.mass());
    heaviest = std::max(heaviest, body.mass());
  }
  return heaviest <= kWidestMassRatio * lightest &&
         std::ranges::all_of(articulation.joints,
                             [&](std::uint32_t tie) { return is_plain_hinge(interval, tie); });
}

}  // namespace

void find_hinged(const Interval& interval, Articulations& articulations) {
  std::size_t hinges = 0;
  for (Articulation& articulation : articulations.all()) {
    articulation.is_hinged = is_free_tree(articulation);
    if (articulation.is_hinged) hinges += articulation.joints.size();
  }
  if (hinges >= kFewestHinges) mark_wide_movers(interval);
  for (Articulation& articulation : articulations.all()) {
    if (!articulation.is_hinged || hinges < kFewestHinges || may_be_hinged(interval, articulation))
      continue;
    articulation.is_hinged = false;
    hinges -= articulation.joints.size();
  }
  for (Articulation& articulation : articulations.all()) {
    articulation.is_hinged = articulation.is_hinged && hinges >= kFewestHinges;
    if (!articulation.is_hinged) continue;
    for (const std::uint32_t mover : articulation.members) {
      Mover& body = interval.movers.mover[mover];
      body.hinged = true;
      body.piled = body.piled || may_be_piled(interval, body);
      if (body.piled) interval.movers.crowd(mover);
    }
  }
}

void enrol_hinged(const Interval& interval, const Articulation& articulation, Islands& islands) {
  double pace_squared = 0;  // Substeps in a second.
  for (const std::uint32_t tie : articulation.joints) {
    const Tie& ends = interval.graph[tie];
    islands.join(ends[0].mover, ends[1].mover);
    const double load = joint_load_at(interval, tie).peak;
    for (const End& end : ends) {
      Mover& body = interval.movers.mover[end.mover];
      body.tethered = true;
      const double swing = load * interval.movers.path[end.mover].radius * body.inverse_inertia;
      pace_squared =
          std::max({pace_squared, swing / kMostSwing, square(body.rotation.spin / kMostTurn)});
    }
  }
  islands.tether(
      interval, articulation.members[0],
      std::clamp(std::sqrt(pace_squared) * interval.duration, kFewestSubsteps, kAlwaysAffordable));
}

}  // namespace carom
