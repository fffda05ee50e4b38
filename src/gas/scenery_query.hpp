#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/room.hpp"
#include "collide/time_of_impact.hpp"
#include "gas/particles.hpp"
#include "gas/static_grid.hpp"

namespace carom {

/// Predicts when a disc of a gas meets the scenery.
class SceneryQuery {
 public:
  struct FirstHit {
    double delay = kNever;
    std::uint32_t surface = 0;
    /// False if it meets two surfaces at once, or touches one as the step begins.
    bool is_plain = true;
  };

  /// A disc that may be near some pieces of the scenery.
  struct Find {
    std::uint32_t search;
    std::uint32_t first_piece;
    std::uint32_t end_of_pieces;
  };
  /// Between two calls of take_finds().
  static constexpr std::size_t kMostSearches = 64;

  void begin(const StaticGrid& static_grid, Vec2 gravity, double duration);

  /// A box that falls past no surface.
  [[nodiscard]] const DuoBox& clear_area() const { return clear_area_; }

  // The surfaces are seldom in the cache, so it searches for many discs before it looks at any.

  /// For the path from `now` on. Its find will bear the number `search`.
  [[gnu::always_inline]] void search(const Particle& disc, double now, std::uint32_t search) {
    const double half_time = (duration_ - now) / 2;
    const StaticGrid::Place place{disc.position_at(now + half_time) + half_fall_,
                                  magnitudes(disc.velocity) * half_time + magnitudes(half_fall_),
                                  disc.radius};
    searches_[search_count_++] = {
        place, static_grid_->suffices_to_glance(place) ? static_grid_->glance(place) : kNoGlance,
        search};
  }
  /// Those of the searches since the last time, in order. They last until the next.
  [[nodiscard]] std::span<const Find> take_finds();
  /// The first from `now` on.
  [[nodiscard]] FirstHit first_hit(const Particles& particles, std::uint32_t particle, double now,
                                   const Find& find) const;

  /// In packet tests.
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  struct Search {
    StaticGrid::Place place;
    StaticGrid::Glance glance;
    std::uint32_t number;
  };
  static constexpr StaticGrid::Glance kNoGlance{~0U, ~0U};

  const StaticGrid* static_grid_ = nullptr;
  Vec2 gravity_;
  double duration_ = 0;
  Duo half_fall_{};  // Of the way that a point at rest falls in the step.
  DuoBox clear_area_{};
  std::uint64_t work_ = 0;
  std::size_t search_count_ = 0;
  std::array<Search, kMostSearches> searches_{};
  std::array<Find, kMostSearches> finds_{};
  std::vector<StaticGrid::Piece> pieces_ = roomy_list<StaticGrid::Piece>();
  std::vector<Scenery::Candidate> candidates_ = roomy_list<Scenery::Candidate>();
};

}  // namespace carom
