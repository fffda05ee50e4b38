#pragma once

#include "solve/encounter.hpp"
#include "solve/event_queue.hpp"
#include "solve/leg.hpp"

namespace carom {

/// An impact that is being resolved. The paths of its bodies have the present as their time 0.
class Hit {
 public:
  Hit(const Leg& leg, const Event& predicted, double now);

  Event event;
  Encounter meeting;  // As they came.
  Material material;
  bool comes_to_rest = false;  // Too slow to bounce.
  double impulse = 0;          // So far, along the normal.
  double friction_impulse = 0;

  [[nodiscard]] bool is_with_surface() const { return event.kind == Event::Kind::kSurface; }
  [[nodiscard]] double restitution() const { return comes_to_rest ? 0 : material.restitution; }

  /// The present speeds, and how much an impulse of 1 changes each.
  [[nodiscard]] double closing() const { return -dot(velocity(), meeting.normal); }
  [[nodiscard]] double slip() const {
    return cross(meeting.normal, velocity()) - a_->rim_speed - (b_ != nullptr ? b_->rim_speed : 0);
  }
  [[nodiscard]] double inverse_mass() const {
    return a_->inverse_mass + (b_ != nullptr ? b_->inverse_mass : 0);
  }
  [[nodiscard]] double inverse_slip_mass() const {
    return inverse_mass() + a_->inverse_rim_mass() + (b_ != nullptr ? b_->inverse_rim_mass() : 0);
  }

  /// These two apply whatever it takes to bring the impulse so far to `total`.
  void push_to(double total) {
    apply(meeting.normal * (total - impulse));
    impulse = total;
  }
  void rub_to(double total) {
    const double more = total - friction_impulse;
    apply(perpendicular(meeting.normal) * more);
    a_->rim_speed -= more * a_->inverse_rim_mass();
    if (b_ != nullptr) b_->rim_speed -= more * b_->inverse_rim_mass();
    friction_impulse = total;
  }

 private:
  [[nodiscard]] Vec2 velocity() const {
    return b_ != nullptr ? *velocity_a_ - *velocity_b_ : *velocity_a_;
  }
  void apply(Vec2 impulse_on_a) {
    *velocity_a_ += impulse_on_a * a_->inverse_mass;
    if (b_ != nullptr) *velocity_b_ -= impulse_on_a * b_->inverse_mass;
  }

  Mover* a_;
  Mover* b_ = nullptr;
  Vec2* velocity_a_;
  Vec2* velocity_b_ = nullptr;
};

}  // namespace carom
