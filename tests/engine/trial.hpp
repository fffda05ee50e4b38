// Puts a world through random calls, and watches what must hold whatever they are.
#pragma once

#include <carom/carom.hpp>

#include <cstdint>
#include <string>
#include <vector>

#include "any_call.hpp"

namespace carom::lab {

/// Whether any warning has these words in it.
bool warns(const World& world, std::string_view words);
/// Names the first thing that is not finite, or that has left walled bounds. Empty if none.
std::string flaw_in(const World& world);

/// Each member returns what went wrong, or nothing. A twin gets the same calls, and is copied, or
/// saved and reopened, now and then: it must never differ.
class Trial {
 public:
  Trial(std::uint64_t seed, Odds odds);

  /// Adds something, as a scene would.
  std::string add(std::uint64_t seed);
  std::string step();
  /// Does either of those, makes any other call, or renews the twin.
  std::string act(std::uint64_t seed);
  /// Compares all that can be seen of the two.
  [[nodiscard]] std::string compare() const;

  [[nodiscard]] const World& world() const { return world_; }
  /// What was done so far, a line each.
  [[nodiscard]] const std::string& log() const { return log_; }

 private:
  std::string make(const Call& call, std::uint64_t seed);
  void note_ids();

  Odds odds_;
  World world_;
  World twin_;
  std::vector<std::uint64_t> seen_;
  std::string log_;
  double scale_ = 1;  // The largest entry that the ledger has had, and more than rounding.
};

}  // namespace carom::lab
