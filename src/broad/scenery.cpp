#include "broad/scenery.hpp"

#include <algorithm>
#include <span>

namespace carom {

void Scenery::refresh(const State& state) {
  if (version_ == state.scenery_version) return;
  wrapping_ = Wrapping(state.settings);
  within_planes_ = state.settings.bounds.type == BoundsType::kWalls
                       ? Extent{{}, state.settings.size}
                       : Extent::around({}, Extent::kFar);
  list_surfaces(state, surfaces_);
  plane_count_ = static_cast<std::uint32_t>(
      std::count_if(surfaces_.begin(), surfaces_.end(),
                    [](const Surface& each) { return each.shape.kind == Shape::Kind::kPlane; }));
  for (std::uint32_t surface = plane_count_; surface < surfaces_.size(); ++surface)
    tree_.add(extent_of(surfaces_[surface].shape), surface);
  tree_.build();
  any_one_way_ =
      std::ranges::any_of(surfaces_, [](const Surface& each) { return each.one_way != Vec2{}; });
  version_ = state.scenery_version;
}

void Scenery::search(const Extent& place, std::vector<Candidate>& candidates) const {
  candidates.clear();
  if (!within_planes_.surrounds(place)) {
    for (std::uint32_t plane = 0; plane < plane_count_; ++plane) {
      candidates.push_back({place, plane, {}});
    }
  }
  tree_.search(place, wrapping_, [&](std::uint32_t surface, const Extent& extent, Image image) {
    candidates.push_back({extent, surface, image});
  });
}

void Scenery::pick(std::span<const Candidate> candidates, const Envelope& envelope,
                   const Bodies& bodies, std::uint32_t row, std::uint32_t owner,
                   std::vector<Pair>& pairs) const {
  const Matter& matter = bodies.matter[row];
  const bool is_shaped = bodies.shaped_count > 0 && bodies.geometry[row];
  const bool is_sensor = bodies.is_sensor(row);
  const Extent place = envelope.extent();
  for (const Candidate& candidate : candidates) {
    if (!candidate.extent.meets(place)) continue;
    const Surface& surface = surfaces_[candidate.surface];
    // To a polygon, the faces and arcs of a wall include their ends.
    if (is_shaped && surface.shape.kind == Shape::Kind::kPost && surface.target.wall) continue;
    if (is_within(surface.shape, envelope.center - wrapping_.offset(candidate.image),
                  envelope.reach) &&
        can_meet(surface.filter, matter.filter) &&
        (matter.collides || surface.target.kind != Target::Kind::kBody) &&
        (!is_sensor || surface.target.kind == Target::Kind::kBounds)) {
      pairs.push_back({owner, candidate.surface, candidate.image});
    }
  }
}

}  // namespace carom
