#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "draws.hpp"
#include "workloads.hpp"

namespace carom::bench {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

Body box_body(Vec2 position, Vec2 size, double angle = 0) {
  return {.start = {.position = position, .angle = angle}, .polygons = {{.size = size}}};
}

/// In metres, with rough surfaces that do not bounce. It is walled if it has a size.
Workload dead_fall(std::string name, int steps, std::optional<Vec2> size = {}) {
  Workload made{std::move(name),
                steps,
                {.gravity = {0, 9.81}, .sleep = false, .restitution = 0, .friction = 0.6}};
  made.world.size = size.value_or(made.world.size);
  if (!size) made.world.bounds.type = BoundsType::kOpen;
  made.metre = 1;
  return made;
}

/// Irregular ones on a lattice, which fills the world.
void add_polygons(Workload& workload, int columns, int rows) {
  constexpr double kPitch = 2.2;
  workload.world.size = {columns * kPitch, rows * kPitch};
  Draws draws(1);
  for (int index = 0; index < columns * rows; ++index) {
    const int sides = draws.whole(3, 8);
    const Vec2 spoke{draws.within({0.5, 0.8}), 0};
    Polygon polygon;
    for (int corner = 0; corner < sides; ++corner) {
      polygon.points.push_back(turned(spoke, kTurn * (corner + draws.within({-0.2, 0.2})) / sides));
    }
    const double angle = draws.within({0, kTurn});
    const double speed = draws.within({2, 6});
    workload.bodies.push_back(
        {.start = {cell_center(index, columns, kPitch), draws.heading() * speed, angle},
         .polygons = {polygon}});
  }
}

/// Twenty rows of unit boxes, so a larger heap is wider and no deeper.
Workload heap_of_boxes(std::string name, int columns) {
  constexpr int kRows = 20;
  constexpr double kPitch = 1.5;
  Workload made = dead_fall(std::move(name), 300, Vec2{columns * kPitch, kRows * kPitch});
  made.checks = {{Measure::kWorstDepth}, {Measure::kRmsSpeed}, {Measure::kEscaped}};
  Draws draws(4);
  for (int index = 0; index < columns * kRows; ++index) {
    made.bodies.push_back(
        box_body(cell_center(index, columns, kPitch), {1, 1}, draws.within({0, kTurn})));
  }
  return made;
}

/// Ten seconds in pixels, as a p5.js sketch would have it.
Workload sketch(std::string name, Vec2 size) {
  return {
      std::move(name),
      600,
      {.size = size, .gravity = {0, 1000}, .sleep = false, .restitution = 0.2, .friction = 0.3}};
}

/// Ten parts, seen from the side, which pass through each other.
void add_ragdoll(Workload& workload, const Motion& motion, int group) {
  struct Limb {
    double middle, joint;  // Below the trunk's middle.
    Vec2 size;
    bool on_trunk;  // Or else on the limb before.
    Range limits;
  };
  constexpr std::array<Limb, 4> kLimbs{{{-5, -14, {7, 22}, true, {-3, 1}},
                                        {14, 4, {6, 22}, false, {-2.5, 0}},
                                        {28, 17, {9, 27}, true, {-2, 0.5}},
                                        {52, 40, {7, 28}, false, {0, 2.4}}}};
  const auto below = [&](double y) { return motion.position + turned({0, y}, motion.angle); };
  const auto add = [&](double y, Body part) {
    part.start = {below(y), motion.velocity, motion.angle};
    part.group = group;
    workload.bodies.push_back(std::move(part));
    return workload.bodies.size() - 1;
  };
  const std::size_t trunk = add(0, box_body({}, {15, 40}));
  workload.hinges.push_back({trunk, add(-29, {.radius = 9}), below(-20), {-0.6, 0.7}});
  for (int side = 0; side < 2; ++side) {
    for (const Limb& limb : kLimbs) {
      const std::size_t part = add(limb.middle, box_body({}, limb.size));
      workload.hinges.push_back(
          {limb.on_trunk ? trunk : part - 1, part, below(limb.joint), limb.limits});
    }
  }
}

}  // namespace

Workload polygon_gas_10k() {
  Workload made{"polygon-gas-10k", 300, {.sleep = false}};
  made.checks = {near(Measure::kEnergyKept, 1, 1e-9), up_to(Measure::kWorstDepth, 1e-6)};
  made.metre = 1;
  add_polygons(made, 100, 100);
  return made;
}

