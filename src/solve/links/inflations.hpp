#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "solve/links/strand.hpp"
#include "solve/slice_force.hpp"

namespace carom {

/// The gas in blobs. Its pressure follows the signed area, so a blob that is turned inside out
/// rights itself.
class Inflations final : public SliceForce {
 public:
  void enrol(const Leg& leg, Slicing& slicing) override;
  bool load(const Leg& leg, std::uint8_t rung, const SlicedBodies& bodies) override;
  void accelerate(const Leg& leg, const Kick& kick, SlicedBodies& bodies) override;
  void account(const Leg& leg, const Kick& kick, const SlicedBodies& bodies) override;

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
    Strand strand;
    double mass = 0;  // 0 unless the node is free.
    // In the last kick:
    Vec2 place{};  // From the first node.
    Vec2 span{};
    Vec2 push{};  // Of the gas, on each end.
    Vec2 damper_force{};
  };

  static void damp(std::span<Side> sides, double rate, const Kick& kick, SlicedBodies& bodies);

  ArenaList<Blob> all_;
  ArenaList<std::uint32_t> skin_;  // Links.
  ByRung<Blob> blobs_;
  ByRung<Side> sides_;
};

}  // namespace carom
