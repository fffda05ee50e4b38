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
// four times as far as a typical one, and three such lines then cover most queries.
constexpr double kRadiiInLine = 2.2;
constexpr double kTravelsInLine = 5;
// But no less than this many spacings, or the cells would be mostly empty.
constexpr double kSpacingsInLine = 1.5;
// A disc that would reach further than this many lines is oversize. Every query looks at all of
// those, so if there are more than a few, the lines are made higher.
constexpr double kOversizeReach = 1;
constexpr std::uint32_t kMostOversize = 32;
constexpr std::size_t kFirstCandidates = 256;  // More than a gas has at a time.
// In lines. It keeps every square within single precision.
constexpr double kFarthestLines = 0x1p40;

/// A box around nearly all of the particles, however far a few have strayed.
Extent crowded_area(std::span<const Particle> particles) {
  constexpr double kSpreadsFromMiddle = 0.8;
  const Sample xs(particles.size(), [&](std::size_t at) { return particles[at].position[0]; });
  const Sample ys(particles.size(), [&](std::size_t at) { return particles[at].position[1]; });
  const Vec2 middle{xs.median(), ys.median()};
  const Vec2 half = Vec2{xs.spread(), ys.spread()} * kSpreadsFromMiddle;
  return {middle - half, middle + half};
}

double line_height_for(std::span<const Particle> particles, Vec2 size, double duration) {
  const Sample heights(particles.size(), [&](std::size_t at) {
    return kRadiiInLine * particles[at].radius +
           kTravelsInLine * larger_of(magnitudes(particles[at].velocity)) * duration;
  });
  const auto count = static_cast<double>(particles.size());
  const double spacing = std::max(std::sqrt(size.x * size.y / count), (size.x + size.y) / count);
  return std::max(heights.median(), kSpacingsInLine * spacing);
}

}  // namespace

bool ProxyGrid::begin(std::span<Particle> particles, const Extent& area, double duration) {
  const Extent crowded = crowded_area(particles).clipped_to(area);
  const Vec2 size{std::max(crowded.high.x - crowded.low.x, 0.0),
                  std::max(crowded.high.y - crowded.low.y, 0.0)};
  duration_ = duration;
  steps_per_second_ = 1 / duration;
  particles_ = particles;
  work_ = next_line_ = next_slot_ = 0;
  query_count_ = 0;
  has_overflowed_ = false;
  double line_height = line_height_for(particles, size, duration);
  constexpr int kMostDoublings = 4;
  for (int doublings = 0; doublings <= kMostDoublings; ++doublings, line_height *= 2) {
    lay_out(particles.size(), {crowded.low, crowded.low + size}, line_height);
    if (count_by_cell(particles, kOversizeReach * line_height) > kMostOversize) continue;
    file(particles);
    note_reaches();
    return is_sound();
  }
  return false;
}

void ProxyGrid::lay_out(std::size_t count, const Extent& area, double line_height) {
  const Duo per_length = Duo{1, 1} / line_height;
  const Duo cells_per_length = per_length * Duo{ProxyTable::kCellsInUnit, 1};
  const Duo cells = duo(area.high - area.low) * cells_per_length;
  const Duo last_cell{std::floor(cells[0]), std::floor(cells[1])};
  layout_ = {duo(area.low), per_length, per_length * duration_, cells_per_length, Duo{}, last_cell};
  table_.columns = static_cast<std::uint32_t>(last_cell[0]) + 2;
  table_.lines = static_cast<std::uint32_t>(last_cell[1]) + 1;

  // The sampled area wavers from step to step, so there is room for the most cells that it can
  // have.
  constexpr double kCellsForDisc = ProxyTable::kCellsInUnit / square(kSpacingsInLine);
  starts_.clear();
  make_room(starts_, static_cast<std::size_t>(static_cast<double>(count) * kCellsForDisc));
  // One more cell for the oversize discs, and the two ends.
  refit(starts_, std::size_t{table_.columns} * table_.lines + 3);
  table_.starts = starts_.data();

  const std::size_t slots = count + std::size_t{kPacket} * (table_.lines + 1);
  refit(proxies_, 5 * slots);
  refit(particles_by_slot_, slots);
  table_.x = proxies_.data();
  table_.y = table_.x + slots;
  table_.travel_x = table_.y + slots;
  table_.travel_y = table_.travel_x + slots;
  table_.radius = table_.travel_y + slots;
}

/// Leaves each particle's cell in its slot. Returns how many are oversize.
std::uint32_t ProxyGrid::count_by_cell(std::span<Particle> particles, double oversize_reach) {
  const Layout layout = layout_;
  const std::uint32_t columns = table_.columns;
  const std::uint32_t oversize_cell = columns * table_.lines;
  std::uint32_t* const counts = starts_.data() + 2;
  double reach = 0;
  double longest = 0;
  Duo farthest{};
  for (Particle& particle : particles) {
    const Cell place = layout.cell_at(particle.position);
    std::uint32_t cell = place.line * columns + place.column;
    const double its_reach = reach_of(particle);
    if (its_reach > oversize_reach) [[unlikely]] {
      cell = oversize_cell;
      longest = std::max(longest, its_reach);
    } else {
      reach = std::max(reach, its_reach);
    }
    farthest = most(farthest, magnitudes(particle.position));
    particle.slot = cell;
    ++counts[cell];
  }
  for (std::uint32_t line = 1; line <= table_.lines; ++line) counts[line * columns - 1] = kPacket;
  reach_ = reach;
  longest_ = std::max(reach, longest);
  farthest_ = larger_of(farthest);
  return counts[oversize_cell];
}

