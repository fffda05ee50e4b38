// Lennard-Jones's 12-6 potential, and its sums over the bodies that take part: the *atoms*.
#pragma once

#include <carom/forces.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "forces/neighbour_list.hpp"
#include "state/state.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// Within a quarter of sigma, which takes 67 million times epsilon to reach, the force levels off
/// to none at the centre. So atoms in one place have a finite energy.
class LennardJones {
 public:
  explicit LennardJones(const LennardJonesDef& def = {});

  [[nodiscard]] double potential(double distance_squared) const;
  /// The repulsion over the distance.
  [[nodiscard]] double push(double distance_squared) const {
    const double per_square = 1 / std::max(distance_squared, core_squared_);
    const double sixth = sixth_power(per_square);
    const double uncut = 24 * epsilon_ * sixth * (2 * sixth - 1) * per_square;
    return distance_squared < cutoff_squared_ ? uncut : 0;
  }
  /// The greatest second derivative of the potential that a pair can reach with this energy.
  [[nodiscard]] double stiffness_at(double energy) const;

  [[nodiscard]] double sigma() const { return sigma_; }
  [[nodiscard]] double cutoff() const { return cutoff_; }

 private:
  /// Of sigma over the distance.
  [[nodiscard]] double sixth_power(double per_distance_squared) const {
    const double second = square(sigma_) * per_distance_squared;
    return second * second * second;
  }
  [[nodiscard]] double unshifted(double distance_squared) const;

  double epsilon_;
  double sigma_;
  double cutoff_;
  double cutoff_squared_;
  double core_squared_;
  double shift_;
};

/// The bodies under one law, wherever they were last put. It holds only scratch memory.
class Atoms {
 public:
  /// From where the state has them.
  void gather(const State& state, const LennardJonesDef& def);
  /// `position` goes on from the state's, with no wrapping.
  void move(std::uint32_t atom, Vec2 position);

  /// Of all pairs in which either is free.
  [[nodiscard]] double energy() const;
  /// The highest of any one such pair, and at least 0.
  [[nodiscard]] double most_energy() const;
  /// Finds forces(), and returns their virial: the sum over pairs of the repulsion × the distance.
  double find_forces();

  [[nodiscard]] const LennardJones& law() const { return law_; }
  [[nodiscard]] std::span<const std::uint32_t> rows() const { return rows_; }
  [[nodiscard]] std::span<const Vec2> forces() const { return forces_; }
  [[nodiscard]] const NeighbourList& list() const { return list_; }

 private:
  /// How far beyond the cutoff the list reaches.
  [[nodiscard]] double skin() const;
  void list_neighbours();
  /// Calls `visit(a, b, offset of a from b)`.
  void for_each_pair(const auto& visit) const;

  LennardJones law_;
  Wrapping wrapping_;
  NeighbourList list_;
  bool is_list_stale_ = false;
  // For each atom.
  std::vector<std::uint32_t> rows_;
  std::vector<std::uint8_t> are_free_;
  std::vector<Vec2> positions_;
  std::vector<Vec2> listed_at_;
  std::vector<Vec2> ways_home_;  // The whole tiles that have been added to its position.
  std::vector<Vec2> forces_;
};

/// What would go with one body. This looks at every other.
double lennard_jones_energy(const State& state, const LennardJonesDef& def, std::size_t row);

}  // namespace carom
