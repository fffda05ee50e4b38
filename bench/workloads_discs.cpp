#include <carom/scene.hpp>

#include <array>
#include <cmath>
#include <fstream>
#include <numbers>
#include <sstream>
#include <utility>

#include "draws.hpp"
#include "workloads.hpp"

namespace carom::bench {
namespace {

constexpr Range kRadius{2, 4};
constexpr Range kSpeed{60, 180};
constexpr double kCover = 0.3;
constexpr std::size_t kClothSide = 100;

/// The side of a square that holds one disc of the gas, on average.
double gas_pitch() {
  const auto [low, high] = kRadius;
  return std::sqrt(std::numbers::pi * (low * low + low * high + high * high) / 3 / kCover);
}

/// Each disc lies anywhere within its own cell of a square lattice.
Workload gas(std::string name, int count, int steps) {
  const double pitch = gas_pitch();
  const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
  const double play = 0.99 * (pitch / 2 - kRadius.high);
  Workload made{std::move(name), steps, {.size = Vec2{1, 1} * columns * pitch, .sleep = false}};
  made.checks = {near(Measure::kEnergyKept, 1, 1e-9), up_to(Measure::kWorstOverlap, 1e-6),
                 up_to(Measure::kEscaped, 0)};
  Draws draws(1);
  for (int index = 0; index < count; ++index) {
    const Vec2 heading = draws.heading();
    const double speed = draws.within(kSpeed);
    const Vec2 jitter{draws.within({-play, play}), draws.within({-play, play})};
    made.bodies.push_back({.start = {cell_center(index, columns, pitch) + jitter, heading * speed},
                           .radius = draws.within(kRadius)});
  }
  return made;
}

Workload wrapping_gas(std::string name, int count, int steps) {
  Workload made = gas(std::move(name), count, steps);
  made.world.bounds.type = BoundsType::kWrap;
  return made;
}

/// Its discs have had time to drift from those that are next to them in memory.
Workload mixed_gas(std::string name, int count, int steps) {
  Workload made = gas(std::move(name), count, steps);
  made.untimed_steps = 600;
  return made;
}

/// The gas in open space, held by a polyline in place of the bounds.
Workload fenced_gas(std::string name, int segments_on_a_side) {
  Workload made = gas(std::move(name), 10'000, 300);
  made.world.bounds.type = BoundsType::kOpen;
  const auto [width, height] = made.world.size;
  const std::array<Vec2, 5> corners{{{0, 0}, {width, 0}, {width, height}, {0, height}, {0, 0}}};
  std::vector<Vec2>& fence = made.polylines.emplace_back();
  for (std::size_t side = 0; side < 4; ++side) {
    const Vec2 segment = (corners[side + 1] - corners[side]) / segments_on_a_side;
    for (int point = 0; point < segments_on_a_side; ++point) {
      fence.push_back(corners[side] + segment * point);
    }
  }
  fence.push_back(corners.back());
  return made;
}

/// Its density falls toward the rim as √(1 - r²), which lets it turn as a whole (Maclaurin's disc).
/// More bodies divide the same mass and area more finely.
Workload galaxy(std::string name, int count) {
  constexpr double kRim = 1000;
  constexpr double kOmega = 0.1;
  constexpr double kStir = 30;  // The random speed that keeps it from clumping at once.
  constexpr double kMass = 1e4;
  const double constant = 4 * kOmega * kOmega * kRim * kRim * kRim / (3 * std::numbers::pi * kMass);
  const WorldDef world{.bounds = {BoundsType::kOpen}, .sleep = false};
  Workload made{std::move(name), 120, world, {{Measure::kEnergyKept}}};
  made.gravitation = constant;
  Draws draws(3);
  while (std::ssize(made.bodies) < count) {
    // The shadow of a uniform ball.
    const Vec2 at{draws.within({-1, 1}), draws.within({-1, 1})};
    const double depth = draws.within({-1, 1});
    if (at.x * at.x + at.y * at.y + depth * depth > 1) continue;
    const Vec2 velocity = Vec2{-at.y, at.x} * (kRim * kOmega) + draws.heading() * kStir;
    made.bodies.push_back(
        {.start = {at * kRim, velocity}, .radius = std::sqrt(kMass / count / std::numbers::pi)});
  }
  return made;
}

/// Discs of unit mass on a shaken square lattice, with equal speeds.
Workload shaken_lattice(std::string name, int side, double pitch, double shake, double speed) {
  const WorldDef world{.size = Vec2{pitch, pitch} * side, .sleep = false};
  Workload made{std::move(name), 120, world, {near(Measure::kEnergyKept, 1, 1e-3)}};
  Draws draws(5);
  for (int index = 0; index < side * side; ++index) {
    const Vec2 position = cell_center(index, side, pitch) + draws.heading() * shake;
    made.bodies.push_back({.start = {position, draws.heading() * speed}, .radius = 0.2, .mass = 1});
  }
  return made;
}

/// As many charges of one sign as of the other.
Workload plasma(std::string name, int side) {
  Workload made = shaken_lattice(std::move(name), side, 1, 0.25, 3);
  made.coulomb = 1;
  Draws draws(6);
  for (std::size_t index = 0; index < made.bodies.size(); index += 2) {
    made.bodies[index].charge = 2 * draws.whole(0, 1) - 1;
    made.bodies[index + 1].charge = -made.bodies[index].charge;
  }
  return made;
}

Workload atoms(std::string name, int side) {
  Workload made = shaken_lattice(std::move(name), side, 1.2, 0, 1.4);
  made.world.bounds.type = BoundsType::kWrap;
  made.lennard_jones = true;
  return made;
}

Workload settled_heap(std::string name, bool sleep) {
  Workload made = pile_10k();
  made.name = std::move(name);
  made.world.sleep = sleep;
  made.untimed_steps = 1500;
  made.steps = 120;
  return made;
}

}  // namespace

Workload galaxy_2k() { return galaxy("galaxy-2k", 2'000); }
Workload galaxy_20k() { return galaxy("galaxy-20k", 20'000); }
Workload plasma_2k() { return plasma("plasma-2k", 44); }
Workload plasma_20k() { return plasma("plasma-20k", 142); }
Workload atoms_2k() { return atoms("atoms-2k", 44); }
Workload atoms_20k() { return atoms("atoms-20k", 142); }

Workload gas_1k() { return gas("gas-1k", 1'000, 300); }
Workload gas_5k() { return gas("gas-5k", 5'000, 300); }
Workload gas_10k() { return gas("gas-10k", 10'000, 300); }
Workload gas_100k() { return gas("gas-100k", 100'000, 60); }
Workload gas_1m() { return gas("gas-1m", 1'000'000, 30); }

Workload wrap_10k() { return wrapping_gas("wrap-10k", 10'000, 300); }
Workload wrap_100k() { return wrapping_gas("wrap-100k", 100'000, 60); }
Workload wrap_1m() { return wrapping_gas("wrap-1m", 1'000'000, 30); }
Workload mixed_10k() { return mixed_gas("mixed-10k", 10'000, 300); }
Workload mixed_1m() { return mixed_gas("mixed-1m", 1'000'000, 30); }

ScatterDef gas_to_scatter(std::size_t count) {
  return {.count = count, .radius = kRadius, .speed = kSpeed};
}

Workload gas_with_drag() {
  Workload made = gas("gas-drag", 10'000, 300);
  made.drag = 0.1;
  made.checks = {{Measure::kEnergyKept}, {Measure::kWorstOverlap}, {Measure::kEscaped}};
  return made;
}

Workload gas_with_spring() {
  Workload made = gas("gas-spring", 10'000, 300);
  std::swap(made.bodies[5050], made.bodies.back());
  made.spring = {.from = made.bodies.back().start.position + Vec2{20, 0}, .stiffness = 1e6};
  made.checks = {{Measure::kWorstOverlap}};
  return made;
}

Workload pile_10k() {
  constexpr int kColumns = 200;
  constexpr int kRows = 50;
  constexpr double kPitch = 8.5;
  constexpr double kHeight = kRows * kPitch + 100;
  const WorldDef world{.size = {kColumns * kPitch, kHeight},
                       .gravity = {0, 1000},
                       .sleep = false,
                       .restitution = 0.2,
                       .friction = 0.3};
  Workload made{"pile-10k", 300, world};
  made.checks = {up_to(Measure::kWorstOverlap, 0.3), up_to(Measure::kMeanOverlap, 0.025),
                 up_to(Measure::kRmsSpeed, 0.1), near(Measure::kMeanHeight, 105, 4),
                 up_to(Measure::kEscaped, 0)};
  made.substeps = 16;
  Draws draws(2);
  for (int index = 0; index < kColumns * kRows; ++index) {
    const Vec2 cell = cell_center(index, kColumns, kPitch);
    made.bodies.push_back({.start = {{cell.x + draws.within({-0.2, 0.2}), kHeight - cell.y}},
                           .radius = draws.within(kRadius)});
  }
  return made;
}

Workload heap_awake() { return settled_heap("heap-awake", false); }
Workload heap_asleep() { return settled_heap("heap-asleep", true); }

Workload cloth_10k() {
  Workload made{"cloth-10k",
                300,
                {.size = {2000, 2000}, .gravity = {0, 1000}, .sleep = false, .restitution = 0}};
  made.checks = {up_to(Measure::kWorstStretch, 0.015), near(Measure::kRmsSpeed, 68, 10)};
  made.substeps = 16;
  constexpr std::size_t kNodes = kClothSide * kClothSide;
  for (std::size_t node = 0; node < kNodes; ++node) {
    const std::size_t row = node / kClothSide;
    const Vec2 cell{static_cast<double>(node % kClothSide), static_cast<double>(row)};
    made.bodies.push_back({.start = {Vec2{500, 50} + cell * 5, {2 * cell.y, 0}},
                           .radius = 1,
                           .mass = 1,
                           .fixed = row == 0,
                           .group = 1,
                           .collides = false});
  }
  for (std::size_t node = kClothSide; node < kNodes; ++node) {
    if (node % kClothSide > 0) made.rods.push_back({node - 1, node});
  }
  for (std::size_t node = kClothSide; node < kNodes; ++node) {
    made.rods.push_back({node - kClothSide, node});
  }
  return made;
}

Workload cloth_struck() {
  Workload made{"cloth-struck", 300, {.size = {2000, 2000}, .gravity = {0, 1000}, .sleep = false}};
  made.checks = {{Measure::kWorstStretch}};
  made.bodies = {{.start = {{400, 300}, {600, 0}}, .radius = 30, .mass = 200}};
  add_cloth(made, {.position = {500, 50},
                   .columns = kClothSide,
                   .rows = kClothSide,
                   .spacing = 5,
                   .pinned = {Pin::Place::kTop},
                   .radius = 1,
                   .mass = 1});
  return made;
}

Workload cloth_lossless() {
  Workload made{"cloth-lossless", 120, {.size = {3000, 3000}, .sleep = false}};
  made.checks = {{Measure::kEnergyKept}, {Measure::kWorstStretch}};
  made.substeps = 16;
  made.bodies = {{.start = {{900, 1403}, {400, 0}}, .radius = 30, .mass = 20}};
  add_cloth(made, {.position = {1000, 1000},
                   .columns = 40,
                   .rows = 40,
                   .radius = 1,
                   .mass = 1,
                   .restitution = 1});
  return made;
}

// The balls are too large to pass between the nodes, in an engine whose threads are not solid.
Workload cloth_under_fire() {
  Workload made{"cloth-under-fire",
                600,
                {.gravity = {0, 1000}, .sleep = false, .restitution = 0.3, .friction = 0.2}};
  made.checks = {{Measure::kWorstStretch}, {Measure::kEscaped}};
  made.emitter = {
      .position = {30, 250}, .rate = 10, .radius = 10, .velocity = {700, -200}, .mass = 10};
  add_cloth(made, {.position = {220, 40},
                   .columns = 30,
                   .rows = 20,
                   .spacing = 15,
                   .pinned = {Pin::Place::kTop},
                   .radius = 3,
                   .mass = 1});
  return made;
}

Workload billiards() {
  constexpr const char* kPath = CAROM_SOURCE_DIR "/scenes/billiards.json5";
  std::ostringstream text;
  text << std::ifstream(kPath).rdbuf();
  const World world = read_scene(text.str(), {.source = kPath}).world;
  Workload made{"billiards", 600, world.settings(), {{Measure::kWorstOverlap}}};
  made.world.sleep = false;
  for (const BodyId body : world.bodies()) {
    made.bodies.push_back({.start = {world.position(body), world.velocity(body)},
                           .radius = world.radius(body),
                           .mass = world.mass(body)});
  }
  return made;
}

Workload gas_with_giant() {
  Workload made = gas("gas-giant", 10'000, 300);
  const Body giant{.start = {made.world.size / 2}, .radius = 50 * kRadius.high};
  std::erase_if(made.bodies, [&](const Body& disc) {
    return length_of(disc.start.position - giant.start.position) <= giant.radius + disc.radius;
  });
  made.bodies.push_back(giant);
  return made;
}

Workload gas_with_strays() {
  Workload made = fenced_gas("gas-strays", 1);
  for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, -1}, Vec2{0.001, -0.002}}) {
    made.bodies.push_back(
        {.start = {way * 1e6 * made.world.size.x, way * kSpeed.low}, .radius = kRadius.high});
  }
  return made;
}

Workload gas_with_segments() {
  Workload made = fenced_gas("gas-segments", 500);
  // They lie between the cells that the discs start in.
  for (int index = 0; index < 50 * 50; ++index) {
    const Vec2 middle = cell_center(index, 50, 2 * gas_pitch());
    made.polylines.push_back({middle - Vec2{2, 0}, middle + Vec2{2, 0}});
  }
  return made;
}

}  // namespace carom::bench
