#include "outline/simple_boundary.hpp"

#include <carom/error.hpp>

#include <algorithm>
#include <cmath>
#include <string>

#include "base/numbers.hpp"
#include "outline/boundary.hpp"
#include "outline/moments.hpp"
#include "outline/shape_check.hpp"
#include "outline/tessellation.hpp"

namespace carom {
namespace {

/// The outline in the positive sense, and then the holes in the negative one.
class OrientedRings {
 public:
  OrientedRings(const Ring& points, std::span<const Ring> holes) : rings_{points} {
    rings_.insert(rings_.end(), holes.begin(), holes.end());
    for (Ring& ring : rings_) {
      const bool is_hole = !is_reversed_.empty();
      is_reversed_.push_back(is_hole ? signed_area(ring) > 0 : signed_area(ring) < 0);
      if (is_reversed_.back()) std::reverse(ring.begin() + 1, ring.end());
    }
  }

  [[nodiscard]] std::vector<Ring> boundary() const {
    const Grid grid(rings_);
    const Tessellation tessellation(rings_, grid, std::nullopt, "points");
    if (const std::optional<Flaw>& flaw = tessellation.flaw()) report(*flaw, grid);
    for (std::size_t ring = 0; ring < rings_.size(); ++ring) check_area(ring, grid);
    return boundary_of(tessellation, grid.tolerance());
  }

 private:
  [[noreturn]] void report(Flaw flaw, const Grid& grid) const {
    // A hole can make a sound edge of the outline look wrong, and the other way round.
    const std::optional<Flaw> own =
        Tessellation(std::span(rings_).first(1), grid, std::nullopt, "points").flaw();
    flaw = own.value_or(flaw);
    if (flaw.crossed) {
      throw Error(name_of(flaw.edge),
                  "the edge from here crosses the edge from " + name_of(*flaw.crossed));
    }
    if (own) throw Error(name_of(flaw.edge), "is on a loop where the outline crosses itself");
    check_area(0, grid);
    if (flaw.edge < rings_[0].size()) {
      throw Error("holes", "must not reach over the edge from " + name_of(flaw.edge));
    }
    throw Error(name_of(flaw.edge),
                "its hole must be inside the outline, and overlap neither itself nor another");
  }

  void check_area(std::size_t ring, const Grid& grid) const {
    const double hairline = grid.tolerance() * perimeter_of({rings_[ring]}) / 2;
    if (std::abs(signed_area(rings_[ring])) > hairline) return;
    throw Error(name_of_ring(ring),
                "must enclose an area, but is only a line through " + to_text(rings_[ring][0]));
  }

  static std::string name_of_ring(std::size_t ring) {
    return ring == 0 ? "points" : element_of("holes", ring - 1);
  }

  /// Of the point that it starts from, in the order in which they were given.
  [[nodiscard]] std::string name_of(std::size_t edge) const {
    std::size_t ring = 0;
    while (edge >= rings_[ring].size()) edge -= rings_[ring++].size();
    return element_of(name_of_ring(ring),
                      is_reversed_[ring] ? rings_[ring].size() - 1 - edge : edge);
  }

  std::vector<Ring> rings_;
  std::vector<bool> is_reversed_;
};

}  // namespace

std::vector<Ring> simple_boundary(const Ring& points, std::span<const Ring> holes) {
  return OrientedRings(points, holes).boundary();
}

}  // namespace carom
