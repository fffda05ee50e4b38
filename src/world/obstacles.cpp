#include "world/obstacles.hpp"

#include <algorithm>
#include <utility>

#include "state/link_geometry.hpp"
#include "state/wrapping.hpp"
#include "world/area.hpp"

namespace carom {
namespace {

// For one scatter, a cell for every obstacle would cost more to fill than it would save. Once a
// second follows, more are likely.
constexpr double kCellsForOneUse = 0.125;
constexpr double kCellsForManyUses = 1;
// Figures and discs to come may outnumber the cells by this much.
constexpr std::size_t kMostInACell = 2;
// A search of a grid that suits its disc takes fewer.
constexpr std::uint64_t kFairLooks = 32;
// Listing a figure takes about as long as this many looks.
constexpr std::uint64_t kLooksInAListing = 8;

/// A disc that covers a blob.
Figure cover_of(const State& state, const Inflation& blob) {
  const auto for_each_node = [&](const auto& visit) {
    Vec2 place = position_of(state, blob.nodes.front());
    for (const LinkId id : blob.skin) {
      visit(place);
      place += span_of(state, state.links.all[state.links.find(id).value()]);
    }
  };
  Vec2 center;
  for_each_node([&](Vec2 place) { center += place / static_cast<double>(blob.nodes.size()); });
  double radius = 0;
  for_each_node([&](Vec2 place) { radius = std::max(radius, length(place - center)); });
  return disc_figure(center, radius);
}

bool holds(const Extent& outer, const Extent& inner) {
  return outer.depth_of(inner.low) >= 0 && outer.depth_of(inner.high) >= 0;
}

/// Whether all that matters to `inner` matters to `outer`.
bool covers(const Concern& outer, const Concern& inner) {
  return holds(outer.region, inner.region) && (outer.collides || !inner.collides) &&
         (outer.filter.group_bit & ~inner.filter.group_bit) == 0 &&
         (outer.filter.ignored_bits & ~inner.filter.ignored_bits) == 0;
}

/// Covers both. A region that must grow grows by far, so that it seldom has to again.
Concern joined(Concern scope, const Concern& concern, const WorldDef& world) {
  scope.filter.group_bit &= concern.filter.group_bit;
  scope.filter.ignored_bits &= concern.filter.ignored_bits;
  scope.collides = scope.collides || concern.collides;
  if (holds(scope.region, concern.region)) return scope;

  scope.region.include(concern.region);
  const Vec2 margin = (scope.region.high - scope.region.low) / 2;
  Extent roomy{scope.region.low - margin, scope.region.high + margin};
  if (is_walled(world) || wraps(world)) roomy = roomy.clipped_to({{}, world.size});
  scope.region.include(roomy);
  return scope;
}

}  // namespace

Obstacles::Stamp Obstacles::stamp_of(const State& state) {
  const std::uint64_t bodies_removed = state.bodies.ever_made() - state.bodies.count();
  return {state.layout_version, bodies_removed, state.links.revision, state.walls.ever_made(),
          state.walls.entries().size()};
}

void Obstacles::sift(const Figure& figure, const TurnedShape& shape, Kind kind,
                     const auto& take) const {
  if (!kind.matters_to(scope_)) return;
  for_each_image(Wrapping(state_->settings), figure, scope_.region,
                 [&](const Figure& image) { take(image, shape, kind); });
}

void Obstacles::sift_bodies(std::size_t first_row, const auto& take) const {
  const Bodies& bodies = state_->bodies;
  for (std::size_t row = first_row; row < bodies.rows(); ++row) {
    const Matter& matter = bodies.matter[row];
    if (bodies.is_hole(row) || !bodies.collides(row)) continue;
    sift(disc_figure(bodies.motion[row].position, matter.radius), shape_of(bodies, row),
         {matter.filter}, take);
  }
}

void Obstacles::survey(const State& state, const Concern& concern, std::size_t count) {
  state_ = &state;
  concern_ = concern;
  count_ = count;
  if (!grid_ || stamp_ != stamp_of(state)) return rebuild(concern, kCellsForOneUse);
  if (!covers(scope_, concern)) {
    return rebuild(joined(scope_, concern, state.settings), kCellsForManyUses);
  }
  // Holes may have been closed, so the new bodies are counted from the end.
  const auto added = static_cast<std::size_t>(state.bodies.ever_made() - bodies_seen_);
  sift_bodies(state.bodies.rows() - added,
              [this](const Figure& figure, const TurnedShape& shape, Kind kind) {
                grid_->add(figure, shape);
                kinds_.push_back(kind);
              });
  bodies_seen_ += added;
  work_ += added;
  if (kinds_.size() + count > kMostInACell * grid_->cells()) rebuild(scope_, kCellsForManyUses);
}

// The inside of a blob and the cells of a cloth are obstacles too: a disc could never leave them.
void Obstacles::rebuild(const Concern& scope, double cells_for_a_figure) {
  const State& state = *state_;
  grid_.reset();
  kinds_.clear();
  scope_ = scope;
  std::vector<Figure> figures;
  std::vector<TurnedShape> shapes;
  const auto take = [&](const Figure& figure, const TurnedShape& shape, Kind kind) {
    if (shape.geometry != nullptr) {
      shapes.resize(figures.size());
      shapes.push_back(shape);
    }
    figures.push_back(figure);
    kinds_.push_back(kind);
  };
  sift_bodies(0, take);
  std::uint64_t work = state.bodies.rows() + state.links.rows();
  for_each_wall_or_link(state, [&](const Target& target, Filter filter, Figure figure) {
    ++work;
    if (const auto row = state.links.find(target.link)) {
      const LinkIdentity& link = state.links.identity[*row];
      if (link.is_woven) figure.reach = std::max(figure.reach, length(figure.to - figure.from) / 2);
      if (link.skin_of == link.id) {
        sift(cover_of(state, state.inflations[inflation_within(state, *row)]), {}, {filter}, take);
      }
    }
    sift(figure, {}, {filter, target.kind == Target::Kind::kWall}, take);
  });

  const auto cells =
      static_cast<std::size_t>(cells_for_a_figure * static_cast<double>(figures.size()));
  grid_ = std::make_unique<Occupancy>(scope_.region, count_ + cells, std::move(figures),
                                      std::move(shapes));
  stamp_ = stamp_of(state);
  bodies_seen_ = state.bodies.ever_made();
  waste_ = 0;
  rebuilding_work_ = work;
  work_ += work;
}

bool Obstacles::matters(std::size_t index) const {
  if (covers(concern_, scope_)) return true;  // Without waiting for memory.
  return kinds_[index].matters_to(concern_) &&
         extent_of(grid_->figure(index)).meets(concern_.region);
}

bool Obstacles::leave_room(const Footprint& body) {
  if (kinds_.empty()) return true;
  const Extent place = Extent::around(body.center, body.radius);
  std::uint64_t looks = 0;
  const bool is_taken = grid_->any_near(place, [&](std::size_t index, const Figure& figure) {
    ++looks;
    // Rounding may let a figure touch a disc whose extent it misses. Only some grids would see it.
    return grid_->is_in_the_way(index, body) && extent_of(figure).meets(place) && matters(index);
  });
  work_ += looks;

  // A wide scope may crowd the region into a few cells, or fill them with what does not matter.
  waste_ += std::max(looks, kFairLooks) - kFairLooks;
  if (waste_ > kLooksInAListing * rebuilding_work_ && !covers(concern_, scope_)) {
    rebuild(concern_, kCellsForManyUses);
  }
  return !is_taken;
}

bool Obstacles::any() const {
  for (std::size_t index = 0; index < kinds_.size(); ++index) {
    if (matters(index)) return true;
  }
  return false;
}

}  // namespace carom
