#include "joints/hinged.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "dynamics/thresholds.hpp"
#include "joints/joint_load.hpp"
#include "joints/reel.hpp"
#include "wide/wide_units.hpp"

namespace carom {
namespace {

// Fewer leave most lanes empty, and blocks solve them in good time.
constexpr std::size_t kFewestHinges = 48;
// A light body between two heavy ones would stop their contacts' pushes too late.
constexpr double kWidestMassRatio = 30;
// From the typical one. Their squares must still be floats.
constexpr double kFarthestMass = 1e6;
// In sizes or radians. A greater error needs a reel. So does all but the least that the user made.
constexpr double kLargestError = 0.5;
constexpr double kLargestPlacedError = 1e-3;

// In a substep: the radians that a body may turn, and the square of the phase of its swing about a
// loaded hinge at its rim.
constexpr double kMostTurn = 0.02;
constexpr double kMostTurnInHeap = 0.1;  // Its contacts take far more energy than that errs by.
constexpr double kMostSwing = 0.25;
// And the radii that it may travel. A contact that stops it opens its hinges by about as much.
constexpr double kMostAdvance = 0.06;
constexpr double kFewestSubsteps = 8;

bool is_plain_hinge(const Joint& joint) {
  return joint.type == JointType::kHinge && !joint.motor && !joint.has_spring() &&
         joint.strength == Joint{}.strength &&
         (!joint.limits ||
          (joint.restitution < kDullRestitution && joint.limits->low < joint.limits->high));
}

bool is_loose_tree(const Interval& interval, const Articulation& articulation) {
  if (!articulation.links.empty() || articulation.anchors > 0 || articulation.loops() > 0)
    return false;
  double lightest = kNever;
  double heaviest = 0;
  for (const std::uint32_t mover : articulation.members) {
    const Mover& body = interval.movers.mover[mover];
    if (body.in_cloth || body.inverse_inertia == 0 || body.material.restitution >= kDullRestitution)
      return false;
    lightest = std::min(lightest, body.mass());
    heaviest = std::max(heaviest, body.mass());
  }
  return heaviest <= kWidestMassRatio * lightest &&
         std::ranges::all_of(articulation.joints, [&](std::uint32_t tie) {
           return is_plain_hinge(joint_at(interval, tie));
         });
}

bool needs_reel(const Interval& interval, std::uint32_t tie) {
  const bool is_users = joint_load_at(interval, tie).was_adjusted ||
                        (interval.state.parting_spawns && any_end_was_placed(interval, tie));
  const double allowed = is_users ? kLargestPlacedError : kLargestError;
  const Tie& ends = interval.graph[tie];
  const auto place_of = [&](const End& end) {
    return interval.movers.path[end.mover].arc.position + end.offset + end.arm;
  };
  if (largest_component(place_of(ends[1]) - place_of(ends[0])) >
      allowed * size_of(interval.movers, ends))
    return true;
  const Joint& joint = joint_at(interval, tie);
  if (!joint.limits) return false;
  const double angle = angle_of(interval.state, joint);
  return std::max(joint.limits->low - angle, angle - joint.limits->high) > allowed;
}

/// For this interval.
bool needs_block(const Interval& interval, const Articulation& articulation,
                 const WideScale& scale) {
  const auto is_unfit = [&](std::uint32_t mover) {
    const Mover& body = interval.movers.mover[mover];
    const double ratio = body.inverse_mass * scale.mass;
    return !body.fits_pile || body.tethered || ratio > kFarthestMass || ratio * kFarthestMass < 1 ||
           std::abs(body.rotation.spin) * interval.duration > kMostTurnInHeap * kFinestInStep;
  };
  return std::ranges::any_of(articulation.members, is_unfit) ||
         std::ranges::any_of(articulation.joints,
                             [&](std::uint32_t tie) { return needs_reel(interval, tie); });
}

}  // namespace

void find_hinged(const Interval& interval, Articulations& articulations) {
  std::size_t hinges = 0;
  for (Articulation& articulation : articulations.all()) {
    articulation.is_hinged = is_loose_tree(interval, articulation);
    if (articulation.is_hinged) hinges += articulation.joints.size();
  }
  const bool are_many = hinges >= kFewestHinges;
  const WideScale scale = are_many ? mark_wide_movers(interval) : WideScale{};
  for (Articulation& articulation : articulations.all()) {
    articulation.is_hinged =
        articulation.is_hinged && are_many && !needs_block(interval, articulation, scale);
    if (!articulation.is_hinged) continue;
    for (const std::uint32_t mover : articulation.members) {
      Mover& body = interval.movers.mover[mover];
      body.hinged = true;
      body.piled = body.piled || may_be_piled(interval, body);
      if (body.piled) interval.movers.crowd(mover);
    }
  }
}

void enrol_hinged(const Interval& interval, const Articulation& articulation, double blow,
                  Islands& islands) {
  const bool is_pressed = std::ranges::any_of(articulation.rows, [&](std::uint32_t row) {
    return interval.state.bodies.history[row].crowded_for > 0;
  });
  double pace_squared = 0;  // Substeps in a second.
  for (const std::uint32_t tie : articulation.joints) {
    const Tie& ends = interval.graph[tie];
    islands.join(ends[0].mover, ends[1].mover);
    const double load = joint_load_at(interval, tie).peak;
    for (const End& end : ends) {
      Mover& body = interval.movers.mover[end.mover];
      body.tethered = true;
      const Path& path = interval.movers.path[end.mover];
      const double swing = load * path.radius * body.inverse_inertia;
      pace_squared = std::max(
          {pace_squared, swing / kMostSwing,
           square(body.rotation.spin / (is_pressed ? kMostTurnInHeap : kMostTurn)),
           std::max(blow, length_squared(path.arc.velocity)) / square(kMostAdvance * path.radius)});
    }
  }
  islands.tether(interval, articulation.members[0],
                 std::clamp(std::sqrt(pace_squared) * interval.duration, kFewestSubsteps,
                            most_substeps(interval)));
}

}  // namespace carom
