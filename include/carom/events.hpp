// What happened in a step, and what touches what now.
#pragma once

#include <carom/reports.hpp>
#include <carom/values.hpp>

#include <cstdint>

namespace carom {

enum class EventType : std::uint8_t {
  kImpact,   ///< Two things strike.
  kTouch,    ///< A lasting contact between two things begins, however many points it has.
  kRelease,  ///< It ends. Sleep ends none.
  kEnter,    ///< The body `b` begins to overlap the sensor `a`.
  kExit,     ///< It ceases to.
  kBreak,    ///< The link or joint `a` breaks.
};

struct WorldEvent {
  EventType type = EventType::kImpact;
  /// Either may have been removed since. Only an impact names the `part` of a body or a wall.
  Target a{};
  Target b{};          ///< A break has none.
  double time = 0;     ///< Seconds since the world began.
  Vec2 point{};        ///< Of an entry or an exit: the centre of `b`.
  Vec2 normal{};       ///< Of an impact or a touch: of unit length, from `b` toward `a`.
  double impulse = 0;  ///< Of an impact, along the normal. Of a break, over its last step.
};

/// A lasting contact, as one of its bodies sees it.
struct BodyContact {
  Target other{};
  Vec2 point{};
  Vec2 normal{};     ///< Of unit length, toward the body.
  double force = 0;  ///< Along the normal, as the last step ended.
};

}  // namespace carom
