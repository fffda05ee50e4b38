#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "base/arena_list.hpp"
#include "dynamics/body_gatherer.hpp"
#include "dynamics/direct_solver.hpp"
#include "impacts/hit.hpp"
#include "joints/articulations.hpp"
#include "joints/energy_debt.hpp"

namespace carom {

class Batches;

/// Finds the impulses of hits that happen at one moment and share bodies or rods.
///
/// This is one round of generalized reflections (Smith et al. 2012): only pairs that approach take
/// part. Pairs that approach as a result are the next round, at the same moment. That gives both
/// Newton's cradle and a symmetric break. Rods and joints pass a blow on at once, so they are rows
/// too.
class ImpulseSolver {
 public:
  void restart(Arena& arena);
  /// Applies the impulses, and books the tensions and the drivers' work.
  ImpactLosses solve(const Interval& interval, Batches& batches, std::span<Hit> hits, double now);
  /// By that. Their paths have its moment as their time 0.
  [[nodiscard]] std::span<const std::uint32_t> moved() const { return gatherer_.movers(); }

 private:
  static constexpr int kMostIterations = 16;

  /// A hit has one, or if it has shapes, one for each place where they touch.
  struct Point {
    Hit* hit;
    std::uint32_t row;              // That of its friction is the next.
    Vec2 arm{};                     // On the first body, if it has shapes.
    std::uint32_t rolling_row = 0;  // 0 if it has no rolling resistance.
  };

  void add_hit(const Interval& interval, Hit& hit, double now);
  Row& add_rolling_row();
  bool let_rub(const Point& point);
  void add_touches(const Interval& interval, Hit& hit, double now);
  void add_limit(const Interval& interval, std::uint32_t tie, double now);
  void add_linkage(const Interval& interval, Batches& batches, std::uint32_t mover, double now);
  void add_joint(const Interval& interval, std::uint32_t tie, double substep, double now);
  void settle_limits();
  void stop(const Interval& interval);
  bool drop_overloaded(const Interval& interval);
  [[nodiscard]] double stiffening() const;
  [[nodiscard]] bool is_locked() const;
  void solve_anew();
  void limit_restitutions();
  ImpactLosses bounce();
  double rub(const Interval& interval);
  ImpactLosses strike_point();
  std::optional<ImpactLosses> strike_faces();
  void impose(double normal, double tangent);
  void book(const Interval& interval, std::span<Hit> hits);
  void begin_phase();
  [[nodiscard]] EnergyParabola energy_of(std::span<const Row> rows) const;
  void scale_impulses(double factor);
  [[nodiscard]] std::span<Row> rod_rows() { return std::span(solver_.rows).subspan(first_rod_); }

  DirectSolver solver_;
  BodyGatherer gatherer_;
  ArenaList<Point> points_;
  std::size_t first_rod_ = 0;
  ArenaList<std::uint32_t> ties_;  // For the rows from there on.
  ArenaList<const Articulation*> articulations_;
  double rod_restitution_ = 1;
  // As the present phase began: the velocities, and the impulses.
  ArenaList<Twist> incoming_;
  ArenaList<double> before_;
};

}  // namespace carom
