#include "broad/scenery.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>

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
  build_tree();
  version_ = state.scenery_version;
}

void Scenery::build_tree() {
  leaves_.clear();
  for (std::uint32_t surface = plane_count_; surface < surfaces_.size(); ++surface) {
    leaves_.push_back({extent_of(surfaces_[surface].shape), 0, surface});
  }

  nodes_.clear();
  if (!leaves_.empty()) pending_.emplace_back(leaves_);
  while (!pending_.empty()) {
    const std::span<Node> group = pending_.back();
    pending_.pop_back();

    Node node{.extent = {},
              .after = static_cast<std::uint32_t>(nodes_.size() + 2 * group.size() - 1),
              .surface = group[0].surface};
    Extent middles;
    for (const Node& leaf : group) {
      node.extent.include(leaf.extent);
      middles.include(Extent::around(leaf.extent.low + leaf.extent.high, 0));
    }
    nodes_.push_back(node);
    if (group.size() == 1) continue;

    // Halve it along its longer side. Ties go by index, so every library builds the same tree.
    const Vec2 size = middles.high - middles.low;
    const Vec2 axis = size.x >= size.y ? Vec2{1, 0} : Vec2{0, 1};
    const auto rank = [&](const Node& leaf) {
      return std::pair(dot(leaf.extent.low + leaf.extent.high, axis), leaf.surface);
    };
    const std::size_t half = group.size() / 2;
    std::nth_element(group.begin(), group.begin() + static_cast<std::ptrdiff_t>(half), group.end(),
                     [&](const Node& a, const Node& b) { return rank(a) < rank(b); });
    pending_.push_back(group.subspan(half));
    pending_.push_back(group.first(half));
  }
}

void Scenery::search(const Extent& place, std::vector<Candidate>& candidates) const {
  candidates.clear();
  if (!within_planes_.surrounds(place)) {
    for (std::uint32_t plane = 0; plane < plane_count_; ++plane) {
      candidates.push_back({place, plane, {}});
    }
  }
  if (nodes_.empty()) return;
  wrapping_.for_each_image(nodes_[0].extent, place, [&](Image image) {
    const Vec2 offset = wrapping_.offset(image);
    const Extent seen = place.moved_by(-offset);
    for (std::uint32_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at];
      if (!node.extent.meets(seen)) {
        at = node.after;
      } else if (node.after == ++at) {
        candidates.push_back({node.extent.moved_by(offset), node.surface, image});
      }
    }
  });
}

void Scenery::pick(std::span<const Candidate> candidates, const Envelope& envelope,
                   const Matter& matter, std::uint32_t owner, std::vector<Pair>& pairs) const {
  const Extent place = envelope.extent();
  for (const Candidate& candidate : candidates) {
    if (!candidate.extent.meets(place)) continue;
    const Surface& surface = surfaces_[candidate.surface];
    if (is_within(surface.shape, envelope.center - wrapping_.offset(candidate.image),
                  envelope.reach) &&
        can_meet(surface.filter, matter.filter) &&
        (matter.collides || surface.target.kind != Target::Kind::kBody)) {
      pairs.push_back({owner, candidate.surface, candidate.image});
    }
  }
}

}  // namespace carom
