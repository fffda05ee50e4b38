// Rows are meant for more than discs. Here they carry boxes and a hinge, against closed forms.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "base/arena.hpp"
#include "dynamics/direct_solver.hpp"

namespace carom {
namespace {

constexpr double kBoxGravity = 10;  // Toward +y.

/// Boxes whose lower corners rest on a top face or on the floor at y = 0, and hinges, under RATTLE.
class Boxes {
 public:
  Boxes() { solver_.restart(arena_); }

  std::uint32_t add(Vec2 center, Vec2 half, double mass, double angle = 0) {
    halves_.push_back(half);
    return solver_.bodies.add({center, angle, 1 / mass, 3 / (mass * length_squared(half))}, {});
  }
  /// Returns the row of the first corner's normal. That of the second is two further on.
  std::size_t rest(std::uint32_t upper, std::uint32_t lower, double friction) {
    for (const double side : {-1, 1}) {
      corners_.push_back(
          {{upper, {side * halves_[upper].x, halves_[upper].y}}, lower, solver_.rows.size()});
      solver_.rows.push_back({.tolerance = 1e-12, .least = 0});
      solver_.rows.push_back({.tolerance = 1e-12, .friction = friction});
    }
    return solver_.rows.size() - 4;
  }
  /// Pins the point at `arm` to the ground. Returns the row for x, and that for y is the next.
  std::size_t hinge(std::uint32_t box, Vec2 arm) {
    hinges_.push_back({{box, arm}, place_of({box, arm}, 0), solver_.rows.size()});
    solver_.rows.resize(solver_.rows.size() + 2, {.tolerance = 1e-12});
    return solver_.rows.size() - 2;
  }

  void step(double duration) {
    kick(duration / 2, duration);
    for (std::uint32_t box = 1; box < solver_.bodies.count(); ++box) {
      solver_.bodies.all[box].position += velocity(box).linear * duration;
      solver_.bodies.all[box].angle += velocity(box).angular * duration;
    }
    kick(duration / 2, 0);
  }

  [[nodiscard]] const RigidBody& body(std::uint32_t box) const { return solver_.bodies.all[box]; }
  [[nodiscard]] Twist velocity(std::uint32_t box) const { return solver_.bodies.velocities[box]; }
  [[nodiscard]] double impulse(std::size_t row) const { return solver_.rows[row].impulse; }
  [[nodiscard]] Vec2 place_of(const Anchor& anchor, double time) const {
    return solver_.bodies.locate(anchor, time).seen_from({});
  }

 private:
  struct Corner {
    Anchor anchor;
    std::uint32_t lower;
    std::size_t row;
  };
  struct Hinge {
    Anchor anchor;
    Vec2 pin;
    std::size_t row;
  };

  [[nodiscard]] Vec2 normal_of(const Corner& corner, double time) const {
    return solver_.bodies.locate({corner.lower, {0, -1}}, time).arm;
  }
  [[nodiscard]] double gap_of(const Corner& corner, double time) const {
    const Vec2 offset = place_of(corner.anchor, time) - place_of({corner.lower}, time);
    return dot(offset, normal_of(corner, time)) - halves_[corner.lower].y;
  }
  void linearize(std::size_t index, const Anchor& anchor, std::uint32_t other, Vec2 direction) {
    Row& row = solver_.rows[index];
    row.term_count = 0;
    row.add_term(anchor.body, direction, solver_.bodies.locate(anchor, 0).arm);
    row.add_term(other, -direction, place_of(anchor, 0) - body(other).position);
  }
  void aim(std::size_t index, double next_error, double drift) {
    Row& row = solver_.rows[index];
    row.target = drift > 0 ? solver_.speed(row) - next_error / drift : 0;
  }

  void kick(double duration, double drift) {
    for (std::uint32_t box = 1; box < solver_.bodies.count(); ++box)
      solver_.bodies.velocities[box].linear.y += kBoxGravity * duration;
    for (const Corner& corner : corners_) {
      linearize(corner.row, corner.anchor, corner.lower, normal_of(corner, 0));
      linearize(corner.row + 1, corner.anchor, corner.lower, perpendicular(normal_of(corner, 0)));
      solver_.rows[corner.row].most = drift > 0 || gap_of(corner, 0) < 1e-9 ? Row::kUnbounded : 0;
    }
    for (const Hinge& hinge : hinges_) {
      linearize(hinge.row, hinge.anchor, kGround, {1, 0});
      linearize(hinge.row + 1, hinge.anchor, kGround, {0, 1});
    }
    solver_.warm_start();
    for (int iteration = 0; iteration < 10; ++iteration) {
      for (const Corner& corner : corners_) aim(corner.row, gap_of(corner, drift), drift);
      for (const Hinge& hinge : hinges_) {
        const Vec2 error = place_of(hinge.anchor, drift) - hinge.pin;
        aim(hinge.row, error.x, drift);
        aim(hinge.row + 1, error.y, drift);
      }
      if (solver_.is_solved()) return;
      solver_.iterate();
    }
  }