/// The rest of a counting sort. The counts are two places late, and each pass moves them up by one.
void ProxyGrid::file(std::span<Particle> particles) {
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::uint32_t* const next_slots = starts_.data() + 1;
  table_.first_oversize = starts_[starts_.size() - 2];
  table_.end_of_oversize = starts_.back();

  const Layout layout = layout_;
  const ProxyTable table = table_;
  std::uint32_t index = 0;
  for (Particle& particle : particles) {
    const std::uint32_t slot = next_slots[particle.slot]++;
    const Proxy proxy = layout.proxy_of(particle);
    table.store(slot, proxy);
    table.radius[slot] = proxy.radius;
    particle.slot = slot;
    particles_by_slot_[slot] = index++;
  }

  for (std::uint32_t line = 1; line <= table_.lines; ++line) {
    std::uint32_t& next = next_slots[line * table_.columns - 1];
    for (float* const column : {table_.x, table_.y}) std::fill_n(column + next, kPacket, kBlank);
    next += kPacket;
  }
  // find_first_candidates() stores the oversize discs one by one.
  std::fill(table_.x + table_.first_oversize, table_.x + table_.end_of_oversize + kPacket, kBlank);
}

template <typename CandidateAt>
void ProxyGrid::list_candidates(const CandidateAt& candidate_at) {
  static_assert(std::endian::native == std::endian::little);
  const std::size_t taken = std::min(tests_.count, PacketTests::kMost);
  std::memset(&tests_.seen[taken], 0, sizeof(std::uint64_t));
  std::size_t count = 0;
  for (std::size_t first = 0; first < taken; first += sizeof(std::uint64_t)) {
    std::uint64_t word = 0;
    std::memcpy(&word, &tests_.seen[first], sizeof word);
    if (count + 64 > candidates_.size()) [[unlikely]]
      refit(candidates_, 2 * count + kFirstCandidates);
    for (; word != 0; word &= word - 1) {
      const auto bit = static_cast<std::uint32_t>(std::countr_zero(word));
      candidates_[count++] = candidate_at(tests_.taken[first + bit / kPacket], bit % kPacket);
    }
  }
  candidate_count_ = count;
  work_ += tests_.count;
  has_overflowed_ = has_overflowed_ || tests_.count > PacketTests::kMost;
  for (const Candidate& candidate : candidates()) {
    prefetch(particles_[candidate.a]);
    prefetch(particles_[candidate.b]);
  }
}

bool ProxyGrid::find_first_candidates() {
  if (next_line_ == table_.lines) {
    if (next_slot_ == table_.end_of_oversize) return false;
    const Particle& oversize = particles_[particles_by_slot_[next_slot_++]];
    plan(oversize, oversize, oversize.swept(duration_), 0);
    run_queries();
    return true;
  }

  next_slot_ = cull_line(table_, next_line_, next_slot_, tests_);
  list_candidates([&](const PacketTests::Test& test, std::uint32_t bit) {
    return Candidate{0, particles_by_slot_[test.own + bit],
                     particles_by_slot_[test.first_other + bit]};
  });
  if (next_slot_ == starts_[(next_line_ + 1) * table_.columns - 1]) {
    ++next_line_;
    next_slot_ += kPacket;
  }
  return true;
}

void ProxyGrid::run_queries() {
  cull_queries(table_, std::span(queries_).first(query_count_), tests_);
  query_count_ = 0;
  list_candidates([&](const PacketTests::Test& test, std::uint32_t bit) {
    const std::uint32_t query = test.own / 2;
    return Candidate{query, particles_by_slot_[queries_[query].slots[test.own % 2]],
                     particles_by_slot_[test.first_other + bit]};
  });
}

void ProxyGrid::widen_for(const Particle& particle) {
  if (particle.slot < table_.first_oversize) reach_ = std::max(reach_, reach_of(particle));
  longest_ = std::max(longest_, reach_of(particle));
  note_reaches();
}

void ProxyGrid::note_reaches() {
  // A disc's position rounds a little at each of its impacts.
  padded_reach_ = reach_ * (1 + 0x1p-20) + largest_component(vec2(layout_.origin)) * 0x1p-40;
  const double lines = padded_reach_ * layout_.per_length[0];
  const double rounding = (lines + table_.columns + table_.lines) * 0x1p-19;
  table_.reach = static_cast<float>(std::min(lines + rounding, kFarthestLines));
  table_.longest = static_cast<float>(std::min(longest_ * layout_.per_length[0], kFarthestLines));
}

bool ProxyGrid::is_sound() const {
  // Half is left for what gravity adds.
  return (farthest_ + longest_) * layout_.per_length[0] < kFarthestLines &&
         std::max(farthest_ + longest_, longest_ / duration_) < limits::kMaxMagnitude / 2;
}

}  // namespace carom
