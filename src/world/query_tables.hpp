// Bodies, walls and links as tables for a LazyIndex. Items count up in the order that queries give.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "state/geometry.hpp"
#include "state/state.hpp"
#include "world/figure.hpp"

namespace carom {

/// An item is a row.
struct BodyTable {
  const State& state;

  [[nodiscard]] std::size_t rows() const { return state.bodies.rows(); }
  [[nodiscard]] std::uint64_t version() const {
    const std::uint64_t holes_closed = state.bodies.ever_made() - rows();
    return state.steps + state.layout_version + holes_closed;
  }
  template <typename Visit>
  void for_each(std::size_t first_row, const Visit& visit) const {
    const Bodies& bodies = state.bodies;
    for (std::size_t row = first_row, end = rows(); row < end; ++row) {
      double radius = bodies.matter[row].radius;
      if (const auto& geometry = bodies.geometry[row]; geometry && geometry->sensor)
        radius = std::max(radius, geometry->sensor->radius);
      visit(row, Extent::around(bodies.motion[row].position, radius));
    }
  }
};

/// An item is a row, and then 32 bits for one of its segments.
struct WallTable {
  const State& state;

  [[nodiscard]] std::size_t rows() const { return state.walls.entries().size(); }
  [[nodiscard]] std::uint64_t version() const { return state.walls.ever_made() - rows(); }
  template <typename Visit>
  void for_each(std::size_t first_row, const Visit& visit) const {
    for (std::uint64_t row = first_row; row < rows(); ++row) {
      const WallDef& wall = entry(row << 32U).def;
      const std::size_t parts = wall.points.empty() ? 1 : wall.points.size() - 1;
      for (std::size_t part = 0; part < parts; ++part) {
        const Figure figure = wall_figure(wall, part);
        if (figure.ring > 0 || figure.from != figure.to)
          visit((row << 32U) | part, extent_of(figure));
      }
    }
  }

  [[nodiscard]] Figure figure(std::uint64_t item) const {
    return wall_figure(entry(item).def, static_cast<std::uint32_t>(item));
  }
  [[nodiscard]] Filter filter(std::uint64_t item) const {
    return filter_of(entry(item).def.group, entry(item).def.ignores);
  }
  [[nodiscard]] Target target(std::uint64_t item) const {
    return {.kind = Target::Kind::kWall,
            .wall = entry(item).id,
            .part = static_cast<int>(static_cast<std::uint32_t>(item))};
  }
  [[nodiscard]] const Roster<WallId, WallDef>::Entry& entry(std::uint64_t item) const {
    return state.walls.entries()[static_cast<std::size_t>(item >> 32U)];
  }
};

/// An item is a row, and then 32 bits for one of its legs.
struct LinkTable {
  const State& state;
  bool is_solid_only = true;

  [[nodiscard]] std::size_t rows() const { return state.links.rows(); }
  [[nodiscard]] std::uint64_t version() const {
    const std::uint64_t holes_closed = state.links.ever_made() - rows();
    return state.steps + state.layout_version + state.links.revision + holes_closed;
  }
  template <typename Visit>
  void for_each(std::size_t first_row, const Visit& visit) const {
    for (std::size_t row = first_row; row < rows(); ++row) {
      const Link& each = state.links.all[row];
      if ((is_solid_only && !each.solid) || state.links.is_hole(row)) continue;
      for (std::size_t leg = 0; leg < leg_count(each); ++leg) {
        visit((std::uint64_t{row} << 32U) | leg, extent_of(link_figure(state, each, leg)));
      }
    }
  }

  [[nodiscard]] Figure figure(std::uint64_t item) const {
    return link_figure(state, link(item), static_cast<std::uint32_t>(item));
  }
  [[nodiscard]] Filter filter(std::uint64_t item) const { return link(item).filter; }
  [[nodiscard]] Target target(std::uint64_t item) const {
    return {.kind = Target::Kind::kLink,
            .link = state.links.identity[static_cast<std::size_t>(item >> 32U)].id};
  }
  [[nodiscard]] const Link& link(std::uint64_t item) const {
    return state.links.all[static_cast<std::size_t>(item >> 32U)];
  }
};

}  // namespace carom
