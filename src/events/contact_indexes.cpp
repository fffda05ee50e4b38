#include "events/contact_indexes.hpp"

#include <algorithm>

#include "base/id_table.hpp"
#include "base/sort.hpp"

namespace carom {

void ContactIndexes::refresh(const State& state) {
  scenery_once_.run(state.scenery_version + 1, [&] { scenery_.refresh(state); });
  sleepers_once_.run(state.steps + 1, [&] {
    const std::vector<RememberedContact>& contacts = state.sleepers.contacts;
    sleepers_firsts_.clear();
    make_room(sleepers_firsts_, state.bodies.rows());
    for (auto at = static_cast<std::uint32_t>(contacts.size()); at-- > 0;) {
      if (!state.bodies.find(contacts[at].owner)) continue;
      const std::uint32_t slot = IdTable::slot_of(contacts[at].owner.value);
      if (slot >= sleepers_firsts_.size()) sleepers_firsts_.resize(slot + 1, kNoContact);
      sleepers_firsts_[slot] = at;
    }
  });
}

double ContactIndexes::load(const State& state, std::uint32_t row, std::uint64_t first,
                            std::uint64_t last) const {
  double force = 0;
  const auto add = [&](const RememberedContact& contact) {
    if (contact.partner >= first && contact.partner <= last) force += contact.load.normal_force;
  };
  const History& history = state.bodies.history[row];
  for (std::uint32_t at = history.first_contact; at != kNoContact; at = state.contacts[at].next)
    add(state.contacts[at]);

  const BodyId body = state.bodies.identity[row].id;
  const std::uint32_t slot = IdTable::slot_of(body.value);
  if (history.sleeps_in == 0 || slot >= sleepers_firsts_.size()) return force;
  // Those of one sleeper lie together.
  const std::vector<RememberedContact>& asleep = state.sleepers.contacts;
  for (std::size_t at = sleepers_firsts_[slot]; at < asleep.size() && asleep[at].owner == body;
       ++at)
    add(asleep[at]);
  return force;
}

bool ContactIndexes::have_struck(const State& state, Party a, Party b) const {
  struck_once_.run(state.steps + 1, [&] {
    const auto impacts = state.impacts.in_order();
    struck_.clear();
    make_room(struck_, impacts.size());
    for (const Impact& impact : impacts) struck_.push_back(touch_key_of(impact));
    sort_fully(struck_.begin(), struck_.end());
  });
  return std::ranges::binary_search(struck_, Pairing{a, b, {}}.touch_key());
}

}  // namespace carom
