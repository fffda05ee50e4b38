#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/arena_list.hpp"
#include "broad/adjacency.hpp"
#include "solve/event_queue.hpp"
#include "solve/forecast.hpp"
#include "solve/lasting_contacts.hpp"
#include "solve/leg.hpp"
#include "solve/links/link_forecast.hpp"

namespace carom {

/// Keeps every coming event of a leg in the queue.
class Schedule {
 public:
  /// Predicts for everything, with each batch in its first slice.
  void begin(const Leg& leg, const Shortlist& shortlist, LastingContacts& contacts);

  /// Predicts for movers whose paths have just changed. After an impact that includes their held
  /// neighbours, so that a blow travels through a crowd as a wave of impacts.
  void predict(const Leg& leg, LastingContacts& contacts, std::span<const std::uint32_t> movers,
               double now, bool after_impact);
  /// The same for two free bodies that have just bounced apart, in the way of a gas.
  void predict_parting(const Leg& leg, LastingContacts& contacts, const Event& impact);
  /// Predicts for a batch that has just begun a slice.
  void predict_slice(const Leg& leg, LastingContacts& contacts, std::uint8_t rung, double now);
  /// Gives a mover a new envelope and new neighbours.
  void renew_envelope(const Leg& leg, LastingContacts& contacts, std::uint32_t mover, double now);

  /// The next event that no change of path has voided; null if there is none.
  const Event* peek(const Leg& leg) {
    const Event* next = queue_.peek();
    for (; next != nullptr && next->involves_link() && LinkForecast::is_void(leg, *next);
         next = queue_.peek()) {
      queue_.pop();
    }
    return next;
  }
  /// Starts to fetch what the next impacts will need, while this one is worked out.
  void look_ahead(const Leg& leg);
  void pop() { queue_.pop(); }

  /// It is built when first needed, which in a calm heap is never.
  const Adjacency& adjacency(const Leg& leg) {
    if (!has_adjacency_) list_neighbours(leg);
    return adjacency_;
  }

 private:
  [[gnu::always_inline]] void push(const std::optional<Event>& event) {
    if (event) queue_.push(*event);
  }
  void list_neighbours(const Leg& leg);
  void add_slice(const Leg& leg, LastingContacts& contacts, std::uint8_t rung, double now);
  template <typename PredictAt>
  void predict_each(const Leg& leg, std::size_t count, const PredictAt& predict_at);
  void predict_in_bulk(const Leg& leg, const Shortlist& shortlist, const LastingContacts& contacts);
  void predict_few(const Leg& leg, LastingContacts& contacts, std::span<const std::uint32_t> movers,
                   double now, bool after_impact);
  void predict_with_others(const Leg& leg, LastingContacts& contacts, std::uint32_t mover,
                           double now, bool after_impact);

  Adjacency adjacency_;
  bool has_adjacency_ = false;
  LinkForecast links_;
  EventQueue queue_;

  ArenaList<EventList> events_by_chunk_;
};

}  // namespace carom
