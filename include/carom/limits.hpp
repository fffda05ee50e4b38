// What a world can hold, and the range of its values. A call that would go beyond these throws
// `Error`, and an emitter that would do so warns. Later versions may widen them, never narrow them.
#pragma once

#include <cstddef>

namespace carom::limits {

// In one world.
inline constexpr std::size_t kMaxBodies = 5'000'000;
inline constexpr std::size_t kMaxLinks = 5'000'000;
inline constexpr std::size_t kMaxJoints = 1'000'000;
inline constexpr std::size_t kMaxWalls = 1'000'000;
inline constexpr std::size_t kMaxForces = 10'000;
inline constexpr std::size_t kMaxEmitters = 10'000;
inline constexpr std::size_t kMaxCornersInWorld = 20'000'000;  ///< Of all outlines of all bodies.

inline constexpr std::size_t kMaxWallPoints = 1'000'000;  ///< In one wall.
inline constexpr std::size_t kMaxPulleys = 1000;          ///< That one rope runs over.
/// In all of the shapes of one body, with curves as the lines that stand for them.
inline constexpr std::size_t kMaxCorners = 100'000;
inline constexpr std::size_t kMaxPathBytes = 10'000'000;  ///< Of one shape's path data.
inline constexpr std::size_t kMaxNameBytes = 256;         ///< Before any number is appended.
inline constexpr std::size_t kMaxHarmonics = 1000;        ///< In one body's motion.
/// In all of the bodies of a row or a scatter. An emitter waits while its next disc would give the
/// world's driven bodies more than this, if each had as many as that disc.
inline constexpr std::size_t kMaxHarmonicsInBulk = 10'000'000;
/// How many widths or heights of a wrapping area a wall may reach beyond it.
inline constexpr std::size_t kMaxWraps = 7;

inline constexpr std::size_t kMaxFormulaBytes = 1000;
inline constexpr int kMaxFormulaNesting = 32;
inline constexpr std::size_t kMaxParameters = 200;  ///< In one scene.

/// The longest text that `read_scene` takes: 2 GiB.
inline constexpr std::size_t kMaxSceneBytes = std::size_t{1} << 31U;

// A time of impact squares the product of a distance and a speed, and a step multiplies an
// acceleration by its duration twice. Within these ranges all of that stays far inside a double,
// and SI units still reach from a proton to the visible universe.
inline constexpr double kMinLength = 1e-30;
/// Of a coordinate, length, angle or time, of their rates, and of any coefficient.
inline constexpr double kMaxMagnitude = 1e30;
inline constexpr double kMinMass = 1e-50;  ///< Also of a density.
inline constexpr double kMaxMass = 1e50;
inline constexpr double kMinRate = 1e-20;  ///< Steps a second.
inline constexpr double kMaxRate = 1e25;
inline constexpr double kMaxForce = 1e80;  ///< Of a link's strength, stiffness and damping.
inline constexpr double kMaxAttractorStrength = 1e50;

}  // namespace carom::limits
