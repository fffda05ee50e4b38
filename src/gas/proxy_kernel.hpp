// The inner loops of a gas: which paths come near each other, in single precision.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace carom {

/// Proxies are tested in packets of this many.
constexpr std::uint32_t kPacket = 8;

/// A rough copy of a path, in the units of a ProxyTable: lengths in lines, and times in steps.
struct Proxy {
  float x, y;  // At time 0.
  float travel_x, travel_y;
  float radius;
};

/// Proxies in *slots*, sorted by the cell that their discs started in. Cells are numbered along
/// *lines*, and those at the edges go on without end. Each line ends in one more cell, with a
/// packet of blank slots, so that no test sees two lines.
struct ProxyTable {
  static constexpr float kCellsInUnit = 4;  // Along a line. A line is 1 high.

  float* x;  // Not a number in a blank slot.
  float* y;
  float* travel_x;
  float* travel_y;
  float* radius;
  const std::uint32_t* starts;  // For each cell its first slot.
  std::uint32_t columns;        // With the blank one.
  std::uint32_t lines;
  // The slots of the *oversize* discs, which come last.
  std::uint32_t first_oversize;
  std::uint32_t end_of_oversize;
  float reach;    // No other disc gets further from its start, on either axis.
  float longest;  // The same for all discs.

  /// A slot's radius never changes.
  void store(std::size_t slot, const Proxy& proxy) const {
    x[slot] = proxy.x;
    y[slot] = proxy.y;
    travel_x[slot] = proxy.travel_x;
    travel_y[slot] = proxy.travel_y;
  }
};

/// New proxies for two slots, and where to look for what they may meet.
struct Query {
  std::array<Proxy, 2> proxies;
  std::array<std::uint32_t, 2> slots;
  float now;
  std::int32_t left, top, right, bottom;  // Cells, with both ends included.
};

/// What a series of tests saw: a bit for each pair that may meet. Rounding only adds to those.
struct PacketTests {
  struct Test {
    std::uint32_t own;
    std::uint32_t first_other;  // A slot.
  };
  /// If there are more than this, the later ones replace the earlier.
  static constexpr std::size_t kMost = 2048;

  std::size_t count = 0;
  std::array<Test, kMost> taken{};
  std::array<std::uint8_t, kMost + sizeof(std::uint64_t)> seen{};  // With room for a last word.
};

/// Tries slots of one line, from `begin` on, against all later ones but the oversize, for the whole
/// step. Returns where it stopped. Bit n pairs the nth slots after `own` and after `first_other`.
std::uint32_t cull_line(const ProxyTable& table, std::uint32_t line, std::uint32_t begin,
                        PacketTests& tests);

/// For each query in turn, tries its proxies against its cells and the oversize discs, and then
/// stores them. A test's `own` counts the proxies.
void cull_queries(const ProxyTable& table, std::span<const Query> queries, PacketTests& tests);

}  // namespace carom
