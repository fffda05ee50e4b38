#pragma once

#include <cstdint>
#include <vector>

#include "solve/leg.hpp"

namespace carom {

/// Carries the loads on lasting contacts from one step to the next, in State::contacts. Each is
/// filed under one body, the older of two, so that finding it is a scan of a few entries.
class ContactMemory {
 public:
  struct Key {
    std::uint32_t row = 0;
    std::uint64_t partner = 0;
  };

  static Key key_of_bodies(const Leg& leg, const Pair& pair);
  static Key key_of_surface(const Leg& leg, const Pair& pair);
  /// No load, if the contact carried none.
  static ContactLoad recall(const State& state, Key key);

  void note(Key key, const ContactLoad& load) { notes_.push_back({key, load}); }
  /// Replaces what the state remembers with what was noted since the last time.
  void commit(State& state);

 private:
  struct Note {
    Key key;
    ContactLoad load;
  };
  std::vector<Note> notes_;
};

}  // namespace carom
