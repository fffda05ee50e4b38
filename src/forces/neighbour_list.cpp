#include "forces/neighbour_list.hpp"

#include <algorithm>

#include "base/room.hpp"
#include "base/sort.hpp"

namespace carom {
namespace {

// These keep time and memory from growing with the square of the number of points. A solid at the
// usual cutoff takes about 40 looks for each.
constexpr std::uint64_t kSpareLooks = 10'000'000;
constexpr std::uint64_t kLooksPerPoint = 500;
// The earlier half of a point's neighbours in such a solid.
constexpr std::size_t kUsualNeighbours = 16;

}  // namespace

void NeighbourList::build(std::span<const Vec2> points, double range, const Wrapping& wrapping) {
  // Its cells are then as wide as the range.
  hash_.reset(points.size(), range / 4);
  refill(firsts_, points.size() + 1, 0);
  neighbours_.clear();
  make_room(neighbours_, kUsualNeighbours * points.size());
  make_room(found_, kUsualNeighbours);
  work_ = 0;
  is_whole_ = true;
  for (std::uint32_t point = 0; point < points.size(); ++point) {
    is_whole_ = work_ <= kSpareLooks + kLooksPerPoint * points.size();
    if (is_whole_) {
      list_neighbours({points[point], range * 3 / 4}, wrapping);
      hash_.insert(point, {points[point], range / 4});
    }
    firsts_[point + 1] = static_cast<std::uint32_t>(neighbours_.size());
  }
}

void NeighbourList::list_neighbours(const Envelope& envelope, const Wrapping& wrapping) {
  found_.clear();
  wrapping.for_each_image(envelope.extent(), hash_.extent(), [&](Image image) {
    work_ += hash_.probe(envelope.moved_by(wrapping.offset(image)), 0, found_);
  });
  const auto first = static_cast<std::ptrdiff_t>(neighbours_.size());
  for (const Pair& pair : found_) neighbours_.push_back(pair.b);

  // In a small area, it may have met several copies of one.
  const Vec2 tile = wrapping.tile();
  if (!wrapping.is_on() || std::min(tile.x, tile.y) > 3 * envelope.reach) return;
  sort_fully(neighbours_.begin() + first, neighbours_.end());
  neighbours_.erase(std::unique(neighbours_.begin() + first, neighbours_.end()), neighbours_.end());
}

}  // namespace carom
