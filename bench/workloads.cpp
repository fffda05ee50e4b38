#include "workloads.hpp"

#include <carom/scene.hpp>

#include <array>
#include <cmath>
#include <fstream>
#include <numbers>
#include <sstream>
#include <utility>

#include "draws.hpp"

namespace carom::bench {
namespace {

constexpr Range kRadius{2, 4};
constexpr Range kSpeed{60, 180};
constexpr double kCover = 0.3;
constexpr std::size_t kClothSide = 100;

/// What Box2D needs to make a pile or a cloth as firm as Carom must.
constexpr Tuning kFirm{
    .substeps = 16, .contact_hertz = 120, .joint_hertz = 240, .bounce_threshold = 10};

/// The side of a square that holds one disc of the gas, on average.
double gas_pitch() {
  const auto [low, high] = kRadius;
  return std::sqrt(std::numbers::pi * (low * low + low * high + high * high) / 3 / kCover);
}

/// The middle of a lattice's cell, counted row by row.
Vec2 cell_center(int index, int columns, double pitch) {
  const int row = index / columns;
  return Vec2{index % columns + 0.5, row + 0.5} * pitch;
}

/// Each disc lies anywhere within its own cell of a square lattice.
Workload gas(std::string name, int count, int steps) {
  const double pitch = gas_pitch();
  const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
  const double play = 0.99 * (pitch / 2 - kRadius.high);
  Workload made{std::move(name), steps, {.size = Vec2{1, 1} * columns * pitch, .sleep = false}};
  Draws draws(1);
  for (int index = 0; index < count; ++index) {
    const Vec2 heading = draws.heading();
    const double speed = draws.within(kSpeed);
    const Vec2 jitter{draws.within({-play, play}), draws.within({-play, play})};
    made.discs.push_back({.position = cell_center(index, columns, pitch) + jitter,
                          .velocity = heading * speed,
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
  Workload made{std::move(name), 120, world};
  made.gravitation = GravitationDef{constant};
  Draws draws(3);
  while (std::ssize(made.discs) < count) {
    // The shadow of a uniform ball.
    const Vec2 at{draws.within({-1, 1}), draws.within({-1, 1})};
    const double depth = draws.within({-1, 1});
    if (at.x * at.x + at.y * at.y + depth * depth > 1) continue;
    made.discs.push_back({.position = at * kRim,
                          .velocity = Vec2{-at.y, at.x} * (kRim * kOmega) + draws.heading() * kStir,
                          .radius = std::sqrt(kMass / count / std::numbers::pi)});
  }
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

double mass_of(const DiscDef& disc) {
  return disc.mass.value_or(std::numbers::pi * disc.radius * disc.radius);
}

double length_of(Vec2 vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }

double length_of(const Rod& rod, const Workload& workload) {
  return length_of(workload.discs[rod.to].position - workload.discs[rod.from].position);
}

Workload galaxy_2k() { return galaxy("galaxy-2k", 2'000); }
Workload galaxy_20k() { return galaxy("galaxy-20k", 20'000); }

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

Workload gas_with_spring() {
  Workload made = gas("gas-spring", 10'000, 300);
  std::swap(made.discs[5050], made.discs.back());
  made.spring = {.from = made.discs.back().position + Vec2{20, 0}, .stiffness = 1e6};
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
  made.tuning = kFirm;
  Draws draws(2);
  for (int index = 0; index < kColumns * kRows; ++index) {
    const Vec2 cell = cell_center(index, kColumns, kPitch);
    made.discs.push_back({.position = {cell.x + draws.within({-0.2, 0.2}), kHeight - cell.y},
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
  made.tuning = kFirm;
  constexpr std::size_t kNodes = kClothSide * kClothSide;
  for (std::size_t node = 0; node < kNodes; ++node) {
    const std::size_t row = node / kClothSide;
    const Vec2 cell{static_cast<double>(node % kClothSide), static_cast<double>(row)};
    made.discs.push_back({.position = Vec2{500, 50} + cell * 5,
                          .velocity = {2 * cell.y, 0},
                          .radius = 1,
                          .mass = 1,
                          .fixed = row == 0,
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
  Workload made = cloth_10k();
  made.name = "cloth-struck";
  made.world.restitution = 1;
  for (DiscDef& node : made.discs) node.velocity = {};
  const DiscDef corner = made.discs.front();
  made.cloth = {.position = corner.position,
                .columns = kClothSide,
                .rows = kClothSide,
                .spacing = length_of(made.rods.front(), made),
                .pinned = {Pin::Place::kTop},
                .radius = corner.radius,
                .mass = corner.mass};
  made.discs.push_back({.position = {400, 300}, .velocity = {600, 0}, .radius = 30, .mass = 200});
  return made;
}

Workload cloth_lossless() {
  constexpr std::size_t kSide = 40;
  Workload made{"cloth-lossless", 120, {.size = {3000, 3000}, .sleep = false}};
  made.tuning = kFirm;
  made.cloth = {.position = {1000, 1000},
                .columns = kSide,
                .rows = kSide,
                .radius = 1,
                .mass = 1,
                .restitution = 1};
  for (std::size_t node = 0; node < kSide * kSide; ++node) {
    const std::size_t row = node / kSide;
    const Vec2 cell{static_cast<double>(node % kSide), static_cast<double>(row)};
    made.discs.push_back(
        {.position = made.cloth->position + cell * made.cloth->spacing, .radius = 1, .mass = 1});
    if (node % kSide > 0) made.rods.push_back({node - 1, node});
    if (row > 0) made.rods.push_back({node - kSide, node});
  }
  made.discs.push_back({.position = {900, 1403}, .velocity = {400, 0}, .radius = 30, .mass = 20});
  return made;
}

Workload billiards() {
  constexpr const char* kPath = CAROM_SOURCE_DIR "/scenes/billiards.json5";
  std::ostringstream text;
  text << std::ifstream(kPath).rdbuf();
  const World world = read_scene(text.str(), {.source = kPath}).world;
  Workload made{"billiards", 600, world.settings()};
  made.world.sleep = false;
  made.runs = 150;
  for (const BodyId body : world.bodies()) {
    made.discs.push_back({.position = world.position(body),
                          .velocity = world.velocity(body),
                          .radius = world.radius(body),
                          .mass = world.mass(body)});
  }
  return made;
}

Workload gas_with_giant() {
  Workload made = gas("gas-giant", 10'000, 300);
  const DiscDef giant{.position = made.world.size / 2, .radius = 50 * kRadius.high};
  std::erase_if(made.discs, [&](const DiscDef& disc) {
    return length_of(disc.position - giant.position) <= giant.radius + disc.radius;
  });
  made.discs.push_back(giant);
  return made;
}

Workload gas_with_strays() {
  Workload made = fenced_gas("gas-strays", 1);
  for (const Vec2 way : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, -1}, Vec2{0.001, -0.002}}) {
    made.discs.push_back({.position = way * 1e6 * made.world.size.x,
                          .velocity = way * kSpeed.low,
                          .radius = kRadius.high});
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
