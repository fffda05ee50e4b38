#include "window/setup.hpp"

#include <carom/error.hpp>

#include <algorithm>
#include <utility>

namespace carom::app {

Change turn_of(const Knob& knob, double value) {
  return {.apply = [&knob, value](World& world, BodyId&) { knob.set(world, value); },
          .knob = &knob};
}

void Setup::add(Change change, std::uint64_t step) {
  entries_.push_back({std::move(change), step});
}

void Setup::forget_after(std::uint64_t step) {
  std::erase_if(entries_, [step](const Entry& entry) { return entry.step > step; });
}

void Setup::forget_turns() {
  std::erase_if(entries_, [](const Entry& entry) { return entry.change.knob != nullptr; });
}

void Setup::keep_only_turns() {
  std::erase_if(entries_, [](const Entry& entry) { return entry.change.knob == nullptr; });
}

bool Setup::has_turn_of(const Knob& knob) const {
  return std::ranges::any_of(entries_,
                             [&](const Entry& entry) { return entry.change.knob == &knob; });
}

bool Setup::has_more_than_turns() const {
  return std::ranges::any_of(entries_,
                             [](const Entry& entry) { return entry.change.knob == nullptr; });
}

Setup::Replay Setup::replay(World& world, const World& start) {
  Replay result;
  for (Entry& entry : std::exchange(entries_, {})) {
    const BodyId old = entry.change.body;
    // One that is neither the scene's nor added by a change came from an emitter.
    BodyId& body =
        result.new_ids.try_emplace(old, start.contains(old) ? old : BodyId{}).first->second;
    try {
      entry.change.apply(world, body);
      entry.change.body = body;
      add(std::move(entry.change), start.steps());
    } catch (const Error& error) {
      result.loss = old && !body ? "it was to a disc from an emitter" : error.what();
    }
  }
  return result;
}

}  // namespace carom::app
