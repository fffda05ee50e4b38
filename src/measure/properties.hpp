// What a formula can read off a world, and off each kind of thing in it.
#pragma once

#include <carom/lessons.hpp>
#include <carom/world.hpp>

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace carom {

/// Stands for the id of the world itself.
struct WholeWorld {};

template <typename Thing>
struct Property {
  std::string_view name;
  std::string (*unit)(const Units& units);
  double (*of)(const World& world, Thing thing);
};

/// A name in a formula, tied to what it reads.
struct Variable {
  std::function<double(const World&)> read;
  std::string unit;
};

std::span<const Property<WholeWorld>> properties(WholeWorld kind);
std::span<const Property<BodyId>> properties(BodyId kind);
std::span<const Property<LinkId>> properties(LinkId kind);
std::span<const Property<JointId>> properties(JointId kind);

/// Null if that kind of thing has none.
template <typename Thing>
const Property<Thing>* find_property(std::string_view name) {
  const auto all = properties(Thing{});
  const auto found = std::ranges::find(all, name, &Property<Thing>::name);
  return found == all.end() ? nullptr : &*found;
}

/// How far `direction` has swung from that of gravity, or from x if there is none; from −π to π.
double swing_of(const World& world, Vec2 direction);

}  // namespace carom
