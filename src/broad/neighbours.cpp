#include "broad/neighbours.hpp"

#include <algorithm>
#include <cstddef>

#include "base/sample.hpp"
#include "state/movers.hpp"

namespace carom {
namespace {

// An envelope's margin is how far the body's centre may stray from the envelope's. Wider ones list
// more pairs, and narrower ones are renewed more often; these choices only affect speed.

// The envelope leads the body by this share of its travel, which leaves room for a rebound.
constexpr double kLead = 0.25;
// Room to be knocked about: this share of the radius, and of a typical body's travel.
constexpr double kSpareRadius = 0.15;
constexpr double kSpareTravel = 0.75;
// In radii. A bullet crosses a crowd in a series of envelopes, not in one that covers it all.
constexpr double kWidestFirstMargin = 16;
constexpr double kNarrowestLimit = 4;
// The limit doubles while an envelope holds fewer neighbours than this, and otherwise halves.
constexpr std::size_t kGoodCompany = 16;

}  // namespace

inline Envelope Neighbours::envelope_for(const Arc& arc, double radius, double duration,
                                         double widest_margin) const {
  widest_margin = std::min(widest_margin, widest_margin_);
  const Vec2 travel = arc.velocity_at(duration / 2) * duration;
  // The last term keeps the margin above rounding, however far out the body is.
  const double spare = kSpareRadius * radius + std::min(kSpareTravel * typical_travel_, radius) +
                       largest_component(arc.position) * 0x1p-40;
  const double ahead = (1 - kLead) * length(travel);
  const double share = ahead > widest_margin ? widest_margin / ahead : 1;
  return {arc.position + travel * (kLead * share), radius + ahead * share + spare};
}

void Neighbours::find(const State& state, std::span<const Vec2> accelerations, double duration,
                      Workers& workers) {
  wrapping_ = Wrapping(state.settings);
  // Each tile that an envelope spans would add an image of every neighbour.
  widest_margin_ =
      wrapping_.is_on() ? std::min(wrapping_.tile().x, wrapping_.tile().y) / 4 : Extent::kFar;
  scenery_.refresh(state);
  list_movers(state.bodies);
  envelop_movers(state.bodies, accelerations, duration, workers);

  index_.build(envelopes_by_row_, std::span(rows_).first(colliding_count_));
  envelopes_.resize(rows_.size());
  movers_by_row_.assign(state.bodies.rows(), Movers::kNone);
  for (std::uint32_t mover = 0; mover < rows_.size(); ++mover) {
    movers_by_row_[rows_[mover]] = mover;
    envelopes_[mover] = envelopes_by_row_[rows_[mover]];
  }
  renewed_.reset(rows_.size(), index_.typical_reach());

  index_.find_pairs(std::span(envelopes_).first(colliding_count_), wrapping_, workers, body_pairs_);
  drop_ignored_pairs(state.bodies);
  find_surface_pairs(state.bodies, workers);
}

void Neighbours::list_movers(const Bodies& bodies) {
  rows_.resize(bodies.rows());
  std::uint32_t count = 0;
  std::uint32_t ignored_bits = 0;
  std::uint32_t next_row = 0;
  for (const Matter& matter : bodies.matter) {
    if (!matter.fixed && matter.collides) rows_[count++] = next_row;
    ignored_bits |= matter.filter.ignored_bits;
    ++next_row;
  }
  any_ignores_ = ignored_bits != 0;
  colliding_count_ = count;
  rows_.resize(count);
  for (std::uint32_t row = 0; count < bodies.rows() && row < bodies.rows(); ++row) {
    if (!bodies.matter[row].fixed && !bodies.matter[row].collides) rows_.push_back(row);
  }
}

void Neighbours::envelop_movers(const Bodies& bodies, std::span<const Vec2> accelerations,
                                double duration, Workers& workers) {
  if (rows_.empty()) return;
  const Sample speeds(rows_.size(),
                      [&](std::size_t at) { return length(bodies.motion[rows_[at]].velocity); });
  typical_travel_ = speeds.median() * duration;

  envelopes_by_row_.resize(bodies.rows());
  workers.for_chunks(rows_.size(), [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
    for (const std::uint32_t row : std::span(rows_).subspan(begin, end - begin)) {
      const Arc arc{bodies.motion[row].position, bodies.motion[row].velocity, accelerations[row]};
      const double radius = bodies.matter[row].radius;
      envelopes_by_row_[row] = envelope_for(arc, radius, duration, kWidestFirstMargin * radius);
    }
  });
}

void Neighbours::find_surface_pairs(const Bodies& bodies, Workers& workers) {
  surface_pairs_by_chunk_.resize(Workers::chunk_count(rows_.size()));
  workers.for_chunks(rows_.size(), [&](std::size_t chunk, std::uint32_t begin, std::uint32_t end) {
    std::vector<Pair>& pairs = surface_pairs_by_chunk_[chunk];
    pairs.clear();
    for (std::uint32_t mover = begin; mover < end; ++mover) {
      if (!scenery_.may_meet(envelopes_[mover])) continue;
      scenery_.probe(envelopes_[mover], bodies.matter[rows_[mover]], mover, pairs);
    }
  });
  surface_pairs_.clear();
  for (const std::vector<Pair>& pairs : surface_pairs_by_chunk_) {
    surface_pairs_.insert(surface_pairs_.end(), pairs.begin(), pairs.end());
  }
}

void Neighbours::drop_ignored_pairs(const Bodies& bodies) {
  if (!any_ignores_) return;
  std::erase_if(body_pairs_, [&](const Pair& pair) {
    return !can_meet(bodies.matter[rows_[pair.a]].filter, bodies.matter[rows_[pair.b]].filter);
  });
}

void Neighbours::renew(const State& state, std::uint32_t mover, const Arc& arc, double duration,
                       std::size_t company) {
  const Matter& matter = state.bodies.matter[rows_[mover]];
  const double old_margin = envelopes_[mover].reach - matter.radius;
  const double limit = company < kGoodCompany ? 2 * old_margin : old_margin / 2;
  const Envelope envelope =
      envelope_for(arc, matter.radius, duration, std::max(limit, kNarrowestLimit * matter.radius));
  envelopes_[mover] = envelope;

  surface_pairs_.clear();
  scenery_.probe(envelope, matter, mover, surface_pairs_);
  body_pairs_.clear();
  if (!matter.collides) return;

  renewed_.insert(mover, envelope);
  Extent everyone = index_.extent();
  everyone.include(renewed_.extent());
  wrapping_.for_each_image(everyone, envelope.extent(), [&](Image image) {
    const Envelope seen = envelope.moved_by(-wrapping_.offset(image));
    const auto first = static_cast<std::ptrdiff_t>(body_pairs_.size());
    index_.probe(seen, mover, body_pairs_);
    const auto is_outdated = [&](const Pair& pair) { return renewed_.contains(pair.b); };
    body_pairs_.erase(std::remove_if(body_pairs_.begin() + first, body_pairs_.end(), is_outdated),
                      body_pairs_.end());
    renewed_.probe(seen, mover, body_pairs_);
    std::for_each(body_pairs_.begin() + first, body_pairs_.end(),
                  [&](Pair& pair) { pair.image = image; });
  });
  std::erase_if(body_pairs_, [](const Pair& pair) { return pair.a == pair.b; });
  drop_ignored_pairs(state.bodies);
}

}  // namespace carom
