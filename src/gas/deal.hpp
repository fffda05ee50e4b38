#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/duo.hpp"
#include "base/workers.hpp"
#include "broad/uniform_grid.hpp"
#include "state/state.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// Gives each patch of a gas the bodies that start in it, and those that pass within its halo.
class Deal {
 public:
  void run(const State& state, const UniformGrid& grid, double halo, Workers& workers);

  /// Lists the patch's own rows, and then those of its halo. Returns how many are its own.
  std::size_t pick_up(std::size_t patch, std::vector<std::uint32_t>& rows) const;

 private:
  // The rows are dealt in this many packs, side by side.
  static constexpr std::size_t kPacks = 4;

  /// What one patch gets from one pack.
  struct Hand {
    std::vector<std::uint32_t> own;
    std::vector<std::uint32_t> halo;
  };

  void deal_pack(const State& state, UniformGrid grid, double halo, std::size_t pack);

  Wrapping wrapping_;
  std::vector<DuoBox> cores_;                    // For each patch.
  std::array<std::vector<Hand>, kPacks> hands_;  // For each patch. Some may be spare.
};

}  // namespace carom
