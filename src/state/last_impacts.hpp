#pragma once

#include <carom/reports.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "state/impact_merge.hpp"
#include "state/packed_impacts.hpp"

namespace carom {

/// How the two sides of an impact moved, just before it and just after. A side that is no body
/// stands still.
struct Exchange {
  struct Movement {
    Vec2 velocity;
    double spin = 0;
  };

  std::array<Movement, 2> before{};
  std::array<Movement, 2> after{};
};

/// The impacts of the last step. They are in one list, unless a gas left a *part* for each of its
/// subdomains. Merging those adds a fifteenth to the step, so it waits until someone reads them.
class LastImpacts {
 public:
  std::vector<Impact> list;  // In time order.
  /// Only a table of collisions wants these, so they are not saved.
  bool wants_exchanges = false;
  std::vector<Exchange> exchanges;  // One for each of the list, and maybe more after those.

  /// For the impact that was listed last.
  void add(const Exchange& exchange) {
    exchanges.resize(list.size());
    exchanges.back() = exchange;
  }
  void clear() {
    list.clear();
    exchanges.clear();
    used_parts_ = 0;
  }
  /// Gives empty parts to fill, each in time order, in place of the list.
  std::span<PackedImpacts> split(std::size_t parts, double start, double duration) {
    list.clear();
    merge_.forget();
    parts_.resize(std::max(parts_.size(), parts));
    for (PackedImpacts& part : parts_) part.clear();
    used_parts_ = parts;
    start_ = start;
    duration_ = duration;
    return std::span(parts_).first(parts);
  }

  [[nodiscard]] std::size_t count() const {
    std::size_t count = list.size();
    for (const PackedImpacts& part : used_parts()) count += part.times().size();
    return count;
  }
  [[nodiscard]] std::span<const Impact> in_order() const {
    return used_parts_ == 0 ? list : merge_.result({used_parts(), start_, duration_});
  }

 private:
  [[nodiscard]] std::span<const PackedImpacts> used_parts() const {
    return std::span(parts_).first(used_parts_);
  }

  std::vector<PackedImpacts> parts_;
  std::size_t used_parts_ = 0;
  double start_ = 0;
  double duration_ = 0;
  mutable ImpactMerge merge_;
};

}  // namespace carom
