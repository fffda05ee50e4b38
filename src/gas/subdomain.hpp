#pragma once

#include <cstddef>
#include <cstdint>

#include "broad/uniform_grid.hpp"
#include "gas/particle.hpp"
#include "state/wrapping.hpp"

namespace carom {

/// One cell of a grid that falls along with the gas. It *owns* the discs that
/// start in it, and the impacts that happen in it.
///
/// Whenever a stretch of a disc's path touches a subdomain that does not own the disc, the owner
/// adds a fingerprint of that stretch to its checksum, and that subdomain takes its own version
/// away. So the checksums of all subdomains add up to 0 only if they agree, to the bit, on all that
/// they share.
class Subdomain {
 public:
  /// For a gas in one piece.
  Subdomain() = default;
  Subdomain(const UniformGrid& grid, std::size_t subdomain, const Wrapping& wrapping)
      : grid_(grid),
        wrapping_(wrapping),
        index_(subdomain),
        place_(grid.place_of(subdomain)),
        core_(duo_box(grid.core_of(subdomain)).clipped_to(duo_box(wrapping.area()))),
        hull_(duo_box(grid.hull_of(subdomain))),
        has_neighbours_(true) {}

  [[nodiscard]] bool has_neighbours() const { return has_neighbours_; }
  [[nodiscard]] bool owns(Duo point) const {
    if (!has_neighbours_ || core_.surrounds({point, point})) return true;
    if (wrapping_.is_on()) point += duo(wrapping_.way_home(vec2(point)));
    return grid_.cell_at(point) == index_;
  }

  /// For a path that ends at `time`.
  void record(const Particle& particle, bool is_own, double time) {
    const DuoBox swept = particle.swept(time);
    if (is_own ? !core_.surrounds(swept) : hull_.meets(swept) || wrapping_.is_on()) {
      compare(particle, is_own, time);
    }
  }

  [[nodiscard]] std::uint64_t checksum() const { return checksum_; }

 private:
  void compare(const Particle& particle, bool is_own, double time);

  UniformGrid grid_;
  Wrapping wrapping_;
  std::size_t index_ = 0;
  UniformGrid::Place place_{};
  DuoBox core_{};
  DuoBox hull_{};
  bool has_neighbours_ = false;
  std::uint64_t checksum_ = 0;
};

}  // namespace carom
