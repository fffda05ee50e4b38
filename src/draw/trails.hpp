#pragma once

#include "draw/bodies.hpp"
#include "draw/frame.hpp"
#include "draw/step_paths.hpp"

#include <carom/world.hpp>

#include <cstddef>
#include <deque>
#include <map>

namespace carom::draw {

/// Where some bodies have lately been, in memory that does not grow with the run. A path that
/// outgrows it loses the marks that its shape does not need, and then its oldest end.
class TrailKeeper {
 public:
  static constexpr std::size_t kMostMarks = 1'000'000;  ///< In all.

  /// Notes where the bodies went, to within `tolerance`. It forgets other bodies, what is more than
  /// `seconds` old, and, if the world has gone back in time, what has not yet happened.
  void observe(const World& world, const StepPaths& steps, double seconds, double tolerance);

  /// Lines that fade and thin with their age at `time`.
  void add_to(Frame& frame, const BodyPicture& bodies, double time) const;

 private:
  struct Mark {
    double time = 0;
    Vec2 at{};
  };

  struct Trail {
    std::deque<Mark> marks;
    double thinned_until = 0;  // A time. Thinning twice would add up the errors.
  };

  void extend(Trail& trail, const StepPath& step) const;
  void thin(Trail& trail) const;
  [[nodiscard]] bool is_jump(Vec2 move) const;

  std::map<BodyId, Trail> trails_;
  double seconds_ = 0;
  double tolerance_ = 0;
  Vec2 longest_move_{};  // Any longer one is a jump across wrapping bounds.
};

}  // namespace carom::draw
