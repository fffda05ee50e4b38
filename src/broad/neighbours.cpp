#include "broad/neighbours.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "base/room.hpp"
#include "base/sample.hpp"
#include "state/movers.hpp"

namespace carom {
namespace {

// A body that is deep inside more others than this is in a clump.
constexpr std::uint32_t kMostClumped = 16;
constexpr std::uint32_t kMostClumpedOfFew = 3;  // Where only a few of its pairs were listed.
// Clumps are only looked for beyond this many pairs, plus that many for each body.
constexpr std::size_t kPairsBeforeClumps = 100'000;
// A pair with a surface may become a support, which takes memory and time in every substep.
constexpr std::uint64_t kWorkOfSurfacePair = 50;
constexpr std::uint64_t kUsualSurfacePairs = 8;

double typical_speed(const Bodies& bodies, std::span<const std::uint32_t> rows) {
  const auto squared_speed = [&](std::size_t at) {
    return length_squared(bodies.motion[rows[at]].velocity);
  };
  if (rows.size() > CellGrid::kFew) return std::sqrt(Sample(rows.size(), squared_speed).median());
  // A bullet then widens every envelope, which among a few costs less than a sample.
  double sum = 0;
  for (std::size_t at = 0; at < rows.size(); ++at) sum += squared_speed(at);
  return std::sqrt(sum / static_cast<double>(rows.size()));
}

}  // namespace

void Neighbours::take_stock(const State& state, Budget& budget) {
  budget_ = &budget;
  ranges_ = {};
  wrapping_ = Wrapping(state.settings);
  // Each tile that an envelope spans would add an image of every neighbour.
  rule_.widest_margin =
      wrapping_.is_on() ? std::min(wrapping_.tile().x, wrapping_.tile().y) / 4 : Extent::kFar;
  scenery_.refresh(state);
  exclusions_.find(state);
}

void Neighbours::find(const State& state, std::span<const Vec2> accelerations, double duration,
                      Workers& workers, Budget& budget) {
  take_stock(state, budget);
  settled_.envelopes.clear();
  settled_.body_pairs.clear();
  settled_neighbours_.clear();
  list_movers(state.bodies);
  if (state.any_asleep()) drop_sleepers(state.bodies);
  envelop_movers(state.bodies, accelerations, duration, workers);
  if (state.links.rows() > 0) {
    for (const std::uint32_t row : rows_) {
      envelopes_by_row_[row].reach += state.bodies.history[row].leeway;
    }
  }
  pair_up(state, workers);
}

/// Numbers the movers in `rows_`, and lists the pairs of their `envelopes_by_row_`.
void Neighbours::pair_up(const State& state, Workers& workers) {
  index_.build(envelopes_by_row_, std::span(rows_).first(colliding_count_));
  refit(envelopes_, rows_.size());
  refill(movers_by_row_, state.bodies.rows(), Movers::kNone);
  for (std::uint32_t mover = 0; mover < rows_.size(); ++mover) {
    movers_by_row_[rows_[mover]] = mover;
    envelopes_[mover] = envelopes_by_row_[rows_[mover]];
  }
  renewed_.reset(rows_.size(), index_.typical_reach());

  if (long_pairs_.capacity() > body_pairs_.capacity()) body_pairs_.swap(long_pairs_);
  make_room(body_pairs_, rows_.size());
  const bool is_complete = index_.find_pairs(std::span(envelopes_).first(colliding_count_),
                                             wrapping_, workers, body_pairs_);
  find_surface_pairs(state.bodies, workers);
  drop_ignored_pairs(state.bodies);
  clumped_.clear();
  budget_->skipped_pairs |= !is_complete;
  if (!is_complete || body_pairs_.size() > kPairsBeforeClumps + kMostClumped * rows_.size()) {
    thin_out_clumps(state, is_complete ? kMostClumped : kMostClumpedOfFew);
  }
}

/// Bodies that were born in one place part as well with a few partners each as with all of them.
/// Those are drawn anew in each step.
void Neighbours::thin_out_clumps(const State& state, std::uint32_t most_overlaps) {
  const Bodies& bodies = state.bodies;
  refit(clumped_, rows_.size());
  for (const Pair& pair : body_pairs_) {
    const std::uint32_t a = rows_[pair.a];
    const std::uint32_t b = rows_[pair.b];
    const Vec2 offset =
        bodies.motion[a].position - bodies.motion[b].position - wrapping_.offset(pair.image);
    if (length_squared(offset) <
        square(0.9 * (thickness_of(bodies, a) + thickness_of(bodies, b)))) {
      ++clumped_[pair.a];
      ++clumped_[pair.b];
    }
  }
  for (std::uint32_t& overlaps : clumped_) {
    if (overlaps <= most_overlaps) overlaps = 0;
  }
  Random random(state.steps);
  budget_->skipped_pairs |=
      0 < std::erase_if(body_pairs_, [&](const Pair& pair) {
        const std::uint32_t fewer = std::min(clumped_[pair.a], clumped_[pair.b]);
        return fewer > kMostClumped && random.fraction() * fewer > kMostClumped;
      });
}

void Neighbours::list_movers(const Bodies& bodies) {
  refit(rows_, bodies.rows());
  std::uint32_t count = 0;
  std::uint32_t ignored_bits = 0;
  std::uint32_t next_row = 0;
  driven_rows_.clear();
  for (const Matter& matter : bodies.matter) {
    if (!matter.fixed && bodies.collides(next_row)) rows_[count++] = next_row;
    ignored_bits |= matter.filter.ignored_bits | matter.filter.family;
    if (matter.driven && !matter.fixed) driven_rows_.push_back(next_row);
    ++next_row;
  }
  any_ignores_ = ignored_bits != 0;
  colliding_count_ = count;
  rows_.resize(count);
  for (const bool sensors : {false, true}) {
    for (std::uint32_t row = 0; count < bodies.rows() && row < bodies.rows(); ++row) {
      if (!bodies.matter[row].fixed && !bodies.collides(row) && bodies.is_sensor(row) == sensors)
        rows_.push_back(row);
    }
  }
}

void Neighbours::drop_sleepers(const Bodies& bodies) {
  const auto sleeps = [&](std::uint32_t row) { return bodies.history[row].sleeps_in != 0; };
  const auto colliding_end = rows_.begin() + colliding_count_;
  const auto kept_end = std::remove_if(rows_.begin(), colliding_end, sleeps);
  colliding_count_ = static_cast<std::uint32_t>(kept_end - rows_.begin());
  rows_.erase(kept_end, colliding_end);
  std::erase_if(rows_, sleeps);
  std::erase_if(driven_rows_, sleeps);
}

void Neighbours::trace(const Bodies& bodies, std::span<Extent> ranges) {
  ranges_ = ranges;
  for (std::uint32_t mover = 0; !ranges.empty() && mover < rows_.size(); ++mover)
    widen_range(bodies, mover);
}

void Neighbours::widen_range(const Bodies& bodies, std::uint32_t mover) {
  const auto& [center, reach] = envelopes_[mover];
  ranges_[rows_[mover]].include(Extent::around(center, reach - bodies.matter[rows_[mover]].radius));
}

void Neighbours::envelop_movers(const Bodies& bodies, std::span<const Vec2> accelerations,
                                double duration, Workers& workers) {
  any_clamped_ = false;
  if (rows_.empty()) return;
  // Sensors have no say in the envelopes of other bodies.
  const auto sensors = std::partition_point(
      rows_.begin(), rows_.end(), [&](std::uint32_t row) { return !bodies.is_sensor(row); });
  const std::span<const std::uint32_t> solid =
      std::span{rows_.begin(), sensors == rows_.begin() ? rows_.end() : sensors};
  rule_.typical_travel = typical_speed(bodies, solid) * duration;
  const bool is_still = solid.size() >= EnvelopeRule::kLargeCrowd &&
                        rule_.typical_travel < EnvelopeRule::kStillTravel *
                                                   bodies.matter[solid[solid.size() / 2]].radius;
  rule_.spare_radius = is_still ? EnvelopeRule::kSpareRadiusIfStill : EnvelopeRule::kSpareRadius;

  refit(envelopes_by_row_, bodies.rows());
  workers.for_chunks(rows_.size(), [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
    const std::span<const std::uint32_t> rows = std::span(rows_).subspan(begin, end - begin);
    if (rule_.first(bodies, accelerations, rows, duration, envelopes_by_row_)) any_clamped_ = true;
  });
}

void Neighbours::find_surface_pairs(const Bodies& bodies, Workers& workers) {
  const std::size_t chunks = Workers::chunk_count(rows_.size());
  if (searches_by_chunk_.size() < chunks) searches_by_chunk_.resize(chunks);
  // Where the search stops depends on the threads, but the interval is then given up in any case.
  std::atomic<std::uint64_t> work = 0;
  workers.for_chunks(rows_.size(), [&](std::size_t chunk, std::uint32_t begin, std::uint32_t end) {
    auto& [candidates, pairs] = searches_by_chunk_[chunk];
    pairs.clear();
    make_room(pairs, (end - begin) / 4 + 1);
    for (std::uint32_t mover = begin; mover < end; ++mover) {
      const Envelope& envelope = envelopes_[mover];
      if (scenery_.is_clear(envelope)) continue;
      if (work > budget_->credit()) break;
      scenery_.search(envelope.extent(), candidates);
      const std::size_t usual = pairs.size() + kUsualSurfacePairs;
      scenery_.pick(candidates, envelope, bodies, rows_[mover], mover, pairs);
      if (candidates.size() <= kUsualSurfacePairs) continue;
      work += candidates.size() + kWorkOfSurfacePair * (std::max(pairs.size(), usual) - usual);
    }
  });
  budget_->spend(work);
  surface_pairs_.clear();
  make_room(surface_pairs_, rows_.size() / 16 + 1);
  for (const SurfaceSearch& search : std::span(searches_by_chunk_).first(chunks)) {
    make_room(surface_pairs_, surface_pairs_.size() + search.pairs.size());
    surface_pairs_.insert(surface_pairs_.end(), search.pairs.begin(), search.pairs.end());
  }
}

void Neighbours::drop_ignored_pairs(const Bodies& bodies) {
  const bool any_exceptions = !exclusions_.empty() || !driven_rows_.empty();
  if (!any_ignores_ && !any_exceptions) return;
  std::erase_if(body_pairs_, [&](const Pair& pair) {
    const Matter& a = bodies.matter[rows_[pair.a]];
    const Matter& b = bodies.matter[rows_[pair.b]];
    return !can_meet(a.filter, b.filter) || (a.driven && b.driven) ||
           exclusions_.contains(rows_[pair.a], rows_[pair.b]);
  });
  if (!any_exceptions) return;
  std::erase_if(surface_pairs_, [&](const Pair& pair) {
    const auto peg = bodies.find(scenery_[pair.b].target.body);
    return bodies.matter[rows_[pair.a]].driven ||
           exclusions_.is_snagged(rows_[pair.a], scenery_[pair.b].obstacle()) ||
           (peg && exclusions_.contains(rows_[pair.a], *peg));
  });
}

void Neighbours::add_pair(bool is_surface, const Pair& pair) {
  if (is_surface) return surface_pairs_.push_back(pair);
  // Those that meet across an edge come last.
  const auto in_one_tile = [](const Pair& each) { return each.image == Image{}; };
  body_pairs_.insert(std::ranges::partition_point(body_pairs_, in_one_tile), pair);
}

void Neighbours::find_movers(const Envelope& envelope, std::uint32_t owner,
                             std::vector<Pair>& pairs) {
  pairs.clear();
  Extent everyone = index_.extent();
  everyone.include(renewed_.extent());
  wrapping_.for_each_image(everyone, envelope.extent(), [&](Image image) {
    const Envelope seen = envelope.moved_by(-wrapping_.offset(image));
    const auto first = static_cast<std::ptrdiff_t>(pairs.size());
    budget_->spend(index_.probe(seen, owner, pairs));
    const auto is_outdated = [&](const Pair& pair) { return renewed_.contains(pair.b); };
    pairs.erase(std::remove_if(pairs.begin() + first, pairs.end(), is_outdated), pairs.end());
    budget_->spend(renewed_.probe(seen, owner, pairs));
    std::for_each(pairs.begin() + first, pairs.end(), [&](Pair& pair) { pair.image = image; });
  });
}

std::span<const Scenery::Candidate> Neighbours::search_scenery(const Envelope& envelope) {
  scenery_.search(envelope.extent(), candidates_);
  budget_->spend(candidates_.size());
  return candidates_;
}

void Neighbours::renew(const State& state, std::uint32_t mover, const Arc& arc, double duration,
                       std::size_t company) {
  const Matter& matter = state.bodies.matter[rows_[mover]];
  Envelope envelope = rule_.next(arc, matter.radius, duration, envelopes_[mover], company);
  if (state.links.rows() > 0) envelope.reach += state.bodies.history[rows_[mover]].leeway;
  envelopes_[mover] = envelope;
  if (!ranges_.empty()) widen_range(state.bodies, mover);

  surface_pairs_.clear();
  scenery_.pick(search_scenery(envelope), envelope, state.bodies, rows_[mover], mover,
                surface_pairs_);
  if (body_pairs_.capacity() > long_pairs_.capacity()) body_pairs_.swap(long_pairs_);
  body_pairs_.clear();
  if (state.bodies.collides(rows_[mover])) {
    budget_->spend(renewed_.insert(mover, envelope));
    // One in a clump would find it all again.
    if (!clumped_.empty() && clumped_[mover] > 0) {
      budget_->skipped_pairs = true;
    } else {
      find_movers(envelope, mover, body_pairs_);
    }
    std::erase_if(body_pairs_, [](const Pair& pair) { return pair.a == pair.b; });
  }
  drop_ignored_pairs(state.bodies);
}

}  // namespace carom
