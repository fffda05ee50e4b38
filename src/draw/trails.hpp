#pragma once

#include "draw/bodies.hpp"
#include "draw/frame.hpp"

#include <carom/world.hpp>

#include <deque>
#include <map>
#include <span>

namespace carom::draw {

/// Where some bodies have lately been, in memory that does not grow with the run.
class TrailKeeper {
 public:
  /// Notes where the bodies are. It forgets other bodies, what is more than `seconds` old, and, if
  /// the world has gone back in time, what has not yet happened.
  void observe(const World& world, std::span<const BodyId> bodies, double seconds);

  /// Lines that fade and thin with their age at `time`.
  void add_to(Frame& frame, const BodyPicture& bodies, double time) const;

 private:
  struct Mark {
    double time = 0;
    Vec2 at{};
  };

  std::map<BodyId, std::deque<Mark>> paths_;
  double seconds_ = 0;
  Vec2 longest_move_{};  // Any longer one is a jump across wrapping bounds.
};

}  // namespace carom::draw
