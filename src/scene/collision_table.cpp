#include "scene/collision_table.hpp"

#include <cstddef>
#include <span>

#include "base/numbers.hpp"
#include "scene/tables.hpp"
#include "world/internals.hpp"

namespace carom {
namespace {

constexpr std::size_t kCellsOfSide = 13;

/// What no blow can move has no mass, momentum or energy to speak of, so those cells stay empty.
void append_side(std::string& row, const World& world, const Target& side,
                 const Exchange::Movement& before, const Exchange::Movement& after) {
  if (!world.contains(side.body) || world.fixed(side.body)) {
    row.append(kCellsOfSide, ',');
    return;
  }
  const bool is_free = !world.driven(side.body);
  const double mass = world.mass(side.body);
  const auto append = [&](bool counts, std::initializer_list<double> numbers) {
    for (const double number : numbers) {
      if (counts) append_number(row, number + 0.0);
      row += ',';
    }
  };
  append(is_free, {mass});
  for (const auto& [velocity, spin] : {before, after}) {
    const double kinetic =
        (mass * length_squared(velocity) + world.inertia(side.body) * square(spin)) / 2;
    append(true, {velocity.x, velocity.y, spin});
    append(is_free, {mass * velocity.x, mass * velocity.y, kinetic});
  }
}

}  // namespace

void watch_collisions(World& world) { Internals::state(world).impacts.wants_exchanges = true; }

std::string CollisionTable::header(const Units& units) const {
  Header header(units);
  header.add({"time"}, dimension::kTime)
      .add({"a", "b"})
      .add({"x", "y"}, dimension::kLength)
      .add({"impulse"}, dimension::kMomentum);
  for (const std::string side : {"a_", "b_"}) {
    header.add({side + "mass"}, dimension::kMass);
    for (const char* when : {"_before", "_after"}) {
      header.add({side + "vx" + when, side + "vy" + when}, dimension::kSpeed)
          .add({side + "spin" + when}, spin_unit(units))
          .add({side + "px" + when, side + "py" + when}, dimension::kMomentum)
          .add({side + "kinetic" + when}, dimension::kEnergy);
    }
  }
  return header.line(labels_.are_ascii());
}

void CollisionTable::write_rows(const std::function<void(std::string_view)>& write) {
  labels_.learn_newborn();
  const std::span<const Impact> impacts = world_.impacts();
  const std::span<const Exchange> exchanges = Internals::state(world_).impacts.exchanges;
  std::string row;
  for (std::size_t index = 0; index < impacts.size() && index < exchanges.size(); ++index) {
    const Impact& impact = impacts[index];
    const auto& [before, after] = exchanges[index];
    row.clear();
    append_number(row, impact.time);
    row += ',';
    for (const Target& target : {impact.a, impact.b}) {
      append_text(row, labels_.of(target));
      row += ',';
    }
    end_row(row, {impact.point.x, impact.point.y, impact.impulse});
    row.back() = ',';
    append_side(row, world_, impact.a, before[0], after[0]);
    append_side(row, world_, impact.b, before[1], after[1]);
    row.back() = '\n';
    write(row);
  }
  labels_.forget_dead();
}

}  // namespace carom
