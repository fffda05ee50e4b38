// The law of soft_contact.hpp, for a block of discs at a time.
#pragma once

#include <cstdint>
#include <span>

#include "base/arena_list.hpp"
#include "wide/wide_block.hpp"

namespace carom {

struct DiscBlock : WideBlock {
  Lanes offset_x, offset_y;  // To add to the difference of its bodies' positions.
  Lanes reach;               // The distance at which it starts to push.
  Lanes tangent_share;       // The reduced mass, over that which resists slipping.
  Lanes friction;
  Lanes slow_parting;
  Lanes bounce_speed;
  // As of the last kick.
  Lanes distance;
  Lanes force_x, force_y;
  Lanes normal_force, tangent_force;
};

/// The part of a block that is only read as an interval begins. See SoftStart.
struct alignas(WideBlock::kAlignment) DiscStart {
  WideBlock::Lanes touching;  // The distance at which its bodies do.
  WideBlock::Lanes most_recovery;
  WideBlock::Lanes spare;
  WideBlock::Lanes bounce_speed;  // An interval may raise the block's own.
};

/// Begins an interval, and adds the forces to the guesses for half of a substep.
void resume_discs(std::span<DiscBlock> blocks, const DiscStart* starts, const WideColumns& columns);

/// Lists the seats of the contacts that it leaves out.
WideTotals solve_discs(std::span<DiscBlock> blocks, const WidePass& pass,
                       const WideColumns& columns, ArenaList<std::uint32_t>& struck);

}  // namespace carom
