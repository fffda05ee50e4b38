#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/lists.hpp"
#include "broad/envelope_index.hpp"
#include "broad/neighbours.hpp"
#include "broad/renewed_envelopes.hpp"
#include "geometry/segment.hpp"
#include "state/rigging.hpp"

namespace carom {

/// A disc and a solid link that may meet. The disc may be a peg: a fixed one, or a wall's end or
/// corner.
struct LinkPair {
  std::uint32_t link = 0;
  End disc;  // Its centre, in the link's tile.
  Image image;
  double radius = 0;
  std::uint32_t surface = 0;  // Of a peg.
  /// While the contact solver holds the pair, only a blow faster than this is an impact.
  double bounce_speed = 0;
  double pressing = 0;  // The acceleration that closes it, as the leg began.
  bool held = false;
};

/// The broad phase for solid links. A link stays between the envelopes of its ends, so it gets a
/// new envelope whenever one of them does.
class LinkNeighbours {
 public:
  struct Surroundings {
    const State& state;
    const Movers& movers;
    const Rigging& rigging;
    Neighbours& neighbours;
  };

  void find(const Surroundings& around);
  /// Adds the pairs that a mover's new envelope brings. They come last in pairs().
  void renew(const Surroundings& around, std::uint32_t mover);

  [[nodiscard]] std::span<LinkPair> pairs() { return pairs_; }
  /// Places in pairs(), for each mover that is the disc or an end.
  [[nodiscard]] const Lists<std::uint32_t>& pairs_by_mover() const { return pairs_by_mover_; }

 private:
  void find_links_near(const Surroundings& around, std::uint32_t mover);
  void find_pegs_near(const Surroundings& around, std::uint32_t solid);
  void consider_mover(const Surroundings& around, std::uint32_t link, std::uint32_t mover,
                      Image image);
  void consider(const Surroundings& around, LinkPair pair, Filter filter);

  // A "solid" is a place in `links_`.
  std::vector<std::uint32_t> links_;
  std::vector<Envelope> envelopes_;  // By link.
  Lists<std::uint32_t> solids_by_end_;
  std::uint32_t sole_family_ = 0;  // Of all solid links, if they share one.
  EnvelopeIndex index_;
  RenewedEnvelopes renewed_;

  std::vector<LinkPair> pairs_;
  Lists<std::uint32_t> pairs_by_mover_;
  std::vector<Pair> found_;
};

}  // namespace carom
