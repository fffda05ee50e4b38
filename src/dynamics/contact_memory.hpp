#pragma once

#include <cstddef>
#include <cstdint>

#include "dynamics/interval.hpp"

namespace carom {

/// Carries the loads on lasting contacts from one step to the next, in State::contacts. Each is
/// filed under one of its bodies, so that finding it is a walk along a few entries.
class ContactMemory {
 public:
  struct Key {
    std::uint32_t row = 0;
    std::uint64_t partner = 0;
  };

  static Key key_of_surface(const Interval& interval, const Pair& pair);
  /// No load, if the contact carried none.
  static ContactLoad recall(const State& state, Key key);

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

  /// Forgets all but the first `kept`, to be told anew.
  ContactMemory(State& state, std::size_t kept);
  void note(Key key, const ContactLoad& load) {
    note(key.row, state_.bodies.identity[key.row].id, key.partner, load);
  }
  void note(const Movers& movers, const Pair& bodies, const ContactLoad& load) {
    note(movers.mover[bodies.a].row, movers.id[bodies.a], movers.id[bodies.b].value, load);
  }

 private:
  [[gnu::always_inline]] void note(std::uint32_t row, BodyId owner, std::uint64_t partner,
                                   const ContactLoad& load) {
    std::uint32_t& first = state_.bodies.history[row].first_contact;
    RememberedContact& contact = state_.contacts.emplace_back();
    contact.owner = owner;
    contact.partner = partner;
    contact.next = first;
    contact.load = load;
    first = static_cast<std::uint32_t>(state_.contacts.size() - 1);
  }

  State& state_;
};

}  // namespace carom
