#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "base/workers.hpp"
#include "broad/uniform_grid.hpp"
#include "gas/gas_forces.hpp"
#include "gas/gas_solver.hpp"
#include "gas/static_grid.hpp"
#include "gas/subdomain_rows.hpp"

namespace carom {

/// Steps a world that is a gas: a large one in subdomains that fit the cache, and that threads can
/// share, and any other in one piece.
///
/// Only impacts that can influence each other need an order, and in one step news seldom travels
/// further than a few discs. So each subdomain is solved alone, along with a *halo* of the discs
/// around it. The result is then checked: every disc that touched a subdomain must have moved there
/// as it did in the subdomain that owns it. If so, no two paths cross and every impact is one of
/// true paths, which makes it the solution of the whole. If not, the halo is widened.
class DomainDecomposition {
 public:
  /// Takes a step of one interval, and remembers the previous poses. Returns false, and leaves the
  /// motions and the tally as they were, if this is no gas.
  bool advance(State& state, Workers& workers, Budget& budget);
  /// In that step. See GasForces.
  [[nodiscard]] std::span<const Vec2> accelerations() const { return forces_->accelerations(); }
  /// Gives back the memory that they took.
  void forget_forces();

 private:
  enum class Outcome : std::uint8_t { kSolved, kNoGas, kUndecided };

  Outcome solve(State& state, Workers& workers, Budget& budget);
  Outcome solve_in_one_piece(State& state);
  Outcome solve_in_subdomains(State& state, Workers& workers);
  Outcome attempt(State& state, double halo, Workers& workers);
  void size_ends(const Bodies& bodies);
  void make_solvers(std::size_t solvers);

  StaticGrid static_grid_;
  std::optional<GasForces> forces_{std::in_place};
  std::vector<std::unique_ptr<GasSolver>> solvers_;  // One for each thread.

  UniformGrid grid_;
  SubdomainRows rows_;
  std::vector<GasTask> tasks_;  // For each subdomain.
  std::vector<Motion> ends_;
};

}  // namespace carom
