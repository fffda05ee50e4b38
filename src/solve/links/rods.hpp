#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solve/links/frame.hpp"
#include "solve/links/meshes.hpp"

namespace carom {

/// All of a batch's rods and ropes.
class Rods {
 public:
  /// Also adds the remembered forces to the bodies' accelerations.
  void load(const Leg& leg, std::span<const Assembly* const> assemblies, double slice,
            SlicedBodies& bodies);
  void solve_frames(const Leg& leg, const Kick& kick, SlicedBodies& bodies) {
    for (Frame& frame : frames()) frame.solve(leg, kick, bodies);
  }
  void solve_meshes(const Leg& leg, const Kick& kick, SlicedBodies& bodies) {
    meshes_.solve(leg, kick, bodies);
  }
  /// Books the kick, and returns the work done on the bodies.
  double account(const Leg& leg, const Kick& kick, SlicedBodies& bodies);

  /// Notes that something besides forces acts on a body's rods in this leg.
  void jolt(const Mover& body) {
    if (Frame* const frame = frame_of(body)) {
      frame->jolt();
    } else if (body.rigged) {
      meshes_.jolt();
    }
  }

  [[nodiscard]] bool has_meshes() const { return !meshes_.empty(); }
  /// Null unless the body is a member of one.
  [[nodiscard]] Frame* frame_of(const Mover& body) {
    return body.rigged && frame_by_slot_[body.slot] != kInMesh ? &frames_[frame_by_slot_[body.slot]]
                                                               : nullptr;
  }
  [[nodiscard]] std::span<Frame> frames() { return std::span(frames_).first(frame_count_); }

 private:
  static constexpr std::uint32_t kInMesh = ~0U;

  std::vector<Frame> frames_;  // Those past frame_count_ are spare.
  std::uint32_t frame_count_ = 0;
  std::vector<std::uint32_t> frame_by_slot_;
  Lists<std::uint32_t> ends_by_slot_;
  Meshes meshes_;
};

}  // namespace carom
