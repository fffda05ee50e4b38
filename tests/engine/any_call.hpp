// Every member of World, with random arguments.
#pragma once

#include <carom/carom.hpp>

#include <span>
#include <string_view>

#include "dice.hpp"

namespace carom::lab {

struct Call {
  std::string_view name;
  void (*make)(World& world, Dice& dice);
};

/// Those that add something, which is all that a scene can do.
std::span<const Call> additions();
/// Those that change, remove or read something. None of them steps.
std::span<const Call> other_calls();

}  // namespace carom::lab
