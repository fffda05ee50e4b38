// What is in the way of a scatter. It lasts from one call to the next, so that many small scatters
// take no longer than one large one. Its answers never depend on what it has kept.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "state/state.hpp"
#include "world/figure.hpp"
#include "world/occupancy.hpp"

namespace carom {

/// Which obstacles matter to some bodies.
struct Concern {
  Extent region;
  Filter filter;
  bool collides = true;  // With bodies and links, beside walls.
};

class Obstacles {
 public:
  /// Gets ready for `count` bodies. The world must not change between this and the questions below.
  void survey(const State& state, const Concern& concern, std::size_t count);

  /// For a body within the concern's region.
  [[nodiscard]] bool leave_room(const Footprint& body);
  /// Prefetches for such questions about these places.
  void expect(std::span<const Extent> places) const { grid_->expect(places); }
  /// Whether any matters. It may look at them all.
  [[nodiscard]] bool any() const;

  /// How many figures it has listed or looked at, ever.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  /// It changes with everything that could, short of a step, except the adding of bodies.
  using Stamp = std::array<std::uint64_t, 5>;
  struct Kind {
    Filter filter;
    bool is_wall = false;

    [[nodiscard]] bool matters_to(const Concern& concern) const {
      return can_meet(concern.filter, filter) && (is_wall || concern.collides);
    }
  };

  static Stamp stamp_of(const State& state);
  void rebuild(const Concern& scope, double cells_for_a_figure);
  /// Calls `take(figure, shape, kind)` for each image of the figure that is within the scope.
  void sift(const Figure& figure, const TurnedShape& shape, Kind kind, const auto& take) const;
  void sift_bodies(std::size_t first_row, const auto& take) const;
  [[nodiscard]] bool matters(std::size_t index) const;

  const State* state_ = nullptr;
  Stamp stamp_{};
  Concern concern_;
  std::size_t count_ = 0;
  Concern scope_;  // Of what is listed. It covers the concern.
  std::unique_ptr<Occupancy> grid_;
  std::vector<Kind> kinds_;  // Of the grid's figures.
  std::uint64_t bodies_seen_ = 0;
  std::uint64_t waste_ = 0;  // Looks that a grid for the concern alone might have spared.
  std::uint64_t rebuilding_work_ = 0;
  std::uint64_t work_ = 0;
};

}  // namespace carom
