#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "broad/scenery.hpp"

namespace carom {

/// The scenery, filed on a map with a cell for every few discs of a gas. Each cell lists what is
/// within a margin of it, so a typical disc needs only the cell that it is in. That takes a
/// twentieth of the time of a search of the tree, which is left for the large and the fast.
class StaticGrid {
 public:
  /// Surfaces in a row that share a box, such as a segment and its posts.
  struct Piece {
    std::uint32_t first;
    std::uint32_t count;

    friend auto operator<=>(const Piece&, const Piece&) = default;
  };
  /// A disc whose centre stays in a box.
  struct Place {
    Duo middle;
    Duo half_size;
    double radius;

    [[nodiscard]] double reach() const { return larger_of(half_size) + radius; }
    [[nodiscard]] DuoBox box() const {
      return DuoBox{middle - half_size, middle + half_size}.widened_by(radius);
    }
  };
  /// What a look at one cell saw.
  struct Glance {
    std::uint32_t packet;
    std::uint32_t lanes;  // A bit for each that is near. With none, nothing in the cell is.
  };

  void refresh(const State& state);

  [[nodiscard]] const Scenery& scenery() const { return scenery_; }
  /// Whether a glance sees all that is near a place.
  [[nodiscard]] bool suffices_to_glance(const Place& place) const {
    const Duo beyond = most(off_planes_.low - place.middle, place.middle - off_planes_.high);
    return larger_of(most(beyond, place.half_size + (place.radius - margin_))) < 0;
  }
  /// It does not branch on what it sees, so one need not wait for the one before.
  [[nodiscard, gnu::always_inline]] Glance glance(const Place& place) const {
    const Point middle = on_map(place.middle);
    const std::uint32_t at = first_packets_[cell_at(middle)];
    const Packet& packet = packets_[at];
    return {at, lanes_near(packet, middle, place) | (packet.next != 0 ? kMorePackets : 0)};
  }
  /// These two append the pieces that may be near a place, each once.
  void list(Glance glance, const Place& place, std::vector<Piece>& pieces) const;
  void search(const Place& place, std::vector<Scenery::Candidate>& scratch,
              std::vector<Piece>& pieces) const;

 private:
  static constexpr std::uint32_t kLanes = 4;
  static constexpr std::uint32_t kMorePackets = 1U << kLanes;
  // Along the map's longer side. The sum of two gaps then fits in 16 bits.
  static constexpr double kUnitsOnMap = 16'000;
  using Point [[gnu::vector_size(8)]] = std::int32_t;
  using Words [[gnu::vector_size(16)]] = std::int32_t;
  /// A point for each lane, in the map's units: its x and its y by turns.
  using Corners [[gnu::vector_size(16)]] = std::int16_t;

  /// Four pieces and their boxes, in one cache line.
  struct alignas(64) Packet {
    Corners low;
    Corners high;
    std::array<std::uint32_t, kLanes> firsts;
    std::array<std::uint8_t, kLanes> counts;  // 0 in an empty lane.
    std::uint32_t next;                       // Of the same cell, or 0.
  };

  void lay_out_cells();
  [[nodiscard]] bool file_pieces();
  [[nodiscard]] bool is_near(Piece piece, Point corner) const;
  void file(Piece piece, const DuoBox& box, std::uint32_t& first_packet);
  template <typename Visit>
  void for_each_cell(const DuoBox& box, const Visit& visit) const;

  /// The nearest point of the map, rounded down.
  [[nodiscard]] Point on_map(Duo point) const {
    return __builtin_convertvector(least(most((point - origin_) * per_unit_, no_units_), size_),
                                   Point);
  }
  [[nodiscard]] std::uint32_t cell_at(Point point) const {
    const Point cell = point >> cell_bits_;
    return static_cast<std::uint32_t>(cell[1] * columns_ + cell[0]);
  }
  /// It takes the disc for an octagon.
  [[nodiscard, gnu::always_inline]] std::uint32_t lanes_near(const Packet& packet, Point middle,
                                                             const Place& place) const {
    static_assert(std::endian::native == std::endian::little);
    const auto in_every_lane = [](Point point) {
      return std::bit_cast<Corners>(Words{} + (point[0] | point[1] << 16U));
    };
    const auto larger = [](Corners a, Corners b) { return a < b ? b : a; };
    const Corners center = in_every_lane(middle);
    const Corners half = in_every_lane(__builtin_convertvector(place.half_size * per_unit_, Point));
    const auto gaps = std::bit_cast<Words>(
        larger(larger(packet.low - center, center - packet.high) - half, Corners{}));
    const Words x = gaps & 0xffff;
    const Words y = gaps >> 16;
    // Rounding adds less than two units to a gap, and takes less than one from the radius.
    const auto reach = static_cast<std::int32_t>(place.radius * per_unit_) + 3;
    const Words is_far = (x > reach) | (y > reach) | (x + y > (reach * 182 >> 7U) + 3);
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(~is_far & Words{1, 2, 4, 8});
    const std::uint64_t both = halves[0] | halves[1];
    return static_cast<std::uint32_t>(both | both >> 32U);
  }

  Scenery scenery_;
  std::optional<std::uint64_t> version_;
  std::size_t wanted_cells_ = 0;
  double margin_ = 0;    // Negative if only the tree will do.
  DuoBox off_planes_{};  // What is more than that within the bounds.
  Duo origin_{};
  double per_unit_ = 0;
  Duo no_units_{};  // A constant would be clamped to with branches.
  Duo size_{};      // In units.
  std::int32_t cell_bits_ = 0;
  std::int32_t columns_ = 0;
  std::vector<std::uint32_t> first_packets_;  // By cell.
  std::vector<Packet> packets_;               // The first is empty.
};

}  // namespace carom
