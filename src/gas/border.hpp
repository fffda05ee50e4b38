#pragma once

#include <cstddef>
#include <cstdint>

#include "broad/uniform_grid.hpp"
#include "gas/flyer.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// The edge of one patch, which falls along with the gas. The patch *owns* the discs that start in
/// it, and the impacts that happen in it.
///
/// Whenever a stretch of a disc's path touches a patch that does not own the disc, the owner adds a
/// fingerprint of that stretch to its balance, and that patch takes its own version away. So the
/// balances of all patches add up to 0 only if they agree, to the bit, on all that they share.
class Border {
 public:
  /// For a gas in one piece.
  Border() = default;
  Border(const UniformGrid& grid, std::size_t patch, const Wrapping& wrapping)
      : grid_(grid),
        wrapping_(wrapping),
        patch_(patch),
        place_(grid.place_of(patch)),
        core_(duo_box(grid.core_of(patch)).clipped_to(duo_box(wrapping.area()))),
        hull_(duo_box(grid.hull_of(patch))),
        has_neighbours_(true) {}

  [[nodiscard]] bool has_neighbours() const { return has_neighbours_; }
  [[nodiscard]] bool owns(Duo point) const {
    if (!has_neighbours_ || core_.surrounds({point, point})) return true;
    if (wrapping_.is_on()) point += duo(wrapping_.way_home(vec2(point)));
    return grid_.cell_at(point) == patch_;
  }

  /// For a path that ends at `time`.
  void vouch(const Flyer& flyer, bool is_own, double time) {
    const DuoBox swept = flyer.swept(time);
    if (is_own ? !core_.surrounds(swept) : hull_.meets(swept) || wrapping_.is_on()) {
      compare(flyer, is_own, time);
    }
  }

  [[nodiscard]] std::uint64_t balance() const { return balance_; }

 private:
  void compare(const Flyer& flyer, bool is_own, double time);

  UniformGrid grid_;
  Wrapping wrapping_;
  std::size_t patch_ = 0;
  UniformGrid::Place place_{};
  DuoBox core_{};
  DuoBox hull_{};
  bool has_neighbours_ = false;
  std::uint64_t balance_ = 0;
};

}  // namespace carom
