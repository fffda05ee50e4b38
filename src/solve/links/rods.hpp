#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "solve/links/frame.hpp"
#include "solve/links/mesh.hpp"

namespace carom {

/// All of a batch's rods and ropes.
class Rods {
 public:
  /// Also adds the remembered forces to the bodies' accelerations.
  void load(const Leg& leg, std::span<const Assembly* const> assemblies, std::uint8_t rung,
            SlicedBodies& bodies);
  void solve_frames(const Leg& leg, const Kick& kick, SlicedBodies& bodies) {
    for (Frame& frame : frames()) frame.solve(leg, kick, bodies);
  }
  void solve_meshes(const Leg& leg, const Kick& kick, SlicedBodies& bodies) {
    strays_.clear();
    for (Mesh* const mesh : meshes_) mesh->solve(leg, kick, bodies, spare_, strays_);
  }
  /// Books the kick, and returns the work done on the bodies.
  double account(const Leg& leg, const Kick& kick, SlicedBodies& bodies);

  /// Notes that something besides forces acts on a body's rods in this leg.
  void jolt(const Mover& body) {
    if (Frame* const frame = frame_of(body)) {
      frame->jolt();
    } else if (body.rigged) {
      mesh_of(body).jolt();
    }
  }

  [[nodiscard]] const RodWork& totals_of(const Leg& leg, const Assembly& assembly) const {
    if (!assembly.is_frame()) return assembly.mesh->totals();
    return frames_[part_by_slot_[leg.movers.mover[assembly.members[0]].slot]].totals();
  }

  [[nodiscard]] bool has_meshes() const { return !meshes_.empty(); }
  /// Null unless the body is a member of one.
  [[nodiscard]] Frame* frame_of(const Mover& body) {
    return body.rigged && part_by_slot_[body.slot] < frames_.size()
               ? &frames_[part_by_slot_[body.slot]]
               : nullptr;
  }
  [[nodiscard]] std::span<Frame> frames() { return frames_; }

  /// Null unless a mesh keeps the body, which is then not among the batch's members.
  [[nodiscard]] MeshNodes* keeper_of(const Mover& body) {
    return body.rigged && body.slot >= first_kept_slot_ ? &mesh_of(body).nodes() : nullptr;
  }
  /// The kept movers that this slice takes out of their envelopes.
  [[nodiscard]] std::span<const std::uint32_t> strays() const { return strays_; }

 private:
  Mesh& mesh_of(const Mover& body) { return *meshes_[part_by_slot_[body.slot] - frames_.size()]; }
  void load_mesh(const Leg& leg, const Assembly& assembly, std::uint8_t rung, SlicedBodies& bodies);

  ArenaList<Frame> frames_;
  ArenaList<Mesh*> meshes_;
  ArenaList<std::uint32_t> part_by_slot_;  // Counting the frames, and then the meshes.
  std::uint32_t first_kept_slot_ = 0;
  ArenaList<std::uint32_t> strays_;

  // Scratch.
  ArenaLists<std::uint32_t> ends_by_slot_;
  FreedomColumn spare_;
};

}  // namespace carom
