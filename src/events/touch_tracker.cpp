#include "events/touch_tracker.hpp"

#include <algorithm>
#include <utility>

#include "base/room.hpp"

namespace carom {

void TouchTracker::update(State& state, const ContactIndexes& indexes, Workers& workers,
                          EventList& events) {
  if (!mark_still(state) && is_scenery_still_) return;
  found_.clear();
  finder_.begin(state, indexes, found_);
  find_among_bodies(state, workers);
  find_on_links(state);
  join_pieces(found_);
  compare(state, events);
  tell_touches(state, events);
  state.events.touching.swap(touching_);
}

bool TouchTracker::mark_still(const State& state) {
  const Bodies& bodies = state.bodies;
  const Stamp stamp{state.steps, state.layout_version, state.scenery_version, state.links.revision,
                    state.joints.revision};
  is_scenery_still_ = std::exchange(stamp_, stamp) == stamp;
  ++(*stamp_)[0];  // As the next step will leave it.

  bool any_restless = false;
  refit(still_, bodies.rows());
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    const bool has_stayed = bodies.motion[row].position == bodies.previous[row].position &&
                            bodies.motion[row].angle == bodies.previous[row].angle;
    const bool is_still = is_scenery_still_ && has_stayed && !bodies.is_awake(row);
    still_[row] = is_still ? 1 : 0;
    any_restless = any_restless || !is_still;
  }
  return any_restless;
}

bool TouchTracker::is_still(const State& state, BodyId body) const {
  const auto row = state.bodies.find(body);
  return row ? still_[*row] != 0 : is_scenery_still_;
}

bool TouchTracker::is_still(const State& state, const Link& link) const {
  return is_still(state, link.from.body) && is_still(state, link.to.body);
}

bool TouchTracker::is_still(const State& state, Party party) const {
  const Target target = party.target();
  const auto link = state.links.find(target.link);
  return link ? is_still(state, state.links.all[*link]) : is_still(state, target.body);
}

void TouchTracker::find_among_bodies(const State& state, Workers& workers) {
  const Bodies& bodies = state.bodies;
  refit(envelopes_by_row_, bodies.rows());
  rows_.clear();
  make_room(rows_, bodies.rows());
  for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
    if (bodies.matter[row].fixed) continue;
    if (still_[row] == 0) finder_.try_scenery(row);
    if (!bodies.collides(row)) continue;
    envelopes_by_row_[row] = {bodies.motion[row].position, ContactFinder::reach_of(bodies, row)};
    rows_.push_back(row);
  }
  index_.build(envelopes_by_row_, rows_);
  refit(envelopes_, rows_.size());
  for (std::size_t at = 0; at < rows_.size(); ++at) envelopes_[at] = envelopes_by_row_[rows_[at]];

  const Wrapping wrapping(state.settings);
  index_.find_pairs(envelopes_, wrapping, workers, pairs_);
  for (const Pair& pair : pairs_) {
    if (still_[rows_[pair.a]] == 0 || still_[rows_[pair.b]] == 0)
      finder_.try_bodies(rows_[pair.a], rows_[pair.b], wrapping.offset(pair.image));
  }
}

void TouchTracker::find_on_links(const State& state) {
  const Wrapping wrapping(state.settings);
  for (std::uint32_t link = 0; link < state.links.rows(); ++link) {
    if (!state.links.all[link].solid || state.links.is_hole(link)) continue;
    const bool is_link_still = is_still(state, state.links.all[link]);
    if (!is_link_still) finder_.try_link_with_scenery(link);
    const Envelope envelope = finder_.envelope_of_link(link);
    wrapping.for_each_image(index_.extent(), envelope.extent(), [&](Image image) {
      pairs_.clear();
      index_.probe(envelope.moved_by(-wrapping.offset(image)), link, pairs_);
      for (const Pair& pair : pairs_) {
        if (!is_link_still || still_[rows_[pair.b]] == 0)
          finder_.try_link(link, rows_[pair.b], wrapping.offset(image));
      }
    });
  }
}

/// Merges the contacts that were with those that are.
void TouchTracker::compare(const State& state, EventList& events) {
  touching_.clear();
  make_room(touching_, state.events.touching.size() + found_.size() + 1);
  begun_.clear();
  make_room(begun_, found_.size() + 1);
  auto next = found_.begin();
  const auto begin_next = [&] {
    touching_.push_back(*next);
    begun_.emplace_back(&*next++, events.end());
  };
  for (const Pairing& old : state.events.touching) {
    while (next != found_.end() && next->touch_key() < old.touch_key()) begin_next();
    if (next != found_.end() && next->touch_key() == old.touch_key()) {
      touching_.push_back({old.a, old.b, (next++)->point});
    } else if (is_still(state, old.a) && is_still(state, old.b)) {
      touching_.push_back(old);
    } else {
      events.add(EventType::kRelease, old, events.end());
    }
  }
  while (next != found_.end()) begin_next();
}

/// A contact that began with a landing has the time of its last impact.
void TouchTracker::tell_touches(const State& state, EventList& events) {
  if (begun_.empty()) return;
  const auto key_of_begun = [](const auto& begun) { return begun.first->touch_key(); };
  for (const Impact& impact : state.impacts.in_order()) {
    const Pairing::Key key = touch_key_of(impact);
    const auto found = std::ranges::lower_bound(begun_, key, {}, key_of_begun);
    if (found != begun_.end() && key_of_begun(*found) == key) found->second = impact.time;
  }
  for (const auto& [touch, time] : begun_)
    events.add(EventType::kTouch, *touch, time, touch->normal);
}

}  // namespace carom
