#include "cloth/cloth_node_kernel.hpp"

#include <array>
#include <cstddef>
#include <utility>

#include "collide/time_of_impact.hpp"

// Highway compiles this file once for each vector target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cloth/cloth_node_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cloth/cloth_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

HWY_INLINE Vector largest_component(Vectors a) { return greater(hn::Abs(a.x), hn::Abs(a.y)); }

/// For each unit of mass.
HWY_INLINE Vector energy_of(Vectors position, Vectors velocity, Vectors acceleration) {
  return dot(velocity, velocity) * all(0.5) - dot(acceleration, position);
}

BodyTotals read_nodes_lanes(const Path* paths, const Mover* movers, const Envelope* envelopes,
                            double duration, NodeColumns& columns) {
  // What stands in for a node that has no such thing.
  const Path no_path{{columns.origin, {}, {}}};
  const Mover no_mover;
  const Envelope no_envelope{columns.origin, kNever};

  ByStrip weight{};
  ByStrip energy{};
  Vector heaviest = all(0);
  Vector fastest = all(0);
  Vector widest_range = all(0);
  for (std::uint32_t place = 0, count = columns.count(); place < count; place += kWidth) {
    std::array<const Path*, kWidth> path{};
    std::array<const Mover*, kWidth> mover{};
    std::array<const Envelope*, kWidth> envelope{};
    for (std::size_t lane = 0; lane < kWidth; ++lane) {
      const ClothNode node = columns.nodes[place + lane];
      path[lane] = node.mover == Movers::kNone ? &no_path : paths + node.mover;
      mover[lane] = node.mover == Movers::kNone ? &no_mover : movers + node.mover;
      envelope[lane] = node.is_owned ? envelopes + node.mover : &no_envelope;
    }
    const auto read = [&](Vec2 Arc::* field) HWY_ATTR {
      return gather_pairs([&](std::size_t lane) { return &(path[lane]->arc.*field).x; });
    };
    const Vectors position = read(&Arc::position) - all(columns.origin);
    const Vectors velocity = read(&Arc::velocity);
    const Vectors acceleration = read(&Arc::acceleration);
    const Vector inverse_mass =
        gather_pairs([&](std::size_t lane) { return &mover[lane]->inverse_mass; }).x;
    const Vectors center =
        gather_pairs([&](std::size_t lane) { return &envelope[lane]->center.x; });
    const Vector range =
        gather_pairs([&](std::size_t lane) { return &envelope[lane]->center.y; }).y -
        gather_pairs([&](std::size_t lane) { return &path[lane]->since; }).y;
    const auto is_owned = range < all(kNever);

    store_points(position, columns.now.x_of(place));
    store_points(velocity, columns.velocities.x_of(place));
    store_points({hn::IfThenElseZero(is_owned, acceleration.x),
                  hn::IfThenElseZero(is_owned, acceleration.y)},
                 columns.fall.x_of(place));
    store_points(all(Vec2{}), columns.pulls.x_of(place));
    store_points(center - all(columns.origin), columns.centers.x_of(place));
    store(range * range, &columns.ranges_squared[place]);
    store(inverse_mass, &columns.inverse_masses[place]);

    const Vector mass = hn::IfThenElseZero(inverse_mass > all(0), all(1) / inverse_mass);
    heaviest = greater(mass, heaviest);
    fastest = greater(largest_component(velocity + acceleration * all(duration)), fastest);
    widest_range = greater(hn::IfThenElseZero(is_owned, range), widest_range);
    add_to(&weight[place % kStrips], largest_component(acceleration) * mass);
    add_to(&energy[place % kStrips],
           hn::IfThenElseZero(is_owned, energy_of(position, velocity, acceleration) * mass));
  }
  return {greatest_of(heaviest), sum_of(weight), greatest_of(fastest), sum_of(energy),
          greatest_of(widest_range)};
}

void launch_nodes_lanes(double substep, NodeColumns& columns) {
  for (std::uint32_t place = 0, count = columns.count(); place < count; place += kWidth) {
    const Vectors fall = load_points(columns.fall.x_of(place)) * all(square(substep));
    const Vectors pull = load_points(columns.pulls.x_of(place)) *
                         (load(&columns.inverse_masses[place]) * all(square(substep)));
    const Vectors travel = load_points(columns.velocities.x_of(place)) * all(substep);
    store_points(load_points(columns.now.x_of(place)) + (travel + (fall - pull) * all(0.5)),
                 columns.next.x_of(place));
    store_points(fall, columns.fall.x_of(place));
  }
}

double land_nodes_lanes(const NodeColumns& columns, double substep, double duration, Path* paths,
                        Mover* movers) {
  const Vector per_substep = all(1 / substep);
  ByStrip energy{};
  for (std::uint32_t place = 0, count = columns.count(); place < count; place += kWidth) {
    const Vectors position = load_points(columns.now.x_of(place));
    const Vectors fall = load_points(columns.fall.x_of(place));
    const Vectors half_kick = (load_points(columns.pulls.x_of(place)) - fall) * all(0.5);
    const Vectors velocity =
        (load_points(columns.next.x_of(place)) - position + half_kick) * per_substep;
    const Lanes energies =
        lanes_of(energy_of(position, velocity, fall * (per_substep * per_substep)) /
                 load(&columns.inverse_masses[place]));

    Arc unwanted;
    std::array<Arc*, kWidth> arc{};
    for (std::size_t lane = 0; lane < kWidth; ++lane) {
      const ClothNode node = columns.nodes[place + lane];
      arc[lane] = node.is_owned ? &paths[node.mover].arc : &unwanted;
      if (!node.is_owned) continue;
      energy[place % kStrips + lane] += energies[lane];
      Mover& body = movers[node.mover];
      body.rotation.angle +=
          body.rotation.spin * (duration - std::exchange(paths[node.mover].since, duration));
    }
    scatter_pairs(position + all(columns.origin),
                  [&](std::size_t lane) { return &arc[lane]->position.x; });
    scatter_pairs(velocity, [&](std::size_t lane) { return &arc[lane]->velocity.x; });
  }
  return sum_of(energy);
}

}  // namespace
}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carom {

HWY_EXPORT(read_nodes_lanes);
HWY_EXPORT(launch_nodes_lanes);
HWY_EXPORT(land_nodes_lanes);

BodyTotals read_nodes(const Movers& movers, const Envelope* envelopes, double duration,
                      NodeColumns& columns) {
  return HWY_DYNAMIC_DISPATCH(read_nodes_lanes)(movers.path.data(), movers.mover.data(), envelopes,
                                                duration, columns);
}

void launch_nodes(double substep, NodeColumns& columns) {
  HWY_DYNAMIC_DISPATCH(launch_nodes_lanes)(substep, columns);
}

double land_nodes(const NodeColumns& columns, double substep, double duration, Movers& movers) {
  return HWY_DYNAMIC_DISPATCH(land_nodes_lanes)(columns, substep, duration, movers.path.data(),
                                                movers.mover.data());
}

}  // namespace carom
#endif