Workload polygon_pile_5k() {
  Workload made = dead_fall("polygon-pile-5k", 480, Vec2{});
  made.checks = {up_to(Measure::kWorstDepth, 0.03), up_to(Measure::kRmsSpeed, 0.02),
                 up_to(Measure::kEscaped, 0)};
  made.substeps = 8;
  add_polygons(made, 250, 20);
  return made;
}

Workload pyramid_5k() {
  constexpr int kBase = 100;
  Workload made = dead_fall("pyramid-5k", 300);
  made.checks = {up_to(Measure::kFarthestMove, 0.2), up_to(Measure::kRmsSpeed, 0.01)};
  made.substeps = 8;
  made.polylines = {{{-1000, 0}, {1000, 0}}};
  for (int row = 0; row < kBase; ++row) {
    for (int place = 0; place < kBase - row; ++place) {
      made.bodies.push_back(box_body({place + row / 2.0, -0.5 - row}, {1, 1}));
    }
  }
  return made;
}

Workload tumbler_2k() {
  constexpr int kHalf = 22;
  Workload made = dead_fall("tumbler-2k", 600);
  made.checks = {up_to(Measure::kWorstDepth, 0.04), up_to(Measure::kFarthestOut, 9.4)};
  made.substeps = 16;
  for (int column = -kHalf; column <= kHalf; ++column) {
    for (int row = -kHalf; row <= kHalf; ++row) {
      made.bodies.push_back(box_body({0.4 * column, 0.4 * row}, {0.25, 0.25}));
    }
  }
  const Vec2 upright{1, 21};
  const Vec2 level{21, 1};
  made.bodies.push_back(
      {.start = {.spin = 25 * (kTurn / 360)},
       .polygons = {{{10, 0}, upright}, {{-10, 0}, upright}, {{0, 10}, level}, {{0, -10}, level}},
       .driven = true});
  return made;
}

Workload snakes_5k() {
  constexpr int kColumns = 50;
  constexpr int kRows = 10;
  Workload made = dead_fall("snakes-5k", 360, Vec2{6 * kColumns + 2, 2 * kRows + 1});
  made.checks = {up_to(Measure::kWorstGap, 0.005), up_to(Measure::kPastLimits, 0.02),
                 up_to(Measure::kEscaped, 0)};
  made.substeps = 16;
  for (int snake = 0; snake < kColumns * kRows; ++snake) {
    const int row = snake / kColumns;
    const Vec2 head{1.0 + 6 * (snake % kColumns) + row % 2, 1.5 + 2 * row};
    const Vec2 along = turned({0.5, 0}, 0.15 * std::sin(snake));
    const double angle = std::atan2(along.y, along.x);
    for (int plank = 0; plank < 10; ++plank) {
      const std::size_t place = made.bodies.size();
      made.bodies.push_back(box_body(head + along * (plank + 0.5), {0.5, 0.2}, angle));
      if (plank > 0) made.hinges.push_back({place - 1, place, head + along * plank, {-0.6, 0.6}});
    }
  }
  return made;
}

Workload boxes_5k() { return heap_of_boxes("boxes-5k", 250); }
Workload boxes_50k() { return heap_of_boxes("boxes-50k", 2500); }

Workload bowl_of_boxes() {
  constexpr int kPlanks = 12;
  constexpr int kColumns = 10;
  Workload made = sketch("bowl", {800, 1400});
  made.checks = {{Measure::kWorstDepth}, {Measure::kRmsSpeed}, {Measure::kEscaped}};
  for (int plank = 0; plank < kPlanks; ++plank) {
    const double angle = kTurn / 2 * ((plank + 0.5) / kPlanks - 0.5);
    made.bodies.push_back(box_body(Vec2{400, 1000} + turned({0, 360}, angle), {100, 30}, angle));
    made.bodies.back().fixed = true;
  }
  Draws draws(5);
  for (int index = 0; index < 300; ++index) {
    const Vec2 size{draws.within({14, 24}), draws.within({14, 24})};
    made.bodies.push_back(
        box_body(Vec2{225, 0} + cell_center(index, kColumns, 35), size, draws.within({0, kTurn})));
  }
  return made;
}

Workload ragdolls() {
  constexpr int kColumns = 4;
  Workload made = sketch("ragdolls", {600, 800});
  made.checks = {{Measure::kWorstGap}, {Measure::kWorstDepth}, {Measure::kEscaped}};
  Draws draws(6);
  for (int doll = 0; doll < 20; ++doll) {
    const Motion thrown{cell_center(doll, kColumns, 150), draws.heading() * 200,
                        draws.within({0, kTurn})};
    add_ragdoll(made, thrown, doll + 1);
  }
  return made;
}

}  // namespace carom::bench
