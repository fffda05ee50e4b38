#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/substep_force.hpp"
#include "joints/link_shape.hpp"

namespace carom {

/// The gas in blobs. Its pressure follows the signed area, so a blob that is turned inside out
/// rights itself.
class Inflations final : public SubstepForce {
 public:
  void enrol(const Interval& interval, Islands& islands) override;
  bool load(const Interval& interval, std::uint8_t rung) override;
  void accelerate(const Interval& interval, const Kick& kick, SolverBodies& bodies) override;
  void account(const Interval& interval, const Kick& kick, const SolverBodies& bodies) override;

 private:
  struct Blob {
    const Inflation* gas = nullptr;
    std::uint32_t first_side = 0;
    std::uint32_t mover = 0;  // Any of its nodes.
    double omega = 0;         // Of its breathing.
    double firmness = 1;
  };
  /// A side of the skin, and the node that it starts from.
  struct Side {
    LinkShape shape;
    // In the last kick:
    Vec2 span{};
    Vec2 push{};  // Of the gas, on each end.
    Vec2 damper_force{};

    [[nodiscard]] std::uint32_t node() const { return shape.ends()[0].body; }
  };

  void note_pushes(const Interval& interval, const Kick& kick) const;

  ArenaList<Blob> all_;
  ArenaList<std::uint32_t> skin_;  // Links.
  ByRung<Blob> blobs_;
  ByRung<Side> sides_;
  RigidBodies nodes_;  // Scratch: those of one blob, with no edge of the area between them.
};

}  // namespace carom
