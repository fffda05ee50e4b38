#include "gas/proxy_kernel.hpp"

#include <algorithm>
#include <limits>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gas/proxy_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"
#include "base/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

using Floats = hn::CappedTag<float, 8>;
using Singles = hn::Vec<Floats>;
using Wholes = hn::RebindToSigned<Floats>;
constexpr std::size_t kFloatWidth = hn::MaxLanes(Floats{});

// Covers the rounding of both proxies, and of all that is worked out from them.
constexpr float kRounding = 0x1p-19F;

HWY_INLINE Singles each(float value) { return hn::Set(Floats{}, value); }

struct Proxies {
  Singles x, y, travel_x, travel_y, radius;
};

HWY_INLINE Proxies each(const Proxy& proxy) {
  return {each(proxy.x), each(proxy.y), each(proxy.travel_x), each(proxy.travel_y),
          each(proxy.radius)};
}

HWY_INLINE Proxies proxies_from(const ProxyTable& table, std::size_t slot) {
  const Floats floats;
  return {hn::LoadU(floats, table.x + slot), hn::LoadU(floats, table.y + slot),
          hn::LoadU(floats, table.travel_x + slot), hn::LoadU(floats, table.travel_y + slot),
          hn::LoadU(floats, table.radius + slot)};
}

/// Any proxy that comes near one of these is about as far from the origin, so rounds as much.
HWY_INLINE Proxies padded(Proxies own, const ProxyTable& table) {
  const float scale = 1 + 4 * table.longest;
  own.radius += (hn::Abs(own.x) + hn::Abs(own.y) + each(scale)) * each(kRounding);
  return own;
}

/// The lanes in which two proxies touch at some time from `now` to 1. This may round differently on
/// each target, since all that differs then is which misses get a closer look.
HWY_INLINE std::uint32_t touching(const Proxies& own, const Proxies& other, Singles now) {
  const Singles x = own.x - other.x;
  const Singles y = own.y - other.y;
  const Singles closing_x = other.travel_x - own.travel_x;
  const Singles closing_y = other.travel_y - own.travel_y;
  // If they travel alike this is not a number, for which `greater` gives its second argument.
  const Singles nearest = hn::MulAdd(x, closing_x, y * closing_y) /
                          hn::MulAdd(closing_x, closing_x, closing_y * closing_y);
  const Singles time = lesser(greater(nearest, now), each(1));
  const Singles miss_x = hn::NegMulAdd(closing_x, time, x);
  const Singles miss_y = hn::NegMulAdd(closing_y, time, y);
  const Singles reach = own.radius + other.radius;
  return static_cast<std::uint32_t>(
      bits_of(Floats{}, miss_x * miss_x <= hn::NegMulAdd(miss_y, miss_y, reach * reach)));
}

/// It notes even a test that saw nothing. A store whose place depended on that would hold up the
/// loads of the next.
HWY_INLINE void note(PacketTests& tests, std::size_t& count, std::size_t own,
                     std::size_t first_other, std::uint32_t seen) {
  const std::size_t at = count++ % PacketTests::kMost;
  tests.taken[at].own = static_cast<std::uint32_t>(own);
  tests.taken[at].first_other = static_cast<std::uint32_t>(first_other);
  tests.seen[at] = static_cast<std::uint8_t>(seen);
}

/// Consecutive slots, and the cells in which their partners must have started.
struct Packet {
  static constexpr std::size_t kParts = kPacket / kFloatWidth;

  std::array<Proxies, kParts> proxies;
  std::array<std::int32_t, kPacket> left, right, bottom;

  // NOLINTNEXTLINE(*-member-init)
  HWY_INLINE Packet(const ProxyTable& table, std::size_t first) {
    // A blank slot gets index 0.
    const auto store_index = [](Singles place, std::uint32_t last, std::int32_t* to) HWY_ATTR {
      const Singles clamped = lesser(greater(place, each(0)), each(static_cast<float>(last)));
      hn::StoreU(hn::ConvertTo(Wholes{}, clamped), Wholes{}, to);
    };
    for (std::size_t part = 0, at = 0; part < kParts; ++part, at += kFloatWidth) {
      const Proxies own = proxies_from(table, first + at);
      proxies[part] = padded(own, table);
      const Singles reach = own.radius + each(table.reach);
      const Singles cells = each(ProxyTable::kCellsInUnit);
      store_index((own.x + lesser(own.travel_x, each(0)) - reach) * cells, table.columns - 2,
                  &left[at]);
      store_index((own.x + greater(own.travel_x, each(0)) + reach) * cells, table.columns - 2,
                  &right[at]);
      store_index(own.y + greater(own.travel_y, each(0)) + reach, table.lines - 1, &bottom[at]);
    }
  }

  /// Tries each against the slot that is as far after `first` as it is after its own first.
  HWY_INLINE std::uint32_t test(const ProxyTable& table, std::size_t first) const {
    std::uint32_t pairs = 0;
    for (std::size_t part = 0, at = 0; part < kParts; ++part, at += kFloatWidth) {
      pairs |= touching(proxies[part], proxies_from(table, first + at), each(0)) << at;
    }
    return pairs;
  }
};

