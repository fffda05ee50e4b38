#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/arena_list.hpp"
#include "base/lists.hpp"
#include "base/room.hpp"
#include "broad/link_clusters.hpp"
#include "broad/link_pair.hpp"
#include "broad/neighbours.hpp"
#include "broad/spatial_hash.hpp"
#include "collide/segment.hpp"
#include "state/constraint_graph.hpp"

namespace carom {

/// The broad phase for solid links. A link stays between the envelopes of its ends, so it gets a
/// new envelope whenever one of them does. Only whole clusters are indexed, so the links of a
/// cluster that nothing comes near cost next to nothing.
class LinkNeighbours {
 public:
  struct Surroundings {
    const State& state;
    const Movers& movers;
    const ConstraintGraph& graph;
    Neighbours& neighbours;
    Budget& budget;
  };

  void find(const Surroundings& around, Arena& arena);
  /// Adds the pairs that a mover's new envelope brings. They come last in pairs().
  void renew(const Surroundings& around, std::uint32_t mover);

  [[nodiscard]] std::span<LinkPair> pairs() { return pairs_; }
  [[nodiscard]] std::span<const LinkCrossing> crossings() const { return crossings_; }
  /// Places in pairs(), for each mover that is in them.
  [[nodiscard]] const ArenaLists<std::uint32_t>& pairs_by_mover() const { return pairs_by_mover_; }

 private:
  [[nodiscard]] bool may_meet_links(const Bodies& bodies, std::uint32_t row) const;
  void find_links_near(const Surroundings& around, std::uint32_t mover);
  void find_surfaces_near(const Surroundings& around, const Envelope& envelope,
                          std::span<const std::uint32_t> links);
  void open(const Surroundings& around, std::uint32_t cluster);
  void widen(std::uint32_t cluster, const Envelope& envelope);
  void consider_mover(const Surroundings& around, std::uint32_t link, std::uint32_t mover,
                      Image image);
  void consider_surface(const Surroundings& around, std::uint32_t link,
                        const Scenery::Candidate& candidate);
  void consider_features(const Surroundings& around);
  void consider(const Surroundings& around, const LinkPair& pair);
  [[nodiscard]] bool has(const Surroundings& around, const LinkPair& pair) const;

  LinkClusters clusters_;
  std::vector<Envelope> cluster_envelopes_;
  std::vector<bool> is_open_;        // By cluster: its links have their own envelopes.
  std::vector<Envelope> envelopes_;  // By link.
  SpatialHash index_;                // Of the clusters.

  ArenaList<LinkPair> pairs_;
  ArenaList<LinkCrossing> crossings_;
  ArenaLists<std::uint32_t> pairs_by_mover_;
  std::vector<Pair> found_ = roomy_list<Pair>();
  ArenaList<std::uint32_t> moved_links_;
  ArenaList<LinkPair> features_;  // Of one link and one thing.
  bool is_renewing_ = false;
};

}  // namespace carom
