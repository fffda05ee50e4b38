// What the user has changed of the experiment, as against its motion: all that a restart keeps.
#pragma once

#include "window/knobs.hpp"

#include <carom/world.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace carom::app {

/// It can be made at the start as well as at the moment when the user made it.
struct Change {
  /// A body that was added has another id in each run, so it is handed over. Adding sets it.
  std::function<void(World& world, BodyId& body)> apply;
  BodyId body{};
  const Knob* knob = nullptr;  ///< If it is the turn of one.
};

Change turn_of(const Knob& knob, double value);

class Setup {
 public:
  struct Replay {
    std::map<BodyId, BodyId> new_ids{};  ///< By the old ones; null for a body that did not return.
    std::optional<std::string> loss{};   ///< Why a change had to be left out.
  };

  void add(Change change, std::uint64_t step);
  void forget_after(std::uint64_t step);
  void forget_turns();
  void keep_only_turns();

  [[nodiscard]] bool is_empty() const { return entries_.empty(); }
  [[nodiscard]] bool has_turn_of(const Knob& knob) const;
  [[nodiscard]] bool has_more_than_turns() const;

  /// Makes every change again, in order, to a copy of the scene's own start. From then on they are
  /// about the run that begins there.
  Replay replay(World& world, const World& start);

 private:
  struct Entry {
    Change change;
    std::uint64_t step;
  };

  std::vector<Entry> entries_;
};

}  // namespace carom::app
