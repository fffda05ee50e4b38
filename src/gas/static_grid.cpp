#include "gas/static_grid.hpp"

#include <carom/limits.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

#include "gas/particle.hpp"

namespace carom {
namespace {

// The map has about a cell for each disc, so redrawing it for a peg that is dragged costs
// less than the step. With this many on a side, the counts still fit.
constexpr std::size_t kLongestSide = 128;
// A maze of long walls is not worth mapping. It takes more tests than this for each cell.
constexpr std::size_t kMostTestsForCell = 64;

}  // namespace

void StaticGrid::refresh(const State& state) {
  const auto root = static_cast<std::size_t>(std::sqrt(static_cast<double>(state.bodies.rows())));
  const std::size_t side = std::min(std::bit_floor(root), kLongestSide);
  if (version_ == state.scenery_version && side_ == side) return;
  scenery_.refresh(state);
  side_ = side;
  draw_map();
  version_ = state.scenery_version;
}

void StaticGrid::draw_map() {
  mapped_ = scenery_.extent();
  if (scenery_.beside_planes().empty()) return;
  // So that it has an area, however far from the origin it is.
  mapped_ = mapped_.widened_by(
      0x1p-20 * (largest_component(mapped_.low) + largest_component(mapped_.high)) +
      limits::kMinLength);
  cells_ = UniformGrid(mapped_, side_, side_);
  occupied_before_.assign((side_ + 1) * (side_ + 1), 0);
  const auto entry_for = [&](std::size_t cell) { return cell + cell / side_ + side_ + 2; };

  std::size_t tests = 0;
  for (const Surface& surface : scenery_.beside_planes()) {
    const UniformGrid::Block block = cells_.under(duo_box(extent_of(surface.shape)));
    tests += block.count();
    if (tests > kMostTestsForCell * cells_.count()) {
      for (std::size_t cell = 0; cell < cells_.count(); ++cell)
        occupied_before_[entry_for(cell)] = 1;
      break;
    }
    cells_.for_each_in(block, [&](std::size_t cell) {
      const auto [low, high] = cells_.extent_of(cell, -0.01);
      if (is_within(surface.shape, (low + high) / 2, length(high - low) / 2)) {
        occupied_before_[entry_for(cell)] = 1;
      }
    });
  }

  for (std::size_t cell = 0; cell < cells_.count(); ++cell) {
    std::uint16_t* const entry = &occupied_before_[entry_for(cell)];
    const std::uint16_t* const above = entry - (side_ + 1);
    *entry = static_cast<std::uint16_t>(*entry + entry[-1] + *above - above[-1]);
  }
}

bool StaticGrid::may_be_in(const Extent& box) const {
  if (!scenery_.within_planes().surrounds(box)) return true;
  if (!mapped_.meets(box)) return false;
  const auto [left, top, right, bottom] = cells_.under(duo_box(box));
  return occupied_before(right + 1, bottom + 1) - occupied_before(left, bottom + 1) !=
         occupied_before(right + 1, top) - occupied_before(left, top);
}

}  // namespace carom
