#pragma once

#include <carom/ids.hpp>

#include <algorithm>
#include <cstdint>

namespace carom {

constexpr std::uint32_t kNoContact = ~0U;

/// What a lasting contact carried as the last step ended, to start the next solve from.
struct ContactLoad {
  double normal_force = 0;
  double tangent_force = 0;
  double compression = 0;    // The part of its overlap that made the force.
  double substep = 0;        // The duration that it was solved with, which set its stiffness.
  double rolling_force = 0;  // The torque against rolling, over the rolling radius.

  /// A contact that carries nothing remembers nothing.
  static ContactLoad of(double normal, double tangent, double overlap, double substep) {
    const double carries = normal > 0 ? 1 : 0;
    return {normal, tangent, std::max(overlap, 0.0) * carries, substep * carries};
  }
};

struct RememberedContact {
  BodyId owner;
  std::uint64_t partner = 0;        // A body's id, or a surface's key.
  std::uint32_t next = kNoContact;  // Of the same owner.
  std::uint32_t feature = 0;  // Which point, if they have shapes: see ContactManifold::feature().
  ContactLoad load;
};

/// The feature of an entry that is no contact, and has no load. It says that its owner has landed
/// on a one-way partner: see OneWaySurfaces.
constexpr std::uint32_t kLanded = 1;

}  // namespace carom
