#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "forces/expansion.hpp"
#include "forces/inverse_square.hpp"

namespace carom {

/// Or a point charge. See PairLaw.
struct PointMass {
  Vec2 position;
  double strength = 0;
  std::uint32_t row = 0;
  double response = 1;

  /// What it gives the other.
  [[nodiscard]] double strength_on(const PointMass& other) const {
    return strength * other.response;
  }
  [[nodiscard]] double strength_with(const PointMass& other) const {
    return strength_on(other) + other.strength_on(*this);
  }

  friend bool operator==(const PointMass&, const PointMass&) = default;
};

/// A Barnes-Hut tree, in which groups that are far apart act on each other as groups. That makes
/// the cost linear, and the forces equal and opposite. What is near is left to be summed directly.
class MassTree {
 public:
  struct Cell {
    std::uint32_t begin = 0;  // Its run of masses().
    std::uint32_t end = 0;
    std::uint32_t halves = 0;  // The first of its two, or 0 for a leaf.
    Vec2 center{};  // Weighted by the sizes of the strengths, which may be of either sign.
    double radius = 0;
    double most_strength = 0;  // Of those sizes.
    double most_response = 0;

    /// No pair between the two has more.
    [[nodiscard]] double most_strength_with(const Cell& other) const {
      return most_strength * other.most_response + other.most_strength * most_response;
    }
  };

  void build(std::span<const PointMass> masses, const InverseSquare& law);

  /// In the order of the leaves' runs.
  [[nodiscard]] std::span<const PointMass> masses() const { return masses_; }
  [[nodiscard]] std::span<const PointMass> masses_of(std::uint32_t cell) const {
    return masses().subspan(cells_[cell].begin, cells_[cell].end - cells_[cell].begin);
  }
  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  [[nodiscard]] std::span<const std::uint32_t> leaves() const { return leaves_; }
  /// The leaves whose masses the far field of this one leaves out, itself included.
  [[nodiscard]] std::span<const std::uint32_t> near(std::uint32_t leaf) const {
    return std::span(near_).subspan(first_near_[leaf], first_near_[leaf + 1] - first_near_[leaf]);
  }
  [[nodiscard]] const Expansion& far_field(std::uint32_t leaf) const { return expansions_[leaf]; }
  /// How many pairs of masses are left to be summed directly.
  [[nodiscard]] std::uint64_t near_pulls() const { return near_pulls_; }
  /// Whether so many were near each other that some had to pull as soft groups.
  [[nodiscard]] bool is_blurred() const { return is_blurred_; }

 private:
  using CellPair = std::pair<std::uint32_t, std::uint32_t>;

  void set_giants_apart();
  void measure_and_split(std::size_t index);
  void add_halves(std::size_t index, std::uint32_t middle);
  void gather_moments();
  void pair_cells(const InverseSquare& law);
  void blur(std::uint32_t first, std::uint32_t second, Vec2 offset, const InverseSquare& law);
  void hand_fields_down();
  void list_near_leaves();

  std::vector<PointMass> masses_;
  std::vector<Cell> cells_;  // Each comes before its halves.
  std::vector<Expansion> expansions_;
  std::vector<std::uint32_t> leaves_;
  std::vector<CellPair> open_pairs_;
  std::vector<CellPair> near_pairs_;
  std::vector<std::uint32_t> first_near_;  // For each cell, and one more.
  std::vector<std::uint32_t> near_;
  std::vector<PointMass> upper_half_;
  std::uint64_t near_pulls_ = 0;
  bool is_blurred_ = false;
};

}  // namespace carom
