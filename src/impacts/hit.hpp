#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "dynamics/interval.hpp"
#include "impacts/coupling.hpp"
#include "impacts/encounter.hpp"
#include "impacts/event_queue.hpp"

namespace carom {

/// An impact that is being resolved. The paths of its bodies have the present as their time 0.
class Hit {
 public:
  Hit(const Interval& interval, const Event& predicted, double now);

  Event event;
  Encounter meeting;  // As they came.
  Material material;
  bool comes_to_rest = false;  // Too slow to bounce.
  bool is_deadened = false;    // It would be elastic, but for a strained frame.
  double impulse = 0;          // So far, along the normal.
  double friction_impulse = 0;
  const Coupling* coupling = nullptr;  // Unless it is between free discs and surfaces.

  [[nodiscard]] bool is_with_surface() const { return event.kind == Event::Kind::kSurface; }
  [[nodiscard]] double restitution() const { return comes_to_rest ? 0 : material.restitution; }
  /// Those that it touches.
  [[nodiscard]] std::span<const std::uint32_t> movers() const {
    return std::span(movers_).first(mover_count_);
  }
  /// Calls `visit(mover)` at least once for each one whose path it changes.
  template <typename Visit>
  void for_each_moved(const Visit& visit) const {
    for (const std::uint32_t mover : movers()) visit(mover);
    if (coupling == nullptr) return;
    for (const Thrust* const thrust : {&coupling->normal, &coupling->tangent}) {
      for (const Lever& change : thrust->response) visit(change.mover);
    }
  }

  /// The present speeds, and how much an impulse of 1 changes each.
  [[nodiscard]] double closing() const {
    return coupling != nullptr ? -coupling->normal.speed(*all_) : -dot(velocity(), meeting.normal);
  }
  [[nodiscard]] double slip() const {
    if (coupling != nullptr) return coupling->tangent.speed(*all_);
    return cross(meeting.normal, velocity()) - a_->rim_speed - (b_ != nullptr ? b_->rim_speed : 0);
  }
  [[nodiscard]] double inverse_mass() const {
    if (coupling != nullptr) return coupling->normal.inverse_mass;
    return a_->inverse_mass + (b_ != nullptr ? b_->inverse_mass : 0);
  }
  [[nodiscard]] double inverse_slip_mass() const {
    if (coupling != nullptr) return coupling->tangent.inverse_mass;
    return inverse_mass() + a_->inverse_rim_mass() + (b_ != nullptr ? b_->inverse_rim_mass() : 0);
  }

  /// These two apply whatever it takes to bring the impulse so far to `total`.
  void push_to(double total) {
    if (coupling != nullptr) {
      coupling->normal.apply(*all_, total - impulse);
    } else {
      apply(meeting.normal * (total - impulse));
    }
    impulse = total;
  }
  void rub_to(double total) {
    const double more = total - friction_impulse;
    friction_impulse = total;
    if (coupling != nullptr) {
      coupling->tangent.apply(*all_, more);
      return;
    }
    apply(perpendicular(meeting.normal) * more);
    a_->rim_speed -= more * a_->inverse_rim_mass();
    if (b_ != nullptr) b_->rim_speed -= more * b_->inverse_rim_mass();
  }

 private:
  void involve(std::uint32_t mover, double now);
  void meet(const Interval& interval, double now);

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
