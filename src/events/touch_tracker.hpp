#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/workers.hpp"
#include "broad/envelope_index.hpp"
#include "events/contact_finder.hpp"
#include "events/event_list.hpp"

namespace carom {

/// Tells of each `touch` and `release` in a step, and keeps Events::touching.
class TouchTracker {
 public:
  /// After the step.
  void update(State& state, const ContactIndexes& indexes, Workers& workers, EventList& events);

 private:
  /// It changes with whatever the user does that can end or begin a contact between sleepers.
  using Stamp = std::array<std::uint64_t, 5>;

  /// Returns whether any body is not still.
  bool mark_still(const State& state);
  [[nodiscard]] bool is_still(const State& state, BodyId body) const;
  [[nodiscard]] bool is_still(const State& state, const Link& link) const;
  [[nodiscard]] bool is_still(const State& state, Party party) const;
  void find_among_bodies(const State& state, Workers& workers);
  void find_on_links(const State& state);
  void compare(const State& state, EventList& events);
  void tell_touches(const State& state, EventList& events);

  // What is *still* is just as it was at the last update, so that its contacts are too.
  std::optional<Stamp> stamp_;
  bool is_scenery_still_ = false;
  std::vector<std::uint8_t> still_;  // By row.

  ContactFinder finder_;
  EnvelopeIndex index_;
  std::vector<Envelope> envelopes_by_row_;
  std::vector<Envelope> envelopes_;
  std::vector<std::uint32_t> rows_;
  std::vector<Pair> pairs_ = roomy_list<Pair>();
  std::vector<Touching> found_ = roomy_list<Touching>();
  std::vector<Pairing> touching_;
  std::vector<std::pair<const Touching*, double>> begun_;  // With their times.
};

}  // namespace carom
