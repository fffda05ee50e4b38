#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "dynamics/contact.hpp"

namespace carom {

/// Carries the loads on contacts from one step to the next, in State::contacts. Each is filed under
/// its first mover, so that finding it is a walk along a few entries.
struct ContactMemory {
  /// No load, if the contact carried none. For two discs, use a Reader.
  static const ContactLoad& recall(const Interval& interval, Contact::Kind kind, const Pair& pair,
                                   std::uint32_t feature = 0);
  /// Both points of a contact between hulls.
  static void recall_hulls(const Interval& interval, Contact& contact);
  static bool has(const Interval& interval, Contact::Kind kind, const Pair& pair,
                  std::uint32_t feature);

  /// Recalls pairs of bodies. It is quickest if they come in the order that they were noted in, as
  /// most do.
  class Reader {
   public:
    [[gnu::always_inline]] const ContactLoad& recall(const Interval& interval, const Pair& pair) {
      const std::vector<RememberedContact>& contacts = interval.state.contacts;
      if (next_ < contacts.size() && contacts[next_].owner == interval.movers.id[pair.a] &&
          contacts[next_].partner == interval.movers.id[pair.b].value) {
        return contacts[next_++].load;
      }
      return search(interval, pair);
    }

   private:
    const ContactLoad& search(const Interval& interval, const Pair& pair);

    std::size_t next_ = 0;
  };

  /// The first and last key that the contacts of a link with one thing may have. `link` is its
  /// number, and `thing` that of a moving body, or a surface's key.
  static std::pair<std::uint64_t, std::uint64_t> keys_with_link(std::uint64_t link,
                                                                std::uint64_t thing);

  /// Forgets all but the first `kept`.
  static void forget(State& state, std::size_t kept);

  [[gnu::always_inline]] static void note(const Interval& interval, Contact::Kind kind,
                                          const Pair& pair, const ContactLoad& load,
                                          std::uint32_t feature = 0) {
    State& state = interval.state;
    std::uint32_t& first = state.bodies.history[interval.movers.mover[pair.a].row].first_contact;
    RememberedContact& contact = state.contacts.emplace_back();
    contact.owner = interval.movers.id[pair.a];
    contact.partner = partner_of(interval, kind, pair);
    contact.next = first;
    contact.feature = feature;
    contact.load = load;
    first = static_cast<std::uint32_t>(state.contacts.size() - 1);
  }

 private:
  [[gnu::always_inline]] static std::uint64_t partner_of(const Interval& interval,
                                                         Contact::Kind kind, const Pair& pair) {
    return kind == Contact::Kind::kBodies ? interval.movers.id[pair.b].value
                                          : key_of_partner(interval, kind, pair);
  }
  /// For a surface or a link. It never equals a body's id.
  static std::uint64_t key_of_partner(const Interval& interval, Contact::Kind kind,
                                      const Pair& pair);
};

}  // namespace carom
