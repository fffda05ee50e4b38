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

/// Gives each subdomain of a gas the bodies that start in it, and those that pass within its halo.
class SubdomainRows {
 public:
  void assign(const State& state, const UniformGrid& grid, double halo, Workers& workers);

  /// Lists the subdomain's own rows, and then those of its halo. Returns how many are its own.
  std::size_t gather(std::size_t subdomain, std::vector<std::uint32_t>& rows) const;

 private:
  // The rows are assigned in this many chunks, side by side.
  static constexpr std::size_t kChunks = 4;

  /// What one subdomain gets from one chunk.
  struct Share {
    std::vector<std::uint32_t> own;
    std::vector<std::uint32_t> halo;
  };

  void assign_chunk(const State& state, UniformGrid grid, double halo, std::size_t chunk);

  Wrapping wrapping_;
  std::vector<DuoBox> cores_;                       // For each subdomain.
  std::array<std::vector<Share>, kChunks> shares_;  // For each subdomain. Some may be spare.
};

}  // namespace carom
