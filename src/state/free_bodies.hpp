#pragma once

#include <carom/ids.hpp>
#include <carom/reports.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "state/bodies.hpp"

namespace carom {

struct State;

/// A BodyForce that moves along with its body.
struct ActingForce {
  BodyId body{};
  BodyForceType type = BodyForceType::kWeight;
  Vec2 force{};
  Vec2 arm{};  // From the centre of mass, along the world's axes.
};

/// What a contact or an impact gives one of its bodies.
struct ContactImpulse {
  std::uint64_t other = 0;  // Tells the things that it touches apart.
  Vec2 normal{};            // Toward the body.
  double along = 0;
  double across = 0;  // Along perpendicular(normal).
  Vec2 arm{};
};

/// The free-body diagrams of the named bodies. Solvers tell it of the impulses that they give, and
/// never read it, so it changes no motion. Only one thread may tell it anything.
class FreeBodies {
 public:
  /// The means over the last step, in order of their bodies' ids. Each body that was measured has
  /// a weight, if only one of zero.
  std::vector<ActingForce> last;

  [[nodiscard]] std::span<const ActingForce> on(BodyId body) const;

  /// Changes along with the bodies that are followed.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// Takes up the bodies that a NameTable has.
  void follow(const auto& names) {
    if (std::exchange(revision_, names.revision()) != names.revision()) names.list_named(followed_);
  }
  /// As a step begins, or begins again.
  void begin(const State& state);
  /// After it, while the links and joints that it broke are still there.
  void finish(const State& state);

  // For within a step. Those that add ignore a body that is not measured.

  [[nodiscard]] bool any() const { return !subjects_.empty(); }
  /// `row` need not be that of a body.
  [[nodiscard]] bool measures(std::size_t row) const {
    return row < places_.size() && places_[row] != kNone;
  }
  /// Calls `visit(row)` for each body that is measured.
  void for_each_row(const auto& visit) const {
    for (const Subject& subject : subjects_) visit(subject.row);
  }

  /// Impulses of one type and `source` add up to one force.
  void add(std::size_t row, BodyForceType type, Vec2 impulse, Vec2 arm = {},
           std::uint64_t source = 0);
  /// Gives each body the impulse that changes its velocity by `change(row)`.
  void add_each(const Bodies& bodies, BodyForceType type, const auto& change) {
    for_each_row([&](std::uint32_t row) { add(row, type, change(row) * bodies.matter[row].mass); });
  }
  void add_contact(std::size_t row, const ContactImpulse& contact);
  /// `direction` is that in which the link, which is in this row of its own, pulls the body.
  void add_pull(std::size_t row, std::uint32_t link, Vec2 direction, double impulse);
  /// For a step as a gas, which tells of its impacts but not of their friction.
  void add_impacts_of_gas(const State& state, bool had_friction);

  /// The most that balance() had to make up for one body in the last step, as a share of the sum
  /// of the sizes of its forces. It shows tests whether a solver left an impulse untold.
  [[nodiscard]] double largest_shortfall() const { return largest_shortfall_; }

 private:
  static constexpr std::uint32_t kNone = ~0U;

  struct Subject {
    std::uint32_t row = 0;
    Vec2 first_velocity;
    std::uint32_t first_sum = kNone;
  };
  struct Sum {
    BodyForceType type = BodyForceType::kWeight;
    std::uint32_t next = kNone;  // Of the same body.
    std::uint64_t source = 0;
    Vec2 normal{};  // The latest, of a contact.
    Vec2 impulse{};
    Vec2 arms{};  // Each times its weight.
    double weight = 0;
  };
  /// A force, and how readily it takes up what the forces on its body leave unexplained.
  struct Share {
    ActingForce acting;
    Vec2 direction{};
    double give = 0;
  };

  Sum& sum_for(std::size_t row, BodyForceType type, std::uint64_t source, Vec2 normal);
  void add_connections(const State& state, std::uint32_t row);
  void list_shares(const State& state, const Subject& subject);
  void list_share(const ActingForce& acting);
  void balance(Vec2 net_force);
  void keep_shares(double noise);

  std::vector<BodyId> followed_;
  std::uint64_t revision_ = 0;
  double largest_shortfall_ = 0;
  // The rest are empty between steps.
  std::vector<Subject> subjects_;      // Those followed that are free and awake, in the same order.
  std::vector<std::uint32_t> places_;  // In that list, by row.
  std::vector<Sum> sums_;
  std::vector<Share> shares_;  // Of one body.
  std::vector<ActingForce> next_;
  bool lacks_friction_ = false;
};

}  // namespace carom
