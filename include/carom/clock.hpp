#pragma once

namespace carom {

struct ClockDef {
  double rate = 60;  ///< Steps a second: the world's.
  /// The most seconds that one frame may ask for. Time beyond it is dropped, so that a slow frame
  /// cannot cause a slower one.
  double catch_up = 0.25;
};

/// Turns uneven frame times into whole steps.
///
///     for (int due = clock.advance(frame_seconds); due > 0; --due) world.step();
///     world.read_positions(positions, clock.blend());
class Clock {
 public:
  explicit Clock(const ClockDef& def = {});

  /// Lets `seconds` pass, and returns how many steps fell due.
  [[nodiscard]] int advance(double seconds);
  /// The share of a step that is left over, from 0 to 1: how far to draw between the last two
  /// steps.
  [[nodiscard]] double blend() const;
  /// Seconds dropped so far to bound the catching up.
  [[nodiscard]] double dropped() const;

 private:
  ClockDef def_;
  double steps_owed_ = 0;
  double dropped_ = 0;
};

}  // namespace carom
