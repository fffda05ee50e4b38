// Finds the moment at which a condition turns true, by taking a step again for less time.
#include <carom/quantity.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/vec2.hpp"
#include "measure/cut_step.hpp"
#include "world/internals.hpp"

namespace carom {
namespace {

// The step's own digits run out sooner, unless it is the first.
constexpr int kMostHalvings = 64;
// Shares of a step: this near to an impact is just before it, or just after.
constexpr double kBeside = 1e-7;
// Each costs a few more steps, and a body that has more in one step is rattling.
constexpr std::size_t kMostImpacts = 8;
// Shares of a body's radius. It touches to within the first, and a step that is cut may miss an
// impact of the whole step by the second.
constexpr double kTouching = 1e-9;
constexpr double kNearlyTouching = 1e-3;

/// Shares of a step.
struct Bracket {
  double before = 0;
  double after = 1;
};

class Search {
 public:
  /// Both must outlive it.
  Search(const World& start, const Quantity& condition) : start_(start), condition_(condition) {}

  /// The share of the step at which the condition first turns true, if it does. `end` is the world
  /// after all of it.
  [[nodiscard]] std::optional<double> first_turn(const World& end) const {
    double last_false = 0;
    if (condition_.holds(start_)) {
      // What is thrown from the ground may be back on it within its first step.
      if (start_.steps() > 0 || !condition_.holds(end) || holds_at(kShortestCut))
        return std::nullopt;
      last_false = kShortestCut;
    }
    for (const Impact& impact : telling_impacts(end)) {
      if (const auto share = turn_by(impact, last_false)) return share;
    }
    return condition_.holds(end) ? std::optional(turn_within({last_false, 1})) : std::nullopt;
  }

 private:
  [[nodiscard]] bool holds_at(double share) const {
    return condition_.holds(after_cut_step(start_, share));
  }

  /// Halves the bracket for as long as the time has digits. `has_come(world)` is false at its start
  /// and true at its end.
  [[nodiscard]] Bracket narrowed(Bracket bracket, const auto& has_come) const {
    for (int halving = 0; halving < kMostHalvings; ++halving) {
      const double middle = (bracket.before + bracket.after) / 2;
      const double time = time_after(start_, middle);
      if (time == time_after(start_, bracket.before) || time == time_after(start_, bracket.after))
        break;
      (has_come(after_cut_step(start_, middle)) ? bracket.after : bracket.before) = middle;
    }
    return bracket;
  }

  [[nodiscard]] double turn_within(const Bracket& bracket) const {
    return narrowed(bracket, [&](const World& world) { return condition_.holds(world); }).after;
  }

  /// Those of the bodies that the condition names. Their paths have corners there, so it may hold
  /// around one and at neither end of the step.
  [[nodiscard]] std::vector<Impact> telling_impacts(const World& end) const {
    const auto is_named = [&](const Target& target) {
      if (!start_.contains(target.body) || start_.fixed(target.body)) return false;
      const std::string name = start_.name(target.body);
      return !name.empty() && condition_.formula().find(name) != std::string::npos;
    };
    std::vector<Impact> telling;
    for (const Impact& impact : end.impacts()) {
      if (telling.size() < kMostImpacts && (is_named(impact.a) || is_named(impact.b)))
        telling.push_back(impact);
    }
    return telling;
  }

  /// Whether it would hold if the bodies of the impact went a share of their radii further in.
  [[nodiscard]] bool holds_if_pressed(World world, const Impact& impact, double depth) const {
    Bodies& bodies = Internals::state(world).bodies;
    for (const auto& [body, side] : {std::pair(impact.a.body, -1.0), {impact.b.body, 1.0}}) {
      const auto row = bodies.find(body);
      if (!row || bodies.matter[*row].fixed) continue;
      Vec2& position = bodies.motion[*row].position;
      position +=
          impact.normal *
          (side * (depth * bodies.matter[*row].radius + 0x1p-48 * largest_component(position)));
    }
    return condition_.holds(world);
  }

  /// The turn, if it comes before this impact, at it or because of it.
  [[nodiscard]] std::optional<double> turn_by(const Impact& impact, double last_false) const {
    const double share = (impact.time - start_.time()) * start_.settings().rate;
    const double early = std::min(share - kBeside, 1 - kBeside);
    const double late = std::clamp(share + kBeside, kBeside, 1 - kBeside);
    if (late <= last_false) return std::nullopt;
    const World coming = early > 0 ? after_cut_step(start_, early) : start_;
    if (early > last_false && condition_.holds(coming)) return turn_within({last_false, early});
    // A run that stopped at this very touch must be able to go on.
    const bool has_stopped_here = early <= 0 && Internals::state(start_).epoch.steps > 0 &&
                                  Internals::state(start_).epoch.steps == start_.steps();
    if (!has_stopped_here && holds_if_pressed(coming, impact, kNearlyTouching)) {
      if (const auto touch = turn_at_touch(impact, last_false)) return touch;
    }
    return holds_at(late) ? std::optional(turn_within({last_false, late})) : std::nullopt;
  }

  /// "ball.y <= ball.radius" holds only at the instant of a bounce, and there only by the luck of
  /// rounding. It counts as turning true as the ball comes in.
  [[nodiscard]] std::optional<double> turn_at_touch(const Impact& impact, double last_false) const {
    const auto has_struck = [&](const World& world) {
      return std::ranges::any_of(world.impacts(), [&](const Impact& other) {
        return other.a == impact.a && other.b == impact.b;
      });
    };
    const double share = narrowed({last_false, 1}, has_struck).before;
    if (share == 0)
      return holds_if_pressed(start_, impact, kTouching) ? std::optional(0.0) : std::nullopt;
    const World touching = after_cut_step(start_, share);
    if (condition_.holds(touching)) return turn_within({last_false, share});
    return holds_if_pressed(touching, impact, kTouching) ? std::optional(share) : std::nullopt;
  }

  const World& start_;
  const Quantity& condition_;
};

}  // namespace

bool step_until(World& world, const Quantity& condition) {
  const World start = world;
  world.step();
  const std::optional<double> share = Search(start, condition).first_turn(world);
  // Even a turn at the very start of a step counts as a step, for whoever records each.
  if (share && *share < 1) world = after_cut_step(start, std::max(*share, 0x1p-64));
  return share.has_value();
}

}  // namespace carom