  Arena arena_;
  DirectSolver solver_;
  std::vector<Vec2> halves_{Vec2{}};
  std::vector<Corner> corners_;
  std::vector<Hinge> hinges_;
};

TEST(Rows, HoldAColumnOfTwentyBoxesUnderAThousandTimesTheirMass) {
  constexpr double kStep = 1.0 / 60;
  Boxes boxes;
  std::vector<Vec2> starts;
  std::vector<std::size_t> rows;
  for (std::uint32_t level = 0; level < 20; ++level) {
    starts.push_back({level % 2 == 0 ? 0 : 0.005, -0.5 - level});
    const std::uint32_t box = boxes.add(starts.back(), {0.5, 0.5}, level == 19 ? 1000 : 1);
    rows.push_back(boxes.rest(box, box - 1, 0.5));
  }
  for (int step = 0; step < 600; ++step) boxes.step(kStep);
  for (std::uint32_t level = 0; level < 20; ++level) {
    EXPECT_LT(length(boxes.body(level + 1).position - starts[level]), 1e-8) << level;
    const double force =
        (boxes.impulse(rows[level]) + boxes.impulse(rows[level] + 2)) / (kStep / 2);
    EXPECT_NEAR(force, (1019 - level) * kBoxGravity, 1e-5) << level;
  }
}

/// A box of 1 × 3, tilted about its lower right corner, which is at the origin. It balances at
/// atan(1 / 3).
constexpr Vec2 kCorner{0.5, 1.5};
Vec2 center_when_tilted(double angle) { return -rotated(kCorner, unit(angle)); }

TEST(Rows, ToppleABoxThatIsPastItsBalanceAndRightOneThatIsNot) {
  for (const double lean : {0.05, -0.05}) {
    const double start = std::atan(1.0 / 3) + lean;
    Boxes boxes;
    const std::uint32_t box = boxes.add(center_when_tilted(start), kCorner, 2, start);
    boxes.rest(box, kGround, 1);
    for (int step = 0; step < 2000 && std::abs(boxes.body(box).angle - start) < 0.25; ++step)
      boxes.step(1e-3);

    const double angle = boxes.body(box).angle;
    const double drop = center_when_tilted(angle).y - center_when_tilted(start).y;
    const double spin = std::sqrt(2 * kBoxGravity * drop / (length_squared(kCorner) * 4 / 3));
    EXPECT_NEAR(std::abs(angle - start), 0.25, 1e-3);
    EXPECT_NEAR(boxes.velocity(box).angular, std::copysign(spin, lean), 1e-3 * spin);
    EXPECT_LT(length(boxes.place_of({box, kCorner}, 0)), 1e-4);
  }
}

TEST(Rows, SwingABarOnAHingeWithItsPeriodAndWithoutRunningDown) {
  // From the level, a period is 4·K(1/√2)·√(I / m·g·d).
  const double inertia = 1 + (1 + 0.01) / 3;
  const double period = 4 * 1.8540746773013719 * std::sqrt(inertia / kBoxGravity);
  Boxes boxes;
  const std::uint32_t bar = boxes.add({1, 0}, {1, 0.1}, 3);
  boxes.hinge(bar, {-1, 0});
  constexpr int kSteps = 1000;
  for (int step = 0; step < 20 * kSteps + kSteps / 4; ++step) boxes.step(period / kSteps);
  EXPECT_NEAR(boxes.body(bar).angle, std::numbers::pi / 2, 2e-3);
  EXPECT_NEAR(boxes.velocity(bar).angular, std::sqrt(2 * kBoxGravity / inertia), 1e-4);
  EXPECT_LT(length(boxes.place_of({bar, {-1, 0}}, 0)), 1e-12);
}

/// More rows than freedoms, of every kind of bound. Standing still would satisfy them all.
std::vector<Row> any_rows(std::mt19937& random, std::uint32_t bodies) {
  const auto any = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
  std::vector<Row> rows(4 * std::size_t{bodies}, Row{.tolerance = 1e-11});
  for (Row& row : rows) {
    const auto first = static_cast<std::uint32_t>(random() % (bodies + 1));
    row.add_term(first, Twist{{any(), any()}, any()});
    row.add_term((first + 1 + static_cast<std::uint32_t>(random() % bodies)) % (bodies + 1),
                 Twist{{any(), any()}, any()});
    const auto kind = random() % 6;
    if (kind > 0) row.bound(0, kind == 1 ? 0.3 : Row::kUnbounded);
  }
  return rows;
}

TEST(DirectSolver, SatisfiesEveryRowAndGivesTheSameVelocitiesInAnyOrder) {
  constexpr std::uint32_t kBodies = 8;
  for (unsigned seed = 1; seed <= 50; ++seed) {
    std::mt19937 random(seed);
    std::vector<Row> rows = any_rows(random, kBodies);
    std::array<std::vector<Twist>, 2> answers;
    for (std::vector<Twist>& answer : answers) {
      Arena arena;
      DirectSolver solver;
      solver.restart(arena);
      for (std::uint32_t body = 1; body <= kBodies; ++body) {
        const double inverse_mass = body % 3 == 0 ? 1e-3 : 1;
        solver.bodies.add({{}, 0, inverse_mass, 2 * inverse_mass}, {{1.0 * body, -2}, 0.5});
      }
      for (const Row& row : rows) solver.rows.push_back(row);
      solver.warm_start();
      solver.solve(50);
      for (const Row& row : solver.rows) {
        ASSERT_TRUE(row.least <= row.impulse && row.impulse <= row.most) << seed;
        ASSERT_TRUE(row.impulse == row.most || solver.speed(row) > -1e-8) << seed;
        ASSERT_TRUE(row.impulse == row.least || solver.speed(row) < 1e-8) << seed;
      }
      answer.assign(solver.bodies.velocities.begin(), solver.bodies.velocities.end());
      std::ranges::reverse(rows);
    }
    for (std::uint32_t body = 1; body <= kBodies; ++body) {
      const Twist difference = answers[0][body] - answers[1][body];
      ASSERT_LT(dot(difference, difference), 1e-12) << seed;
    }
  }
}

}  // namespace
}  // namespace carom
