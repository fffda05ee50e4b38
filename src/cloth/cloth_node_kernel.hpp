// What a cloth does once in an interval for each of its nodes: taking it over, and handing it back.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "broad/envelope.hpp"
#include "cloth/cloth_points.hpp"
#include "state/movers.hpp"

namespace carom {

struct ClothNode {
  std::uint32_t mover = Movers::kNone;  // None for a pin or a gap.
  bool is_owned = false;
};

/// Each of these has an entry for each place of a SimdLayout.
struct NodeColumns {
  Vec2 origin;  // Of the positions.
  std::vector<ClothNode> nodes;
  std::vector<double> inverse_masses;  // 0 for a pin or a gap.
  Points now;                          // As the present substep ends,
  Points next;        // and as the next would without rods. In a kick: as the present one began.
  Points velocities;  // As the interval begins.
  Points fall;        // The free acceleration of owned bodies, times substep² once that is known.
  Points pulls;    // Forces as the interval begins. In its last substep, how far the rods move each
                   // body.
  Points centers;  // Of the envelopes,
  std::vector<double> ranges_squared;  // and how far owned bodies may go from those.

  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(nodes.size()); }
};

/// The bodies of an articulation, taken together.
struct BodyTotals {
  double heaviest = 0;
  double weight = 0;
  // The rest are only for a cloth.
  double fastest = 0;  // As the interval would end in free flight.
  // These two are of the owned bodies.
  double energy = 0;  // Kinetic, and potential under their steady accelerations.
  double widest_range = 0;
};

/// Fills the columns from `nodes`, except for `next`. It leaves pins at the origin, and no pulls.
BodyTotals read_nodes(const Movers& movers, const Envelope* envelopes, double duration,
                      NodeColumns& columns);
/// Gives the first half kick, which takes the pulls back.
void launch_nodes(double substep, NodeColumns& columns);
/// Gives the owned bodies the last half kick, and their final paths. Returns their energy.
double land_nodes(const NodeColumns& columns, double substep, double duration, Movers& movers);

}  // namespace carom
