#pragma once

#include <carom/events.hpp>

#include <algorithm>
#include <compare>
#include <cstdint>
#include <utility>
#include <vector>

namespace carom {

/// A whole body, wall or link, or a side of the bounds, in one word.
struct Party {
  std::uint64_t code = 0;  // The kind, above the 53 bits of an id.

  static constexpr Party of(BodyId body) { return {body.value}; }
  static constexpr Party of(const Target& target) {
    const std::uint64_t id = target.kind == Target::Kind::kBounds
                                 ? static_cast<std::uint64_t>(target.part)
                                 : target.body.value | target.wall.value | target.link.value;
    return {std::uint64_t{static_cast<std::uint8_t>(target.kind)} << kKindShift | id};
  }

  [[nodiscard]] constexpr Target target() const {
    const std::uint64_t id = code & ((std::uint64_t{1} << kKindShift) - 1);
    Target target{.kind = static_cast<Target::Kind>(code >> kKindShift)};
    if (target.kind == Target::Kind::kBody) target.body = {id};
    if (target.kind == Target::Kind::kWall) target.wall = {id};
    if (target.kind == Target::Kind::kBounds) target.part = static_cast<int>(id);
    if (target.kind == Target::Kind::kLink) target.link = {id};
    return target;
  }

  friend constexpr auto operator<=>(Party, Party) = default;

 private:
  static constexpr unsigned kKindShift = 56;
};

/// Two things whose `touch` or `enter` has been told, and whose `release` or `exit` has not.
struct Pairing {
  using Key = std::pair<Party, Party>;

  Party a;
  Party b;
  Vec2 point;  // Where they last were, for when one is removed.

  /// The same from either side.
  [[nodiscard]] constexpr Key touch_key() const { return std::minmax(a, b); }
  /// Two bodies with sensor shapes may each sense the other.
  [[nodiscard]] constexpr Key overlap_key() const { return {a, b}; }
};

struct Events {
  std::vector<WorldEvent> last;      // Of the last step.
  std::vector<Pairing> touching;     // In order of touch_key().
  std::vector<Pairing> overlapping;  // In order of overlap_key().

  [[nodiscard]] bool are_touching(Party a, Party b) const {
    return std::ranges::binary_search(touching, Pairing{a, b, {}}.touch_key(), {},
                                      &Pairing::touch_key);
  }
  [[nodiscard]] bool senses(BodyId sensor, BodyId body) const {
    return std::ranges::binary_search(overlapping, Pairing::Key{Party::of(sensor), Party::of(body)},
                                      {}, &Pairing::overlap_key);
  }
};

}  // namespace carom
