#include "dynamics/contact_memory.hpp"

#include <carom/limits.hpp>

#include "base/random.hpp"

namespace carom {
namespace {

constexpr ContactLoad kNoLoad;
constexpr std::uint64_t kNoBody = std::uint64_t{1} << 63U;  // No id has this bit.

std::uint32_t find_contact(const Interval& interval, std::uint32_t owner, std::uint64_t partner,
                           std::uint32_t feature = 0) {
  const State& state = interval.state;
  std::uint32_t at = state.bodies.history[interval.movers.mover[owner].row].first_contact;
  while (at != kNoContact &&
         (state.contacts[at].partner != partner || state.contacts[at].feature != feature))
    at = state.contacts[at].next;
  return at;
}

}  // namespace

std::uint64_t ContactMemory::key_of_partner(const Interval& interval, Contact::Kind kind,
                                            const Pair& pair) {
  if (kind == Contact::Kind::kSurface) return interval.neighbours.surface(pair.b).key;
  const LinkPair& meeting = interval.link_neighbours.pairs()[pair.b];
  const std::uint64_t link = interval.state.links.identity[meeting.link].number;
  const End& other = meeting.other();
  const std::uint64_t thing = other.moves() ? interval.state.bodies.identity[other.row].number
                                            : interval.neighbours.surface(meeting.surface).key;
  const std::uint64_t side = meeting.kind == LinkPair::Kind::kAlong ? 0 : 1U + meeting.end;
  return (keys_with_link(link, thing).first + std::uint64_t{3} * meeting.feature + side) | kNoBody;
}

std::pair<std::uint64_t, std::uint64_t> ContactMemory::keys_with_link(std::uint64_t link,
                                                                      std::uint64_t thing) {
  const std::uint64_t first = mix_bits(mix_bits(~link) + thing) | kNoBody;
  return {first, first + std::uint64_t{3} * limits::kMaxCorners * Polygon::kMostCorners};
}

const ContactLoad& ContactMemory::recall(const Interval& interval, Contact::Kind kind,
                                         const Pair& pair, std::uint32_t feature) {
  const std::uint32_t at =
      find_contact(interval, pair.a, partner_of(interval, kind, pair), feature);
  return at == kNoContact ? kNoLoad : interval.state.contacts[at].load;
}

void ContactMemory::recall_hulls(const Interval& interval, Contact& contact) {
  const State& state = interval.state;
  const std::uint64_t partner = interval.movers.id[contact.pair.b].value;
  contact.load = *contact.second = {};
  for (std::uint32_t at =
           state.bodies.history[interval.movers.mover[contact.pair.a].row].first_contact;
       at != kNoContact; at = state.contacts[at].next) {
    const RememberedContact& entry = state.contacts[at];
    if (entry.partner == partner)
      (entry.feature == contact.feature() ? contact.load : *contact.second) = entry.load;
  }
}

bool ContactMemory::has(const Interval& interval, Contact::Kind kind, const Pair& pair,
                        std::uint32_t feature) {
  return find_contact(interval, pair.a, partner_of(interval, kind, pair), feature) != kNoContact;
}

const ContactLoad& ContactMemory::Reader::search(const Interval& interval, const Pair& pair) {
  std::uint32_t at = find_contact(interval, pair.a, interval.movers.id[pair.b].value);
  if (at != kNoContact) {
    next_ = std::size_t{at} + 1;
  } else {
    at = find_contact(interval, pair.b, interval.movers.id[pair.a].value);
  }
  return at == kNoContact ? kNoLoad : interval.state.contacts[at].load;
}

void ContactMemory::forget(State& state, std::size_t kept) {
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
