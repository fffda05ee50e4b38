#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/arena_list.hpp"
#include "solve/links/mesh_nodes.hpp"
#include "solve/links/mesh_threads.hpp"
#include "solve/links/rod.hpp"
#include "solve/links/weave.hpp"

namespace carom {

/// An assembly that has too many loops to be solved exactly, such as cloth.
///
/// Each slice moves every rod's ends back to its length, starting from no force (Macklin et al.
/// 2019, small steps). A rod is then a stiff damped spring, whose stretch falls with the square of
/// the slice. The rods are taken in one order and then in reverse: in one order only, their forces
/// have no potential, and a folded cloth flutters by itself.
///
/// Wherever it appears, `spare` is a column of the batch for the mesh to work in.
class Mesh {
 public:
  /// Whenever the links have changed. `members` are the rows of the free bodies, in order.
  void lay_out(const Leg& leg, std::span<const std::uint32_t> links,
               std::span<const std::uint32_t> members) {
    weave_.lay_out(leg, links, members);
  }
  /// As a leg begins: the links that the kernel cannot take, whose ends must be in the batch.
  std::span<const std::uint32_t> find_loose_links(const Leg& leg);
  /// Once all that acts on its bodies has tethered them.
  Bulk gather_nodes(const Leg& leg) { return nodes_.gather(leg, weave_.rows()); }
  /// After that, for the other links. See survey_threads().
  const ThreadSurvey& survey_threads(const Leg& leg, double least_load) {
    return threads_.survey(leg, nodes_, least_load);
  }
  [[nodiscard]] std::span<const Weave::Thread> threads() const { return threads_.all(); }
  /// How many slots it may give to the bodies that it keeps.
  [[nodiscard]] std::size_t places() const { return weave_.rows().size(); }

  /// `spare` must be zero for the members.
  void load(const Leg& leg, std::uint8_t rung, std::uint32_t first_slot, SlicedBodies& bodies,
            FreedomColumn& spare);
  /// Appends the kept movers that the kick's drift takes out of their envelopes.
  void solve(const Leg& leg, const Kick& kick, SlicedBodies& bodies, FreedomColumn& spare,
             ArenaList<std::uint32_t>& strays);
  /// Books the kick, and returns the work done on the batch's bodies.
  double account(const Leg& leg, const Kick& kick, const SlicedBodies& bodies);

  /// Energy that the rods take in this leg is part of an impact, and not their own damping.
  void jolt() { is_jolted_ = true; }
  [[nodiscard]] const RodWork& totals() const { return totals_; }
  [[nodiscard]] MeshNodes& nodes() { return nodes_; }

 private:
  Reel plan_slack(const Leg& leg, std::uint32_t link, double distance, bool is_placed,
                  bool is_rope);
  void reel_threads(const Leg& leg);
  void solve_loose(const Leg& leg, const Kick& kick, const SlicedBodies& bodies,
                   FreedomColumn& travel);
  double store(const Leg& leg);

  Weave weave_;
  MeshNodes nodes_;
  MeshThreads threads_;
  std::vector<std::uint32_t> loose_links_;
  std::vector<Rod> loose_;
  std::vector<std::pair<std::uint32_t, double>> reeled_;  // Links, and by how much they shorten.
  double slice_ = 0;
  RodWork totals_;
  bool is_jolted_ = false;
};

}  // namespace carom
