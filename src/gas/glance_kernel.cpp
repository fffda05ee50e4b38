#include "gas/glance_kernel.hpp"

#include <algorithm>
#include <limits>

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gas/glance_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/lanes-inl.hpp"
#include "base/prefetch.hpp"
#include "base/quads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

using Wholes = hn::RebindToSigned<Floats>;

// Covers the rounding of both strokes, and of all that is worked out from them.
constexpr float kBlur = 0x1p-19F;

HWY_INLINE Singles each(float value) { return hn::Set(Floats{}, value); }

struct Strokes {
  Singles x, y, travel_x, travel_y, radius;
};

HWY_INLINE Strokes each(const Stroke& stroke) {
  return {each(stroke.x), each(stroke.y), each(stroke.travel_x), each(stroke.travel_y),
          each(stroke.radius)};
}

HWY_INLINE Strokes strokes_from(const Page& page, std::size_t slot) {
  const Floats floats;
  return {hn::LoadU(floats, page.x + slot), hn::LoadU(floats, page.y + slot),
          hn::LoadU(floats, page.travel_x + slot), hn::LoadU(floats, page.travel_y + slot),
          hn::LoadU(floats, page.radius + slot)};
}

/// Any stroke that comes near one of these is about as far from the origin, so rounds as much.
HWY_INLINE Strokes padded(Strokes own, const Page& page) {
  const float scale = 1 + 4 * page.longest;
  own.radius += (hn::Abs(own.x) + hn::Abs(own.y) + each(scale)) * each(kBlur);
  return own;
}

/// The lanes in which two strokes touch at some time from `now` to 1. This may round differently on
/// each target, since all that differs then is which misses get a closer look.
HWY_INLINE std::uint32_t touching(const Strokes& own, const Strokes& other, Singles now) {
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
      bits_in(miss_x * miss_x <= hn::NegMulAdd(miss_y, miss_y, reach * reach)));
}

/// It notes even a glance that saw nothing. A store whose place depended on that would hold up the
/// loads of the next.
HWY_INLINE void note(Glances& glances, std::size_t& count, std::size_t own, std::size_t first_other,
                     std::uint32_t seen) {
  const std::size_t at = count++ % Glances::kMost;
  glances.taken[at].own = static_cast<std::uint32_t>(own);
  glances.taken[at].first_other = static_cast<std::uint32_t>(first_other);
  glances.seen[at] = static_cast<std::uint8_t>(seen);
}

/// A glance's worth of slots, and the cells in which their partners must have started.
struct Company {
  static constexpr std::size_t kParts = kGlance / kFloatWidth;

  std::array<Strokes, kParts> strokes;
  std::array<std::int32_t, kGlance> left, right, bottom;

  // NOLINTNEXTLINE(*-member-init)
  HWY_INLINE Company(const Page& page, std::size_t first) {
    // A blank slot gets index 0.
    const auto store_index = [](Singles place, std::uint32_t last, std::int32_t* to) HWY_ATTR {
      const Singles clamped = lesser(greater(place, each(0)), each(static_cast<float>(last)));
      hn::StoreU(hn::ConvertTo(Wholes{}, clamped), Wholes{}, to);
    };
    for (std::size_t part = 0, at = 0; part < kParts; ++part, at += kFloatWidth) {
      const Strokes own = strokes_from(page, first + at);
      strokes[part] = padded(own, page);
      const Singles reach = own.radius + each(page.reach);
      const Singles cells = each(Page::kCellsInUnit);
      store_index((own.x + lesser(own.travel_x, each(0)) - reach) * cells, page.columns - 2,
                  &left[at]);
      store_index((own.x + greater(own.travel_x, each(0)) + reach) * cells, page.columns - 2,
                  &right[at]);
      store_index(own.y + greater(own.travel_y, each(0)) + reach, page.lines - 1, &bottom[at]);
    }
  }

  /// Tries each against the slot that is as far after `first` as it is after its own first.
  HWY_INLINE std::uint32_t glance(const Page& page, std::size_t first) const {
    std::uint32_t pairs = 0;
    for (std::size_t part = 0, at = 0; part < kParts; ++part, at += kFloatWidth) {
      pairs |= touching(strokes[part], strokes_from(page, first + at), each(0)) << at;
    }
    return pairs;
  }
};

