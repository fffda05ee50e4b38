#pragma once

#include <cstddef>
#include <cstdint>

#include "gas/flyer.hpp"
#include "gas/patch_grid.hpp"
#include "gas/torus.hpp"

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
  Border(const PatchGrid& grid, std::size_t patch, const Torus& torus)
      : grid_(grid),
        torus_(torus),
        patch_(patch),
        place_(grid.place_of(patch)),
        core_(duo_box(grid.core_of(patch)).clipped_to(torus.tile())),
        hull_(duo_box(grid.hull_of(patch))),
        has_neighbours_(true) {}

  [[nodiscard]] bool has_neighbours() const { return has_neighbours_; }
  [[nodiscard]] bool owns(Duo point) const {
    return !has_neighbours_ || core_.surrounds({point, point}) ||
           grid_.patch_at(torus_.home(point)) == patch_;
  }

  /// For a path that ends at `time`.
  void vouch(const Flyer& flyer, bool is_own, double time) {
    const DuoBox swept = flyer.swept(time);
    if (is_own ? !core_.surrounds(swept) : hull_.meets(swept) || torus_.is_on()) {
      compare(flyer, is_own, time);
    }
  }

  [[nodiscard]] std::uint64_t balance() const { return balance_; }

 private:
  void compare(const Flyer& flyer, bool is_own, double time);

  PatchGrid grid_;
  Torus torus_;
  std::size_t patch_ = 0;
  PatchGrid::Place place_{};
  DuoBox core_{};
  DuoBox hull_{};
  bool has_neighbours_ = false;
  std::uint64_t balance_ = 0;
};

}  // namespace carom
