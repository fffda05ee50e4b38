// What a world tells about itself.
#pragma once

#include <carom/ids.hpp>
#include <carom/values.hpp>

#include <cstdint>
#include <string>

namespace carom {

/// Something that can be hit.
struct Target {
  enum class Kind : std::uint8_t { kBody, kWall, kBounds, kLink, kJoint };

  Kind kind = Kind::kBody;
  BodyId body{};  ///< Set for kBody.
  WallId wall{};  ///< Set for kWall.
  /// A body's shape (0 for a disc), a polyline's segment, or the side of the bounds: 0 to 3 for
  /// left, right, top and bottom.
  int part = 0;
  LinkId link{};    ///< Set for kLink.
  JointId joint{};  ///< Set for kJoint, which only breaks.

  friend constexpr bool operator==(const Target&, const Target&) = default;
};

struct Impact {
  Target a{};  ///< A moving body, unless `b` is a link that met a fixed body or a wall.
  Target b{};
  double time = 0;  ///< Seconds since the world began.
  Vec2 point{};
  Vec2 normal{};       ///< Of unit length, from `b` toward `a`.
  double impulse = 0;  ///< On `a`, along the normal.
  double speed = 0;    ///< How fast the two were closing.
};

/// What a force on a body comes from. Those from `kDrag` on are the world's forces, by their types.
enum class BodyForceType : std::uint8_t {
  kWeight,
  kNormal,  ///< Of a contact or an impact, or the pressure in a blob.
  kFriction,
  kTension,  ///< Of a spring, a rod or a rope.
  kJoint,
  kApplied,  ///< By apply_force() or a grab.
  kDrag,     ///< The body's own too.
  kFluid,    ///< Its buoyancy is one force, and its resistance another.
  kWind,
  kAttractor,
  kGravitation,
  kElectric,
  kMagnetic,
  kCoulomb,
  kLennardJones,
  kFormula,
};

/// One arrow of a free-body diagram.
struct BodyForce {
  BodyForceType type = BodyForceType::kWeight;
  Vec2 force{};
  Vec2 at{};  ///< Its point of action, in the world.
};

struct RayHit {
  Target target{};
  Vec2 point{};
  Vec2 normal{};        ///< Of unit length, on the side that the ray came from.
  double distance = 0;  ///< From the start of the ray.
};

/// Where the energy went. Each loss is measured where it happens, and none is inferred.
struct Energy {
  struct Lost {
    double impacts = 0;  ///< Along the normal, in impacts and lasting contacts.
    double friction = 0;
    double drag = 0;
    double damping = 0;
    double breaks = 0;
  };

  double start = 0;      ///< Kinetic plus potential, as the first step began.
  double kinetic = 0;    ///< Of translation and spin.
  double potential = 0;  ///< That of gravity is zero at the world's `datum`.
  double added = 0;      ///< Net work from outside: forces, impulses and every other change.
  Lost lost{};
  double error = 0;  ///< Unexplained: kinetic + potential + all that was lost - start - added.
};

/// A place where the engine gave up exactness, or could not satisfy the scene.
struct Warning {
  std::string message{};
  double time = 0;          ///< Of the first step that it happened in.
  std::uint64_t steps = 0;  ///< How many steps it happened in.
};

}  // namespace carom
