#include "gas/proxy_grid.hpp"

#include <carom/limits.hpp>

#include <bit>
#include <cstring>
#include <numeric>

#include "base/room.hpp"
#include "base/sample.hpp"

namespace carom {
namespace {

// A line is as high as this many typical radii and travels. The fastest disc of a large gas travels
// four times as far as a typical one, and three such lines then cover most searches.
constexpr double kRadiiInLine = 2.2;
constexpr double kTravelsInLine = 5;
// But no less than this many spacings, or the cells would be mostly empty.
constexpr double kSpacingsInLine = 1.5;
// A disc that would reach further than this many lines is outsize. Every search looks at all of
// those, so if there are more than a few, the lines are made higher.
constexpr double kOutsizeReach = 1;
constexpr std::uint32_t kMostOutsize = 32;
constexpr std::size_t kFirstLeads = 256;  // More than a gas has at a time.
// In lines. It keeps every square within single precision.
constexpr double kFarthestLines = 0x1p40;

/// A box around nearly all of the flyers, however far a few have strayed.
Extent crowded_area(std::span<const Flyer> flyers) {
  constexpr double kSpreadsFromMiddle = 0.8;
  const Sample xs(flyers.size(), [&](std::size_t at) { return flyers[at].position[0]; });
  const Sample ys(flyers.size(), [&](std::size_t at) { return flyers[at].position[1]; });
  const Vec2 middle{xs.median(), ys.median()};
  const Vec2 half = Vec2{xs.spread(), ys.spread()} * kSpreadsFromMiddle;
  return {middle - half, middle + half};
}

double line_height_for(std::span<const Flyer> flyers, Vec2 size, double duration) {
  const Sample heights(flyers.size(), [&](std::size_t at) {
    return kRadiiInLine * flyers[at].radius +
           kTravelsInLine * larger_of(magnitudes(flyers[at].velocity)) * duration;
  });
  const auto count = static_cast<double>(flyers.size());
  const double spacing = std::max(std::sqrt(size.x * size.y / count), (size.x + size.y) / count);
  return std::max(heights.median(), kSpacingsInLine * spacing);
}

}  // namespace

bool ProxyGrid::begin(std::span<Flyer> flyers, const Extent& area, double duration) {
  const Extent crowded = crowded_area(flyers).clipped_to(area);
  const Vec2 size{std::max(crowded.high.x - crowded.low.x, 0.0),
                  std::max(crowded.high.y - crowded.low.y, 0.0)};
  duration_ = duration;
  steps_per_second_ = 1 / duration;
  flyers_ = flyers;
  work_ = next_line_ = next_slot_ = 0;
  search_count_ = 0;
  is_swamped_ = false;
  double line_height = line_height_for(flyers, size, duration);
  constexpr int kMostDoublings = 4;
  for (int doublings = 0; doublings <= kMostDoublings; ++doublings, line_height *= 2) {
    rule(flyers.size(), {crowded.low, crowded.low + size}, line_height);
    if (count_by_cell(flyers, kOutsizeReach * line_height) > kMostOutsize) continue;
    file(flyers);
    note_reaches();
    return is_sound();
  }
  return false;
}

void ProxyGrid::rule(std::size_t count, const Extent& area, double line_height) {
  const Duo per_length = Duo{1, 1} / line_height;
  const Duo cells_per_length = per_length * Duo{Page::kCellsInUnit, 1};
  const Duo cells = duo(area.high - area.low) * cells_per_length;
  const Duo last_cell{std::floor(cells[0]), std::floor(cells[1])};
  ruling_ = {duo(area.low), per_length, per_length * duration_, cells_per_length, Duo{}, last_cell};
  page_.columns = static_cast<std::uint32_t>(last_cell[0]) + 2;
  page_.lines = static_cast<std::uint32_t>(last_cell[1]) + 1;

  // The sampled area wavers from step to step, so there is room for the most cells that it can
  // have.
  constexpr double kCellsForDisc = Page::kCellsInUnit / square(kSpacingsInLine);
  starts_.clear();
  make_room(starts_, static_cast<std::size_t>(static_cast<double>(count) * kCellsForDisc));
  // One more cell for the outsize discs, and the two ends.
  refit(starts_, std::size_t{page_.columns} * page_.lines + 3);
  page_.starts = starts_.data();

  const std::size_t slots = count + std::size_t{kGlance} * (page_.lines + 1);
  refit(strokes_, 5 * slots);
  refit(flyers_by_slot_, slots);
  page_.x = strokes_.data();
  page_.y = page_.x + slots;
  page_.travel_x = page_.y + slots;
  page_.travel_y = page_.travel_x + slots;
  page_.radius = page_.travel_y + slots;
}

/// Leaves each flyer's cell in its slot. Returns how many are outsize.
std::uint32_t ProxyGrid::count_by_cell(std::span<Flyer> flyers, double outsize_reach) {
  const Ruling ruling = ruling_;
  const std::uint32_t columns = page_.columns;
  const std::uint32_t outsize_cell = columns * page_.lines;
  std::uint32_t* const counts = starts_.data() + 2;
  double reach = 0;
  double longest = 0;
  Duo farthest{};
  for (Flyer& flyer : flyers) {
    const Cell place = ruling.cell_at(flyer.position);
    std::uint32_t cell = place.line * columns + place.column;
    const double its_reach = reach_of(flyer);
    if (its_reach > outsize_reach) [[unlikely]] {
      cell = outsize_cell;
      longest = std::max(longest, its_reach);
    } else {
      reach = std::max(reach, its_reach);
    }
    farthest = most(farthest, magnitudes(flyer.position));
    flyer.slot = cell;
    ++counts[cell];
  }
  for (std::uint32_t line = 1; line <= page_.lines; ++line) counts[line * columns - 1] = kGlance;
  reach_ = reach;
  longest_ = std::max(reach, longest);
  farthest_ = larger_of(farthest);
  return counts[outsize_cell];
}

/// The rest of a counting sort. The counts are two places late, and each pass moves them up by one.
void ProxyGrid::file(std::span<Flyer> flyers) {
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::uint32_t* const next_slots = starts_.data() + 1;
  page_.first_outsize = starts_[starts_.size() - 2];
  page_.end_of_outsize = starts_.back();

  const Ruling ruling = ruling_;
  const Page page = page_;
  std::uint32_t index = 0;
  for (Flyer& flyer : flyers) {
    const std::uint32_t slot = next_slots[flyer.slot]++;
    const Stroke stroke = ruling.stroke_of(flyer);
    page.draw(slot, stroke);
    page.radius[slot] = stroke.radius;
    flyer.slot = slot;
    flyers_by_slot_[slot] = index++;
  }

  for (std::uint32_t line = 1; line <= page_.lines; ++line) {
    std::uint32_t& next = next_slots[line * page_.columns - 1];
    for (float* const column : {page_.x, page_.y}) std::fill_n(column + next, kGlance, kBlank);
    next += kGlance;
  }
  // look_ahead() draws the outsize discs one by one.
  std::fill(page_.x + page_.first_outsize, page_.x + page_.end_of_outsize + kGlance, kBlank);
}

template <typename LeadAt>
void ProxyGrid::list_leads(const LeadAt& lead_at) {
  static_assert(std::endian::native == std::endian::little);
  const std::size_t taken = std::min(glances_.count, Glances::kMost);
  std::memset(&glances_.seen[taken], 0, sizeof(std::uint64_t));
  std::size_t count = 0;
  for (std::size_t first = 0; first < taken; first += sizeof(std::uint64_t)) {
    std::uint64_t word = 0;
    std::memcpy(&word, &glances_.seen[first], sizeof word);
    if (count + 64 > leads_.size()) [[unlikely]]
      refit(leads_, 2 * count + kFirstLeads);
    for (; word != 0; word &= word - 1) {
      const auto bit = static_cast<std::uint32_t>(std::countr_zero(word));
      leads_[count++] = lead_at(glances_.taken[first + bit / kGlance], bit % kGlance);
    }
  }
  lead_count_ = count;
  work_ += glances_.count;
  is_swamped_ = is_swamped_ || glances_.count > Glances::kMost;
  for (const Lead& lead : leads()) {
    prefetch(flyers_[lead.a]);
    prefetch(flyers_[lead.b]);
  }
}

bool ProxyGrid::look_ahead() {
  if (next_line_ == page_.lines) {
    if (next_slot_ == page_.end_of_outsize) return false;
    const Flyer& outsize = flyers_[flyers_by_slot_[next_slot_++]];
    plan(outsize, outsize, outsize.swept(duration_), 0);
    look_around();
    return true;
  }

  next_slot_ = glance_ahead(page_, next_line_, next_slot_, glances_);
  list_leads([&](const Glances::Glance& glance, std::uint32_t bit) {
    return Lead{0, flyers_by_slot_[glance.own + bit], flyers_by_slot_[glance.first_other + bit]};
  });
  if (next_slot_ == starts_[(next_line_ + 1) * page_.columns - 1]) {
    ++next_line_;
    next_slot_ += kGlance;
  }
  return true;
}

void ProxyGrid::look_around() {
  glance_around(page_, std::span(searches_).first(search_count_), glances_);
  search_count_ = 0;
  list_leads([&](const Glances::Glance& glance, std::uint32_t bit) {
    const std::uint32_t search = glance.own / 2;
    return Lead{search, flyers_by_slot_[searches_[search].slots[glance.own % 2]],
                flyers_by_slot_[glance.first_other + bit]};
  });
}

void ProxyGrid::widen_for(const Flyer& flyer) {
  if (flyer.slot < page_.first_outsize) reach_ = std::max(reach_, reach_of(flyer));
  longest_ = std::max(longest_, reach_of(flyer));
  note_reaches();
}

void ProxyGrid::note_reaches() {
  // A disc's position rounds a little at each of its impacts.
  padded_reach_ = reach_ * (1 + 0x1p-20) + largest_component(vec2(ruling_.origin)) * 0x1p-40;
  const double lines = padded_reach_ * ruling_.per_length[0];
  const double rounding = (lines + page_.columns + page_.lines) * 0x1p-19;
  page_.reach = static_cast<float>(std::min(lines + rounding, kFarthestLines));
  page_.longest = static_cast<float>(std::min(longest_ * ruling_.per_length[0], kFarthestLines));
}

bool ProxyGrid::is_sound() const {
  // Half is left for what gravity adds.
  return (farthest_ + longest_) * ruling_.per_length[0] < kFarthestLines &&
         std::max(farthest_ + longest_, longest_ / duration_) < limits::kMaxMagnitude / 2;
}

}  // namespace carom
