#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "base/lists.hpp"
#include "base/room.hpp"
#include "base/workers.hpp"
#include "broad/envelope.hpp"
#include "broad/envelope_index.hpp"
#include "broad/envelope_rule.hpp"
#include "broad/exclusions.hpp"
#include "broad/scenery.hpp"
#include "broad/spatial_hash.hpp"
#include "collide/arc.hpp"
#include "state/state.hpp"

namespace carom {

/// The broad phase: who may meet whom during an interval.
class Neighbours {
 public:
  /// Gives each moving body an envelope for `duration`, numbers the movers, and lists the pairs.
  /// `accelerations` has one for each row of the state. The budget must last for the interval.
  void find(const State& state, std::span<const Vec2> accelerations, double duration,
            Workers& workers, Budget& budget);

  /// In a cached island these two take the place of find(). The first is only needed once, and
  /// makes the settled bodies the first movers. The second returns false if too much is loose.
  void find_settled(const State& state, Workers& workers);
  bool find_loose(const State& state, std::span<const Vec2> accelerations, double duration,
                  Budget& budget);
  [[nodiscard]] std::uint32_t settled_count() const {
    return static_cast<std::uint32_t>(settled_.envelopes.size());
  }
  /// The pairs of two settled bodies, which are all held. body_pairs() leaves them out.
  [[nodiscard]] std::span<const Pair> settled_pairs() const { return settled_.body_pairs; }
  /// The same, by mover.
  [[nodiscard]] const Lists<std::uint32_t>& settled_neighbours() const {
    return settled_neighbours_;
  }

  /// Widens `ranges`, which is by row or empty, by where the centres may go in their envelopes: in
  /// the present ones, and in any that renew() gives in this interval.
  void trace(const Bodies& bodies, std::span<Extent> ranges);

  /// Gives a mover a new envelope for the next `duration` of its arc. `company` is how many
  /// neighbours it had in the old one. Then lists its pairs with movers and with surfaces.
  void renew(const State& state, std::uint32_t mover, const Arc& arc, double duration,
             std::size_t company);

  /// Lists (owner, mover) for each colliding mover whose envelope meets this one.
  void find_movers(const Envelope& envelope, std::uint32_t owner, std::vector<Pair>& pairs);
  /// The surfaces that may be in an envelope. The span lasts until the next search.
  std::span<const Scenery::Candidate> search_scenery(const Envelope& envelope);

  /// For after more was excluded.
  void drop_ignored_pairs(const Bodies& bodies);
  /// Those with surfaces, or else those of two bodies, that pass a test.
  void drop_pairs(bool with_surfaces, const auto& test) {
    std::erase_if(with_surfaces ? surface_pairs_ : body_pairs_, test);
  }
  /// Those with surfaces are no longer in order after this.
  void add_pair(bool is_surface, const Pair& pair);

  [[nodiscard]] const Scenery& scenery() const { return scenery_; }
  [[nodiscard]] Exclusions& exclusions() { return exclusions_; }
  [[nodiscard]] std::span<const std::uint32_t> driven_rows() const { return driven_rows_; }
  /// For each row of the state, its mover, or Movers::kNone.
  [[nodiscard]] std::span<const std::uint32_t> movers_by_row() const { return movers_by_row_; }
  [[nodiscard]] std::size_t mover_count() const { return rows_.size(); }
  /// Whether any body may have begun with an envelope too small for its whole path.
  [[nodiscard]] bool any_clamped() const { return any_clamped_; }
  [[nodiscard]] const Envelope& envelope(std::uint32_t mover) const { return envelopes_[mover]; }
  [[nodiscard]] const Surface& surface(std::uint32_t index) const { return scenery_[index]; }
  /// What the last find() or renew() listed. Pairs with surfaces are in order of their movers.
  [[nodiscard]] std::span<Pair> body_pairs() { return body_pairs_; }
  [[nodiscard]] std::span<Pair> surface_pairs() { return surface_pairs_; }

 private:
  struct SurfaceSearch {
    std::vector<Scenery::Candidate> candidates = roomy_list<Scenery::Candidate>();
    std::vector<Pair> pairs;
  };
  struct Findings {
    std::vector<Envelope> envelopes;
    std::vector<Pair> body_pairs;
    std::vector<Pair> surface_pairs;
  };

  void take_stock(const State& state, Budget& budget);
  void pair_up(const State& state, Workers& workers);
  void list_loose(const Bodies& bodies);
  void list_movers(const Bodies& bodies);
  void drop_sleepers(const Bodies& bodies);
  void widen_range(const Bodies& bodies, std::uint32_t mover);
  void envelop_movers(const Bodies& bodies, std::span<const Vec2> accelerations, double duration,
                      Workers& workers);
  void find_surface_pairs(const Bodies& bodies, Workers& workers);
  void thin_out_clumps(const State& state, std::uint32_t most_overlaps);

  Budget* budget_ = nullptr;
  Wrapping wrapping_;
  EnvelopeRule rule_;
  bool any_ignores_ = false;
  Exclusions exclusions_;
  std::vector<std::uint32_t> driven_rows_;
  std::atomic<bool> any_clamped_ = false;
  std::vector<std::uint32_t> rows_;  // Those that collide with bodies come first, and sensors last.
  std::uint32_t colliding_count_ = 0;
  std::vector<std::uint32_t> movers_by_row_;
  std::vector<Envelope> envelopes_by_row_;
  std::vector<Envelope> envelopes_;
  std::span<Extent> ranges_;

  std::vector<std::uint32_t> clumped_;  // By mover: its overlaps if it is in a clump. Mostly empty.
  Scenery scenery_;
  EnvelopeIndex index_;  // As the interval began.
  SpatialHash renewed_;  // The envelopes that were replaced since.
  std::vector<Pair> body_pairs_ = roomy_list<Pair>();
  // Set aside by renew(), so that find() need not blank them anew.
  std::vector<Pair> long_pairs_ = roomy_list<Pair>();
  std::vector<Pair> surface_pairs_;
  std::vector<SurfaceSearch> searches_by_chunk_;
  std::vector<Scenery::Candidate> candidates_ = roomy_list<Scenery::Candidate>();
  Findings settled_;  // It has no movers outside a cached island.
  Lists<std::uint32_t> settled_neighbours_;
  Findings gathered_;  // Scratch for find_loose().
};

}  // namespace carom
