// Apparatus for joints. Units are SI.
#pragma once

#include <carom/carom.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "rigid.hpp"

namespace carom::lab {

inline World make_workshop(double gravity = kEarth, double restitution = 1) {
  return World(
      {.bounds = kOpen, .gravity = {0, gravity}, .sleep = false, .restitution = restitution});
}

/// With the inertia of an ideal thin rod.
inline BodyId add_bar(World& world, Vec2 from, Vec2 to, double mass = 1) {
  const Vec2 along = to - from;
  return world.add_box({.position = (from + to) / 2,
                        .angle = std::atan2(along.y, along.x),
                        .size = Vec2{length(along), 0.05},
                        .mass = mass,
                        .inertia = mass * dot(along, along) / 12});
}

/// A disc with an inertia of 1.
inline BodyId add_flywheel(World& world, Vec2 position = {}, double spin = 0) {
  return world.add_disc({.position = position, .spin = spin, .radius = 1, .mass = 2});
}

/// Bars from point to point, each joined to the last, and the first to the ground.
inline std::vector<BodyId> add_linkage(World& world, const std::vector<Vec2>& points,
                                       JointType type = JointType::kHinge, JointDef def = {}) {
  std::vector<BodyId> bars;
  for (std::size_t at = 0; at + 1 < points.size(); ++at) {
    def.from = bars.empty() ? BodyId{} : bars.back();
    def.to = bars.emplace_back(add_bar(world, points[at], points[at + 1]));
    def.at = points[at];
    world.add_joint(type, def);
  }
  return bars;
}

inline std::vector<Vec2> level_points(int bars, double pitch) {
  std::vector<Vec2> points;
  for (int at = 0; at <= bars; ++at) points.push_back({pitch * at, 0});
  return points;
}

/// From the bodies alone: kinetic, of weight above y = 0, and in the springs of joints.
inline double mechanical_energy(const World& world) {
  double sum = kinetic_energy(world);
  for (const BodyId body : world.bodies()) {
    if (!world.fixed(body) && !world.driven(body))
      sum -= world.mass(body) * dot(world.settings().gravity, world.center(body));
  }
  for (const JointId joint : world.joints()) {
    const double stretch = world.axis(joint) == Vec2{} ? world.angle(joint) : world.offset(joint);
    sum += world.stiffness(joint) * stretch * stretch / 2;
  }
  return sum;
}

/// The farthest that any joint is from holding, in metres or radians.
inline double worst_gap(const World& world) {
  double worst = 0;
  for (const JointId joint : world.joints()) {
    const JointType type = world.type(joint);
    if (type == JointType::kGear) continue;
    const auto [from, to] = world.segment(joint);
    const Vec2 axis = world.axis(joint);
    worst = std::max(worst, axis == Vec2{} ? length(to - from) : std::abs(cross(axis, to - from)));
    if (type == JointType::kWeld || type == JointType::kSlider)
      worst = std::max(worst, std::abs(world.angle(joint)));
    if (const auto limits = world.limits(joint)) {
      const double travel = axis == Vec2{} ? world.angle(joint) : world.offset(joint);
      worst = std::max({worst, limits->low - travel, travel - limits->high});
    }
  }
  return worst;
}

/// The worst of a run, step by step.
struct Wear {
  double gap = 0;
  double gain = 0;  // Of energy, since the run began.
  double loss = 0;
};

inline Wear run_watching(World& world, double seconds) {
  const double start = mechanical_energy(world);
  Wear wear;
  for (auto left = std::lround(seconds * world.settings().rate); left > 0; --left) {
    world.step();
    const double change = mechanical_energy(world) - start;
    wear = {std::max(wear.gap, worst_gap(world)), std::max(wear.gain, change),
            std::max(wear.loss, -change)};
  }
  return wear;
}

}  // namespace carom::lab