/// Neighbours in a line have their partners side by side too. So a company slides along each line,
/// from where the first of its discs needs it to where the last does.
std::uint32_t glance_ahead_lanes(const Page& shared_page, std::uint32_t own_line,
                                 std::uint32_t begin, Glances& glances) {
  const Page page = shared_page;
  const std::size_t end = page.starts[(own_line + 1) * page.columns - 1];
  std::size_t count = 0;
  std::size_t first = begin;
  for (; first < end && count < Glances::kMost / 4; first += kGlance) {
    Company company(page, first);
    const auto last = static_cast<std::int32_t>(std::min<std::size_t>(end - first, kGlance) - 1);
    for (std::int32_t blank = last + 1; blank < std::int32_t{kGlance}; ++blank) {
      company.left[blank] = page.columns - 1;
    }
    const std::int32_t bottom = *std::max_element(company.bottom.begin(), company.bottom.end());
    for (auto line = static_cast<std::int32_t>(own_line); line <= bottom; ++line) {
      const std::uint32_t* const starts = page.starts + std::size_t{page.columns} * line;
      std::int32_t from = std::numeric_limits<std::int32_t>::max();
      std::int32_t to = 0;
      for (std::int32_t at = 0; at < std::int32_t{kGlance}; ++at) {
        to = std::max(to, static_cast<std::int32_t>(starts[company.right[at] + 1]) - at);
      }
      if (line == static_cast<std::int32_t>(own_line)) {
        from = static_cast<std::int32_t>(first + 1);
      } else {
        for (std::int32_t at = 0; at < std::int32_t{kGlance}; ++at) {
          from = std::min(from, static_cast<std::int32_t>(starts[company.left[at]]) - at);
        }
      }
      for (std::size_t other = from; other < static_cast<std::size_t>(to); ++other) {
        note(glances, count, first, other, company.glance(page, other));
      }
    }
  }
  glances.count = count;
  return static_cast<std::uint32_t>(std::min(first, end));
}

/// Calls `visit(first, end)` for the slots of each line of a search.
template <typename Visit>
HWY_INLINE void for_each_line(const Page& page, const Search& search, const Visit& visit) {
  const std::uint32_t* left = page.starts + std::size_t{page.columns} * search.top + search.left;
  const std::size_t width = search.right + 1 - search.left;
  for (std::int32_t lines = search.bottom - search.top; lines >= 0; --lines, left += page.columns) {
    visit(left[0], left[width]);
  }
}

void glance_around_lanes(const Page& shared_page, std::span<const Search> searches,
                         Glances& glances) {
  const Page page = shared_page;
#ifndef __wasm__  // There it would be a load, and cost more than it saves.
  for (const Search& search : searches) {
    for_each_line(page, search, [&](std::size_t first, std::size_t) {
      for (const float* column : {page.x, page.y, page.travel_x, page.travel_y, page.radius}) {
        prefetch(column[first + kGlance / 2]);
      }
    });
  }
#endif

  std::size_t count = 0;
  for (std::size_t index = 0; index < searches.size(); ++index) {
    const Search& search = searches[index];
    const Singles now = each(search.now);
    const Strokes a = padded(each(search.strokes[0]), page);
    const Strokes b = padded(each(search.strokes[1]), page);
    // One glance at an empty run is cheaper than a mispredicted branch.
    const auto glance_along = [&](std::uint32_t first, std::uint32_t end) HWY_ATTR {
      do {
        std::uint32_t near_a = 0;
        std::uint32_t near_b = 0;
        for (std::size_t at = 0; at < kGlance; at += kFloatWidth) {
          const Strokes others = strokes_from(page, first + at);
          near_a |= touching(a, others, now) << at;
          near_b |= touching(b, others, now) << at;
        }
        const std::uint32_t strangers = ~(1U << std::min(search.slots[0] - first, kGlance) |
                                          1U << std::min(search.slots[1] - first, kGlance));
        note(glances, count, 2 * index, first, near_a & strangers);
        note(glances, count, 2 * index + 1, first, near_b & strangers);
        first += kGlance;
      } while (HWY_UNLIKELY(first < end));
    };
    for_each_line(page, search, glance_along);
    if (HWY_UNLIKELY(page.first_outsize != page.end_of_outsize)) {
      glance_along(page.first_outsize, page.end_of_outsize);
    }
    page.draw(search.slots[1], search.strokes[1]);
    page.draw(search.slots[0], search.strokes[0]);
  }
  glances.count = count;
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(glance_ahead_lanes);
HWY_EXPORT(glance_around_lanes);

std::uint32_t glance_ahead(const Page& page, std::uint32_t line, std::uint32_t begin,
                           Glances& glances) {
  return HWY_DYNAMIC_DISPATCH(glance_ahead_lanes)(page, line, begin, glances);
}

void glance_around(const Page& page, std::span<const Search> searches, Glances& glances) {
  HWY_DYNAMIC_DISPATCH(glance_around_lanes)(page, searches, glances);
}

}  // namespace carom
#endif
