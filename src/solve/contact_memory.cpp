#include "solve/contact_memory.hpp"

#include <algorithm>
#include <span>

namespace carom {

ContactMemory::Key ContactMemory::key_of_bodies(const Leg& leg, const Pair& pair) {
  const auto [older, newer] =
      std::minmax(leg.movers.mover[pair.a].row, leg.movers.mover[pair.b].row);
  return {older, leg.state.bodies.identity[newer].number};
}

ContactMemory::Key ContactMemory::key_of_surface(const Leg& leg, const Pair& pair) {
  return {leg.movers.mover[pair.a].row, leg.neighbours.surface(pair.b).key};
}

ContactLoad ContactMemory::recall(const State& state, Key key) {
  const History& history = state.bodies.history[key.row];
  for (const RememberedContact& contact :
       std::span(state.contacts).subspan(history.first_contact, history.contact_count)) {
    if (contact.partner == key.partner) return contact.load;
  }
  return {};
}

void ContactMemory::commit(State& state) {
  if (notes_.empty() && state.contacts.empty()) return;
  std::vector<History>& histories = state.bodies.history;
  for (History& history : histories) history.contact_count = 0;
  for (const Note& note : notes_) ++histories[note.key.row].contact_count;

  std::uint32_t next = 0;
  for (History& history : histories) {
    history.first_contact = next;
    next += history.contact_count;
    history.contact_count = 0;
  }
  state.contacts.resize(next);
  for (const Note& note : notes_) {
    History& history = histories[note.key.row];
    state.contacts[history.first_contact + history.contact_count++] = {note.key.partner, note.load};
  }
  notes_.clear();
}

}  // namespace carom
