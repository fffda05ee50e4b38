// A body that is not a disc, as it stands, for queries.
#pragma once

#include <carom/reports.hpp>

#include <cstdint>
#include <optional>
#include <vector>

#include "state/geometry.hpp"
#include "world/figure.hpp"

namespace carom {

struct PlacedGeometry {
  const Geometry* geometry = nullptr;
  Transform frame;  // At its centre of mass.
};

Extent extent_of(const PlacedGeometry& body);

// Which of the body's shapes touch something, in no order and with repeats.
std::vector<std::uint32_t> shapes_meeting(const PlacedGeometry& body, const Extent& box);
std::vector<std::uint32_t> shapes_meeting(const PlacedGeometry& body, const PlacedGeometry& other);

bool meet(const Figure& figure, const PlacedGeometry& body);

/// Where the ray from `start` along the unit vector `heading` first enters the body from outside.
/// Of the hit's target, only the part is set.
std::optional<RayHit> first_entry(const PlacedGeometry& body, Vec2 start, Vec2 heading);

/// How far such a ray goes before it enters the box, at the least. It is infinite for a miss.
class RayToBox {
 public:
  RayToBox(Vec2 start, Vec2 heading)
      : start_(start), heading_(heading), blur_(blur_of(Extent::around(start, 0))) {}

  double operator()(const Extent& box) const {
    const Extent seen = box.moved_by(-start_).widened_by(blur_ + blur_of(box));
    double enters = 0;
    double leaves = Extent::kFar;
    const auto clip = [&](double low, double high, double rate) {
      if (rate != 0) {
        enters = std::max(enters, (rate > 0 ? low : high) / rate);
        leaves = std::min(leaves, (rate > 0 ? high : low) / rate);
      } else if (low > 0 || high < 0) {
        leaves = -1;
      }
    };
    clip(seen.low.x, seen.high.x, heading_.x);
    clip(seen.low.y, seen.high.y, heading_.y);
    return enters <= leaves ? enters : Extent::kFar;
  }

 private:
  Vec2 start_;
  Vec2 heading_;
  double blur_;
};

}  // namespace carom
