#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/room.hpp"
#include "broad/box_tree.hpp"
#include "collide/segment.hpp"

#include "state/link_geometry.hpp"
#include "state/state.hpp"

namespace carom {

/// Where the sleeping discs and solid links are. It stays right as they wake.
class SleeperIndex {
 public:
  /// A disc or a solid link, with the room that it may move in.
  struct Part {
    BodyId body;  // A link's is one of its ends that is not fixed.
    Vec2 from;
    std::optional<Vec2> to;  // Of a link.
    double reach = 0;
    Filter filter;

    [[nodiscard]] Extent extent() const {
      Extent box = Extent::around(from, reach);
      box.include(Extent::around(to.value_or(from), reach));
      return box;
    }
  };

  /// Calls `visit(part)` for the parts of the bodies that sleep, or else of those that are awake.
  /// `margin_of(row)` is how far a centre may be from where it is.
  template <typename MarginOf, typename Visit>
  static void for_each_part(const State& state, bool asleep, const MarginOf& margin_of,
                            const Visit& visit) {
    // A gap of this share of a radius is a touch: rigid contacts hold far closer.
    constexpr double kTouching = 1e-6;
    // Contacts with links are not told apart in State::contacts, so this must find every one.
    constexpr double kTouchingLink = 0.01;
    const Bodies& bodies = state.bodies;
    const auto counts = [&](std::uint32_t row) {
      return (bodies.history[row].sleeps_in != 0) == asleep && !bodies.matter[row].fixed;
    };
    for (std::uint32_t row = 0; row < bodies.rows(); ++row) {
      const Matter& matter = bodies.matter[row];
      if (!counts(row) || !bodies.collides(row)) continue;
      visit(Part{bodies.identity[row].id, bodies.motion[row].position, std::nullopt,
                 matter.radius * (1 + kTouching) + margin_of(row), matter.filter});
    }
    for (const Link& link : state.links.all) {
      if (!link.solid) continue;
      BodyId body;
      double margin = 0;
      for (const LinkEnd& end : {link.from, link.to}) {
        const auto row = bodies.find(end.body);
        if (!row || !counts(*row)) continue;
        body = end.body;
        const double swing = asleep ? 0 : 2 * length(arm_of(bodies, end));
        margin =
            std::max(margin, margin_of(*row) + swing + kTouchingLink * bodies.matter[*row].radius);
      }
      if (!body) continue;
      const Vec2 from = position_of(state, link.from);
      visit(
          Part{body, from, from + span_of(state, link), link.thickness / 2 + margin, link.filter});
    }
  }

  void reserve(const State& state) {
    make_room(parts_, state.bodies.rows() + state.links.rows());
    tree_.reserve(parts_.capacity());
  }

  void build(const State& state) {
    parts_.clear();
    const auto add = [&](const Part& part) {
      tree_.add(part.extent(), static_cast<std::uint32_t>(parts_.size()));
      parts_.push_back(part);
    };
    for_each_part(state, true, [](std::uint32_t) { return 0.0; }, add);
    tree_.build();
  }

  /// As they were at the last build().
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }

  /// Calls `visit(row)` for a body of each sleeping part that this one collides with and touches.
  template <typename Visit>
  void for_each_touched(const State& state, const Part& part, const Visit& visit) const {
    const Wrapping wrapping(state.settings);
    tree_.search(part.extent(), wrapping, [&](std::uint32_t item, const Extent&, Image image) {
      const Part& other = parts_[item];
      if ((part.to && other.to) || !can_meet(part.filter, other.filter)) return;
      const Part& line = part.to ? part : other;
      const Vec2 shift = wrapping.offset(image);
      const Vec2 point = part.to ? other.from + shift : part.from - shift;
      const double distance = line.to ? nearest_on(line.from - point, *line.to - point).distance
                                      : length(line.from - point);
      if (distance > part.reach + other.reach) return;
      const auto row = state.bodies.find(other.body);
      if (row && state.bodies.history[*row].sleeps_in != 0) visit(*row);
    });
  }

 private:
  std::vector<Part> parts_;
  BoxTree tree_;
};

}  // namespace carom
