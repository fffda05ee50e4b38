#include "gas/scenery_query.hpp"

#include <bit>
#include <cmath>

#include "base/prefetch.hpp"
#include "dynamics/thresholds.hpp"

namespace carom {
namespace {

// A disc that lands by a seam meets its face and its post at once, but as good as in one place.
constexpr double kSameDirection = 1 - 1e-6;
constexpr std::uint64_t kWorkOfCandidate = 2;

}  // namespace

void SceneryQuery::begin(const StaticGrid& static_grid, Vec2 gravity, double duration) {
  static_grid_ = &static_grid;
  gravity_ = gravity;
  duration_ = duration;
  const Duo fall = duo(gravity) * (square(duration) / 2);
  half_fall_ = fall / 2;
  const Extent clear = static_grid.scenery().clear_area();
  clear_area_ = {duo(clear.low) - least(fall, Duo{}), duo(clear.high) - most(fall, Duo{})};
  work_ = search_count_ = 0;
}

std::span<const SceneryQuery::Find> SceneryQuery::take_finds() {
  pieces_.clear();
  std::size_t count = 0;
  std::uint64_t promising = 0;
  for (std::size_t at = 0; at < search_count_; ++at)
    promising |= std::uint64_t{searches_[at].glance.lanes != 0} << at;
  for (search_count_ = 0; promising != 0; promising &= promising - 1) {
    auto& [place, glance, number] = searches_[std::countr_zero(promising)];
    const auto first = static_cast<std::uint32_t>(pieces_.size());
    if (glance.packet != kNoGlance.packet) {
      static_grid_->list(glance, place, pieces_);
    } else {
      place.radius += touch_tolerance(place.radius, vec2(place.middle));
      static_grid_->search(place, candidates_, pieces_);
    }
    finds_[count] = {number, first, static_cast<std::uint32_t>(pieces_.size())};
    count += pieces_.size() > first ? 1 : 0;
  }
  for (const auto& [first, surfaces] : pieces_) {
    for (std::uint32_t surface = first; surface < first + surfaces; ++surface)
      prefetch_both_ends(static_grid_->scenery()[surface].shape);
    work_ += kWorkOfCandidate * surfaces;
  }
  return std::span(finds_).first(count);
}

SceneryQuery::FirstHit SceneryQuery::first_hit(const Particles& particles, std::uint32_t particle,
                                               double now, const Find& find) const {
  const Scenery& scenery = static_grid_->scenery();
  const Arc arc = particles.arc_from(particle, now, gravity_);
  const double radius = particles.radius(particle);
  const ToiQuery query{duration_ - now, touch_tolerance(radius, arc.position)};
  const auto normal_at = [&](std::uint32_t surface, double delay) {
    return proximity(scenery[surface].shape, arc.position_at(delay), radius).normal;
  };

  FirstHit first;
  const auto is_plain_with = [&](std::uint32_t index) {
    const Surface& surface = scenery[index];
    if (now == 0 && is_within(surface.shape, arc.position, radius + query.slack))
      return !particles.may_meet(particle, surface);
    const double delay = time_to_touch(surface.shape, arc, radius, query);
    if (delay == kNever || !particles.may_meet(particle, surface)) return true;
    if (std::abs(delay - first.delay) <= kSameTime * duration_ &&
        dot(normal_at(index, delay), normal_at(first.surface, delay)) < kSameDirection) {
      return false;
    }
    if (delay < first.delay) first = {delay, index};
    return true;
  };
  for (std::uint32_t at = find.first_piece; at < find.end_of_pieces; ++at) {
    const StaticGrid::Piece piece = pieces_[at];
    for (std::uint32_t index = piece.first; index < piece.first + piece.count; ++index) {
      if (!is_plain_with(index)) return {.is_plain = false};
    }
  }
  return first;
}

}  // namespace carom
