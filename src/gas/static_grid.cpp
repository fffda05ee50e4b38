#include "gas/static_grid.hpp"

#include <carom/limits.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/room.hpp"
#include "base/sort.hpp"

namespace carom {
namespace {

// Of a cell's side. A disc of a gas that covers a third of the map reaches about as far.
constexpr double kMarginInCells = 0.45;
// A disc that reaches further than this many margins searches the tree.
constexpr double kFarthestInMargins = 4;
// A smaller cell would be mostly rounding.
constexpr double kMostCellsInRow = 900;
// A maze is not worth filing. It takes more than these for each cell.
constexpr std::size_t kMostTestsForCell = 64;
constexpr std::size_t kMostPacketsForCell = 4;
constexpr std::int16_t kOffMap = 32'000;

bool are_of_one_segment(const Surface& a, const Surface& b) {
  return a.target.wall && a.target.wall == b.target.wall && a.target.part == b.target.part;
}

}  // namespace

void StaticGrid::refresh(const State& state) {
  // In steps, so that bodies can come and go.
  const std::size_t wanted_cells = std::bit_floor(state.bodies.rows() + 2) / 2;
  if (version_ == state.scenery_version && wanted_cells_ == wanted_cells) return;
  scenery_.refresh(state);
  version_ = state.scenery_version;
  wanted_cells_ = wanted_cells;
  margin_ = -1;
  if (scenery_.beside_planes().empty()) return;
  lay_out_cells();
  if (!file_pieces()) margin_ = -1;
  off_planes_ = duo_box(scenery_.within_planes()).widened_by(-margin_);
}

/// The map reaches a margin beyond the scenery, so what is off it may as well be on its edge.
void StaticGrid::lay_out_cells() {
  DuoBox area = duo_box(scenery_.extent());
  // So that it has an area, however far from the origin it is.
  area = area.widened_by(0x1p-20 * larger_of(magnitudes(area.low) + magnitudes(area.high)) +
                         limits::kMinLength);
  const Duo size = area.high - area.low;
  const auto cells = static_cast<double>(wanted_cells_);
  const double side =
      std::clamp(std::sqrt(size[0] * size[1] / cells),
                 larger_of(size) / std::min(cells, kMostCellsInRow), larger_of(size));
  margin_ = kMarginInCells * side;
  area = area.widened_by(1.1 * margin_);
  // A cell is a power of two units wide.
  const double most_units = side * kUnitsOnMap / larger_of(area.high - area.low);
  cell_bits_ = std::ilogb(most_units);
  per_unit_ = (1 << cell_bits_) / side;
  origin_ = area.low;
  size_ = (area.high - area.low) * per_unit_;
  columns_ = (on_map(area.high)[0] >> cell_bits_) + 1;
  refill(first_packets_, cell_at(on_map(area.high)) + 1, 0);
}

template <typename Visit>
void StaticGrid::for_each_cell(const DuoBox& box, const Visit& visit) const {
  const Point first = on_map(box.low) >> cell_bits_;
  const Point last = on_map(box.high) >> cell_bits_;
  for (std::int32_t row = first[1]; row <= last[1]; ++row) {
    for (std::int32_t column = first[0]; column <= last[0]; ++column)
      visit(Point{column, row} << cell_bits_);
  }
}

/// Returns false if there are too many.
bool StaticGrid::file_pieces() {
  refill(packets_, 1, Packet{Corners{} + kOffMap, Corners{} + kOffMap, {}, {}, 0});
  std::size_t tests = 0;
  for (std::uint32_t next = scenery_.plane_count(); next < scenery_.count();) {
    Piece piece{next, 0};
    Extent extent;
    do {
      extent.include(extent_of(scenery_[next++].shape));
      ++piece.count;
    } while (next < scenery_.count() && are_of_one_segment(scenery_[piece.first], scenery_[next]));

    for_each_cell(duo_box(extent).widened_by(1.01 * margin_), [&](Point corner) {
      ++tests;
      if (is_near(piece, corner)) file(piece, duo_box(extent), first_packets_[cell_at(corner)]);
    });
    if (tests > kMostTestsForCell * first_packets_.size() ||
        packets_.size() > kMostPacketsForCell * first_packets_.size())
      return false;
  }
  return true;
}

/// Whether it may be within the margin of the cell that has this corner.
bool StaticGrid::is_near(Piece piece, Point corner) const {
  const double half_side = (1 << cell_bits_) / per_unit_ / 2;
  const Duo middle = origin_ + __builtin_convertvector(corner, Duo) / per_unit_ + half_side;
  for (std::uint32_t surface = piece.first; surface < piece.first + piece.count; ++surface) {
    if (is_within(scenery_[surface].shape, vec2(middle), 1.42 * (half_side + margin_))) return true;
  }
  return false;
}

void StaticGrid::file(Piece piece, const DuoBox& box, std::uint32_t& first_packet) {
  if (first_packet == 0 || packets_[first_packet].counts.back() > 0) {
    make_room(packets_, packets_.size() + 1);
    packets_.push_back(packets_[0]);
    packets_.back().next =
        std::exchange(first_packet, static_cast<std::uint32_t>(packets_.size() - 1));
  }
  Packet& packet = packets_[first_packet];
  const auto lane = std::ranges::find(packet.counts, 0) - packet.counts.begin();
  for (const int axis : {0, 1}) {
    packet.low[2 * lane + axis] = static_cast<std::int16_t>(on_map(box.low)[axis]);
    packet.high[2 * lane + axis] = static_cast<std::int16_t>(on_map(box.high)[axis]);
  }
  packet.firsts[lane] = piece.first;
  packet.counts[lane] = static_cast<std::uint8_t>(piece.count);
}

void StaticGrid::list(Glance glance, const Place& place, std::vector<Piece>& pieces) const {
  const Packet* packet = &packets_[glance.packet];
  for (std::uint32_t lanes = glance.lanes & ~kMorePackets;;) {
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      pieces.push_back({packet->firsts[lane], packet->counts[lane]});
    }
    if (packet->next == 0) return;
    packet = &packets_[packet->next];
    lanes = lanes_near(*packet, on_map(place.middle), place);
  }
}

void StaticGrid::search(const Place& place, std::vector<Scenery::Candidate>& scratch,
                        std::vector<Piece>& pieces) const {
  const DuoBox box = place.box();
  if (!duo_box(scenery_.within_planes()).surrounds(box))
    pieces.push_back({0, scenery_.plane_count()});
  if (!duo_box(scenery_.extent()).meets(box)) return;
  if (place.reach() > kFarthestInMargins * margin_ || place.reach() * per_unit_ > kUnitsOnMap / 2) {
    scenery_.search(extent_of(box), scratch);
    for (const Scenery::Candidate& candidate : scratch) {
      if (candidate.surface >= scenery_.plane_count()) pieces.push_back({candidate.surface, 1});
    }
    return;
  }
  const auto earlier = std::ssize(pieces);
  for_each_cell(box, [&](Point corner) {
    const std::uint32_t packet = first_packets_[cell_at(corner)];
    list({packet, lanes_near(packets_[packet], on_map(place.middle), place)}, place, pieces);
  });
  sort_fully(pieces.begin() + earlier, pieces.end());
  pieces.erase(std::unique(pieces.begin() + earlier, pieces.end()), pieces.end());
}

}  // namespace carom