/// Neighbours in a line have their partners side by side too. So a packet slides along each line,
/// from where the first of its discs needs it to where the last does.
std::uint32_t cull_line_lanes(const ProxyTable& shared_table, std::uint32_t own_line,
                              std::uint32_t begin, PacketTests& tests) {
  const ProxyTable table = shared_table;
  const std::size_t end = table.starts[(own_line + 1) * table.columns - 1];
  std::size_t count = 0;
  std::size_t first = begin;
  for (; first < end && count < PacketTests::kMost / 4; first += kPacket) {
    Packet packet(table, first);
    const auto last = static_cast<std::int32_t>(std::min<std::size_t>(end - first, kPacket) - 1);
    for (std::int32_t blank = last + 1; blank < std::int32_t{kPacket}; ++blank) {
      packet.left[blank] = table.columns - 1;
    }
    const std::int32_t bottom = *std::max_element(packet.bottom.begin(), packet.bottom.end());
    for (auto line = static_cast<std::int32_t>(own_line); line <= bottom; ++line) {
      const std::uint32_t* const starts = table.starts + std::size_t{table.columns} * line;
      std::int32_t from = std::numeric_limits<std::int32_t>::max();
      std::int32_t to = 0;
      for (std::int32_t at = 0; at < std::int32_t{kPacket}; ++at) {
        to = std::max(to, static_cast<std::int32_t>(starts[packet.right[at] + 1]) - at);
      }
      if (line == static_cast<std::int32_t>(own_line)) {
        from = static_cast<std::int32_t>(first + 1);
      } else {
        for (std::int32_t at = 0; at < std::int32_t{kPacket}; ++at) {
          from = std::min(from, static_cast<std::int32_t>(starts[packet.left[at]]) - at);
        }
      }
      for (std::size_t other = from; other < static_cast<std::size_t>(to); ++other) {
        note(tests, count, first, other, packet.test(table, other));
      }
    }
  }
  tests.count = count;
  return static_cast<std::uint32_t>(std::min(first, end));
}

/// Calls `visit(first, end)` for the slots of each line of a query.
template <typename Visit>
HWY_INLINE void for_each_line(const ProxyTable& table, const Query& query, const Visit& visit) {
  const std::uint32_t* left = table.starts + std::size_t{table.columns} * query.top + query.left;
  const std::size_t width = query.right + 1 - query.left;
  for (std::int32_t lines = query.bottom - query.top; lines >= 0; --lines, left += table.columns) {
    visit(left[0], left[width]);
  }
}

void cull_queries_lanes(const ProxyTable& shared_table, std::span<const Query> queries,
                        PacketTests& tests) {
  const ProxyTable table = shared_table;
#ifndef __wasm__  // There it would be a load, and cost more than it saves.
  for (const Query& query : queries) {
    for_each_line(table, query, [&](std::size_t first, std::size_t) {
      for (const float* column : {table.x, table.y, table.travel_x, table.travel_y, table.radius}) {
        prefetch(column[first + kPacket / 2]);
      }
    });
  }
#endif

  std::size_t count = 0;
  for (std::size_t index = 0; index < queries.size(); ++index) {
    const Query& query = queries[index];
    const Singles now = each(query.now);
    const Proxies a = padded(each(query.proxies[0]), table);
    const Proxies b = padded(each(query.proxies[1]), table);
    // One test of an empty run is cheaper than a mispredicted branch.
    const auto test_run = [&](std::uint32_t first, std::uint32_t end) HWY_ATTR {
      do {
        std::uint32_t near_a = 0;
        std::uint32_t near_b = 0;
        for (std::size_t at = 0; at < kPacket; at += kFloatWidth) {
          const Proxies others = proxies_from(table, first + at);
          near_a |= touching(a, others, now) << at;
          near_b |= touching(b, others, now) << at;
        }
        const std::uint32_t not_own = ~(1U << std::min(query.slots[0] - first, kPacket) |
                                        1U << std::min(query.slots[1] - first, kPacket));
        note(tests, count, 2 * index, first, near_a & not_own);
        note(tests, count, 2 * index + 1, first, near_b & not_own);
        first += kPacket;
      } while (HWY_UNLIKELY(first < end));
    };
    for_each_line(table, query, test_run);
    if (HWY_UNLIKELY(table.first_oversize != table.end_of_oversize)) {
      test_run(table.first_oversize, table.end_of_oversize);
    }
    table.store(query.slots[1], query.proxies[1]);
    table.store(query.slots[0], query.proxies[0]);
  }
  tests.count = count;
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(cull_line_lanes);
HWY_EXPORT(cull_queries_lanes);

std::uint32_t cull_line(const ProxyTable& table, std::uint32_t line, std::uint32_t begin,
                        PacketTests& tests) {
  return HWY_DYNAMIC_DISPATCH(cull_line_lanes)(table, line, begin, tests);
}

void cull_queries(const ProxyTable& table, std::span<const Query> queries, PacketTests& tests) {
  HWY_DYNAMIC_DISPATCH(cull_queries_lanes)(table, queries, tests);
}

}  // namespace carom
#endif
