#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "dynamics/contact.hpp"
#include "dynamics/interval.hpp"
#include "impacts/encounter.hpp"
#include "impacts/event_queue.hpp"

namespace carom {

struct ImpactLosses {
  double impacts = 0;
  double friction = 0;
  double breaks = 0;
};

/// An impact that is being resolved. The paths of its bodies have the present as their time 0.
class Hit {
 public:
  Hit(const Interval& interval, const Event& predicted, double now);

  Event event;
  Encounter meeting;  // As they came.
  Material material;
  bool comes_to_rest = false;  // Too slow to bounce.
  bool snaps = false;          // It is of a rope, and more than that can bear.
  bool is_off_center = false;  // Its normal may miss a centre of mass.
  double impulse = 0;          // Along the normal.
  double friction_impulse = 0;

  /// For a pair with shapes. `meeting` and all of these are of the point that closes fastest.
  struct Shapes {
    std::uint32_t points = 0;  // At which they touch.
    std::uint32_t part_a = 0;
    std::uint32_t part_b = 0;
    Vec2 arm_a;
    Vec2 arm_b;
  };
  std::optional<Shapes> shapes;

  /// The search for its time stopped early, and they do not meet yet.
  [[nodiscard]] bool is_miss() const { return shapes && meeting.closing <= 0; }

  [[nodiscard]] bool is_with_surface() const { return event.kind == Event::Kind::kSurface; }
  /// Unless it is of a rope or a limit.
  [[nodiscard]] Contact::Kind kind() const {
    return event.kind == Event::Kind::kLink ? Contact::Kind::kLink
                                            : contact_kind(is_with_surface());
  }
  [[nodiscard]] double restitution() const { return comes_to_rest ? 0 : material.restitution; }
  /// Those that it touches.
  [[nodiscard]] std::span<const std::uint32_t> movers() const {
    return std::span(movers_).first(mover_count_);
  }

  /// Whether it is at one point, between bodies and surfaces that answer it alone, with no belt and
  /// no rolling resistance.
  [[nodiscard]] bool is_plain(const Interval& interval) const;
  /// For such a hit that shares no body with another: the ImpulseSolver's answer, in closed form.
  ImpactLosses bounce();

 private:
  void involve(std::uint32_t mover, double now);
  void meet(const Interval& interval, double now);
  /// Returns for how long what presses them together holds.
  double meet_shapes(const Interval& interval, double now);
  ImpactLosses strike_corner(const Shapes& at);

  [[nodiscard]] double inverse_mass() const {
    return a_->inverse_mass + (b_ != nullptr ? b_->inverse_mass : 0);
  }
  /// How much an impulse of 1 along the surface changes the slip.
  [[nodiscard]] double inverse_slip_mass() const {
    return inverse_mass() + a_->inverse_inertia * square(radius_a()) +
           (b_ != nullptr ? b_->inverse_inertia * square(radius_b()) : 0);
  }
  [[nodiscard]] double radius_a() const { return all_->path[event.a].radius; }
  [[nodiscard]] double radius_b() const { return all_->path[event.b].radius; }
  [[nodiscard]] Vec2 velocity() const {
    return b_ != nullptr ? *velocity_a_ - *velocity_b_ : *velocity_a_;
  }
  void apply(Vec2 impulse_on_a) {
    *velocity_a_ += impulse_on_a * a_->inverse_mass;
    if (b_ != nullptr) *velocity_b_ -= impulse_on_a * b_->inverse_mass;
  }

  Movers* all_;
  std::array<std::uint32_t, 3> movers_{};
  std::uint32_t mover_count_ = 0;
  Mover* a_;
  Mover* b_ = nullptr;
  Vec2* velocity_a_;
  Vec2* velocity_b_ = nullptr;
};

}  // namespace carom
