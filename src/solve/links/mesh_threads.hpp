#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solve/links/mesh_load_kernel.hpp"
#include "solve/links/mesh_nodes.hpp"
#include "solve/links/rod.hpp"
#include "solve/links/weave.hpp"

namespace carom {

/// The threads of a mesh during a leg, in the blocks of its Weave.
///
/// It reads their loads from the state in every leg, so nothing can go stale. That is done a block
/// at a time, for threads that simply keep their lengths. Any others must then be given reels.
class MeshThreads {
 public:
  /// Takes up the weave's threads, but appends those that cross an edge to `loose_links`.
  void choose(const Leg& leg, const Weave& weave, std::vector<std::uint32_t>& loose_links);
  /// Also gives the nodes the forces that the threads last exerted.
  const ThreadSurvey& survey(const Leg& leg, MeshNodes& nodes, double least_load);
  /// Whether they can go on without reels, if no end was placed.
  [[nodiscard]] bool are_settled_at(double slice) const {
    return survey_.are_settled && slice == last_slice_;
  }
  /// `slice` is a share of the leg.
  void set_reel(const Weave::Thread& thread, const Reel& reel, double slice);

  /// Forth, and then back. `until` is the end of the slice, as a share of the leg.
  void sweep_forth(double until, bool is_last, Points& positions);
  void sweep_back(Points& positions) { sweep_rods(blocks_, Way::kBack, positions); }
  /// Notes what they carried.
  void store(const Leg& leg, MeshNodes& nodes, double slice) const;

  [[nodiscard]] std::span<const Weave::Thread> all() const { return threads_; }

 private:
  struct Winch {
    double* tightness;
    Reel reel;
  };

  [[nodiscard]] Threading threading(const Leg& leg, MeshNodes& nodes) const {
    return {links_.data(), leg.state.links.load.data(), nodes.positions().data(),
            nodes.inverse_masses().data()};
  }

  std::span<const Weave::Thread> threads_;
  std::span<const BlockLinks> links_;
  RodBlocks blocks_;
  ThreadSurvey survey_;
  double last_slice_ = 0;              // Of the first thread.
  std::vector<ByStrip> earlier_tugs_;  // Before the last slice.
  std::vector<ByStrip> tightening_;    // In each slice, of slow reels. Empty if there is none.
  std::vector<Winch> winches_;         // The fast reels.
  // Under wrapping bounds, the two spans are of these.
  std::vector<Weave::Thread> unbroken_threads_;
  std::vector<BlockLinks> unbroken_links_;
};

}  // namespace carom
