// Random arguments for the whole API. Equal seeds give equal arguments on every platform.
#pragma once

#include <carom/carom.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace carom::lab {

/// How likely each number is to be other than ordinary.
struct Odds {
  double bad = 0;      // Not finite, of the wrong sign or beyond every limit.
  double extreme = 0;  // Scaled by up to 32 powers of ten, either way.
};

/// Braces evaluate in order and parentheses need not, so draw for one call within one pair of them.
class Dice {
 public:
  /// `seen` holds ids of any kind that the world has had.
  Dice(std::uint64_t seed, Odds odds, const World& world, const std::vector<std::uint64_t>& seen)
      : state_(seed), odds_(odds), world_(&world), seen_(&seen) {}

  bool chance(double share) { return fraction() < share; }
  std::size_t below(std::size_t end) { return static_cast<std::size_t>(bits() % end); }

  double number(double low, double high) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    constexpr std::array kBad{std::numeric_limits<double>::quiet_NaN(), kInfinity, -kInfinity,
                              1e300, -1e300};
    double value = low + (high - low) * fraction();
    if (chance(odds_.bad)) return low >= 0 && chance(0.3) ? -value : kBad.at(below(kBad.size()));
    if (!chance(odds_.extreme)) return value;
    const double factor = chance(0.6) ? 10 : 0.1;
    for (std::size_t powers = below(chance(0.5) ? 8 : 33); powers > 0; --powers) value *= factor;
    return value;
  }

  std::size_t count(std::size_t low, std::size_t high) {
    return chance(odds_.bad) ? ~std::size_t{0} >> below(8) : low + below(high - low + 1);
  }

  /// Most are left unset.
  template <typename Value>
  std::optional<Value> maybe(const Value& value, double share = 0.25) {
    return chance(share) ? std::optional(value) : std::nullopt;
  }
  template <typename Value>
  Value seldom(const Value& value, double share = 0.15) {
    return maybe(value, share).value_or(Value{});
  }

  Vec2 vector(double most) { return {number(-most, most), number(-most, most)}; }
  Vec2 point() {
    const Vec2 size = world_->settings().size;
    return {number(0.1, 0.9) * size.x, number(0.1, 0.9) * size.y};
  }
  Box box() {
    const Vec2 corner = point() / 2;
    return {corner.x, corner.y, number(30, 200), number(30, 200)};
  }
  Range range(double low, double high) {
    const double from = number(low, high);
    return {from, from * number(1, 2)};
  }
  double share() { return chance(0.3) ? static_cast<double>(below(2)) : number(0, 1); }
  int group() { return chance(odds_.bad) ? 32 : static_cast<int>(below(3)); }
  Groups groups() { return seldom(Groups{group()}); }
  std::string name() { return seldom(std::string(1, static_cast<char>('a' + below(26))), 0.3); }
  Color color() { return {static_cast<std::uint8_t>(bits()), 0, 0}; }

  BodyId body() { return id_among(world_->bodies()); }
  LinkId link() { return id_among(world_->links()); }
  JointId joint() { return id_among(world_->joints()); }
  WallId wall() { return id_among(world_->walls()); }
  ForceId force() { return id_among(world_->forces()); }
  EmitterId emitter() { return id_among(world_->emitters()); }

  std::uint64_t bits() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

 private:
  double fraction() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }

  /// Mostly a live one, and otherwise one that is stale, of another kind, or made up.
  template <typename IdType>
  IdType id_among(const std::vector<IdType>& live) {
    if (!live.empty() && !chance(0.1)) return live[below(live.size())];
    return {seen_->empty() || chance(0.2) ? bits() : (*seen_)[below(seen_->size())]};
  }

  std::uint64_t state_;
  Odds odds_;
  const World* world_;
  const std::vector<std::uint64_t>* seen_;
};

}  // namespace carom::lab
