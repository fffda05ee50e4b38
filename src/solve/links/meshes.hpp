#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "solve/links/assemblies.hpp"
#include "solve/links/mesh_kernel.hpp"
#include "solve/links/rod.hpp"

namespace carom {

/// A batch's assemblies that have too many loops to be solved exactly, such as cloth.
///
/// Each slice moves every rod's ends back to its length, starting from no force (Macklin et al.
/// 2019, small steps). A rod is then a stiff damped spring, whose stretch falls with the square of
/// the slice. The rods are taken in one order and then in reverse: in one order only, their forces
/// have no potential, and a folded cloth flutters by itself.
class Meshes {
 public:
  void load(const Leg& leg, std::span<const Assembly* const> assemblies, double slice,
            SlicedBodies& bodies);
  void solve(const Leg& leg, const Kick& kick, SlicedBodies& bodies);
  /// Books the kick, and returns the work done on the bodies.
  double account(const Leg& leg, const Kick& kick, SlicedBodies& bodies);

  /// Energy that the rods take in this leg is part of an impact, and not their own damping.
  void jolt() { is_jolted_ = true; }

  [[nodiscard]] bool empty() const { return plain_.empty() && others_.empty(); }

 private:
  /// A rod that the kernel can take.
  struct Plain {
    std::uint32_t link;
    std::uint32_t a;  // Slots.
    std::uint32_t b;
    Reel reel;
    double share_a;
    double reduced_mass;
  };

  Reel plan_slack(const Leg& leg, std::uint32_t link, double distance, double slice);
  void load_plain(const Leg& leg, std::uint32_t link, double slice, SlicedBodies& bodies);
  void load_other(const Leg& leg, std::uint32_t link, double slice, SlicedBodies& bodies);
  void fill_blocks(const SlicedBodies& bodies);
  MeshColumns columns(SlicedBodies& bodies);
  double store(const Leg& leg, double slice) const;

  std::vector<Plain> plain_;
  std::vector<std::uint32_t> seats_;
  std::vector<RodBlock> blocks_;
  std::vector<Rod> others_;  // Ropes, and rods to the ground or on arms.
  std::vector<std::pair<std::uint32_t, double>> reeled_;  // Links, and by how much they shorten.
  double loss_ = 0;                                       // In this leg.
  bool is_jolted_ = false;
  bool has_arms_ = false;
  // As in MeshColumns.
  FreedomColumn pull_;
  FreedomColumn impulse_;
  FreedomColumn ahead_;
  std::vector<std::uint64_t> colors_used_;
};

}  // namespace carom
