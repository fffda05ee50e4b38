#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/arena_list.hpp"
#include "cloth/cloth_nodes.hpp"
#include "cloth/cloth_threads.hpp"
#include "cloth/simd_layout.hpp"
#include "joints/link_shape.hpp"
#include "joints/reel.hpp"

namespace carom {

/// An articulation that is too costly to factor in every kick, such as a net.
///
/// Each substep moves every rod's ends back to its length, starting from no force (Macklin et al.
/// 2019, small steps). A rod is then a stiff damped spring, whose stretch falls with the square of
/// the substep. The rods are taken in one order and then in reverse: in one order only, their
/// forces have no potential, and a folded cloth flutters by itself.
class Cloth {
 public:
  /// Whenever the links have changed. `members` are the rows of the free bodies, in order.
  void lay_out(const Interval& interval, std::span<const std::uint32_t> links,
               std::span<const std::uint32_t> members) {
    layout_.lay_out(interval, links, members);
  }
  /// As an interval begins: the links that the kernel cannot take, whose ends must be in the batch.
  std::span<const std::uint32_t> find_scalar_links(const Interval& interval);
  /// Once all that acts on its bodies has tethered them. Its sag is measured up to a tension of
  /// `share_hung` of its weight.
  BodyTotals gather_nodes(const Interval& interval, double share_hung);
  /// After that, for the other links. See survey_threads().
  ThreadSurvey survey_threads(const Interval& interval, double least_load) {
    return threads_.survey(interval, nodes_, least_load);
  }
  [[nodiscard]] std::span<const SimdLayout::Thread> threads() const { return threads_.all(); }
  /// How many slots it may give to the bodies that it owns.
  [[nodiscard]] std::size_t places() const { return layout_.rows().size(); }

  void load(const Interval& interval, std::uint8_t rung, std::uint32_t first_slot,
            SolverBodies& bodies);
  /// Appends the owned movers that the kick's drift takes out of their envelopes.
  void solve(const Interval& interval, const Kick& kick, SolverBodies& bodies,
             ArenaList<std::uint32_t>& strays);
  /// Books the kick.
  void account(const Interval& interval, const Kick& kick, const SolverBodies& bodies);

  /// The energy that the rods have taken in this interval.
  [[nodiscard]] double taken() const { return taken_; }
  void take(double energy) { taken_ += energy; }
  /// As the interval ended. See ThreadTotals.
  [[nodiscard]] double sag() const { return sag_; }
  [[nodiscard]] ClothNodes& nodes() { return nodes_; }

 private:
  /// A rod or a rope that the kernel cannot take.
  struct ScalarLink {
    LinkShape shape;
    std::uint32_t link;
    Row row{};  // Its impulse is that of the last substep.
    Reel reel{};
    double total_impulse = 0;
  };

  Reel plan_slack(const Interval& interval, std::uint32_t link, double distance, bool is_placed,
                  bool is_rope);
  void reel_threads(const Interval& interval);
  void solve_scalar(const Interval& interval, const Kick& kick, SolverBodies& bodies);
  double store(const Interval& interval, const SolverBodies& bodies);

  SimdLayout layout_;
  ClothNodes nodes_;
  ClothThreads threads_;
  std::vector<std::uint32_t> scalar_links_;
  std::vector<ScalarLink> scalar_;
  std::vector<std::pair<std::uint32_t, double>> reeled_;  // Links, and by how much they shorten.
  double substep_ = 0;
  double hung_load_ = 0;
  double taken_ = 0;
  double sag_ = 0;
};

}  // namespace carom
