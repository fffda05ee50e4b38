#include "dynamics/contact_memory.hpp"

namespace carom {
namespace {

constexpr ContactLoad kNoLoad;

std::uint32_t find_contact(const State& state, ContactMemory::Key key) {
  std::uint32_t at = state.bodies.history[key.row].first_contact;
  while (at != kNoContact && state.contacts[at].partner != key.partner)
    at = state.contacts[at].next;
  return at;
}

}  // namespace

ContactMemory::Key ContactMemory::key_of_surface(const Interval& interval, const Pair& pair) {
  return {interval.movers.mover[pair.a].row, interval.neighbours.surface(pair.b).key};
}

ContactLoad ContactMemory::recall(const State& state, Key key) {
  const std::uint32_t at = find_contact(state, key);
  return at == kNoContact ? kNoLoad : state.contacts[at].load;
}

const ContactLoad& ContactMemory::Reader::search(const Interval& interval, const Pair& pair) {
  const auto find_under = [&](std::uint32_t owner, std::uint32_t partner) {
    return find_contact(interval.state,
                        {interval.movers.mover[owner].row, interval.movers.id[partner].value});
  };
  std::uint32_t at = find_under(pair.a, pair.b);
  if (at != kNoContact) {
    next_ = std::size_t{at} + 1;
  } else {
    at = find_under(pair.b, pair.a);
  }
  return at == kNoContact ? kNoLoad : interval.state.contacts[at].load;
}

ContactMemory::ContactMemory(State& state, std::size_t kept) : state_(state) {
  std::vector<RememberedContact>& contacts = state.contacts;
  if (kept == 0 && !contacts.empty()) {
    contacts.clear();
    for (History& history : state.bodies.history) history.first_contact = kNoContact;
  }
  for (; contacts.size() > kept; contacts.pop_back()) {
    const auto row = state.bodies.find(contacts.back().owner);
    if (row && state.bodies.history[*row].first_contact == contacts.size() - 1) {
      state.bodies.history[*row].first_contact = contacts.back().next;
    }
  }
}

}  // namespace carom
