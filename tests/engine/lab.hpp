// Apparatus for the tests. Measurements are made from the bodies' states alone, so that the engine
// never vouches for itself.
#pragma once

#include <carom/carom.hpp>

#include <cstddef>
#include <numbers>
#include <vector>

namespace carom::lab {

constexpr double kPi = std::numbers::pi;
constexpr Bounds kOpen{.type = BoundsType::kOpen};
constexpr Bounds kWrap{.type = BoundsType::kWrap};
constexpr double kG = 1000;
constexpr Vec2 kDown{0, kG};

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
double length(Vec2 vector);
double distance_to_segment(Vec2 point, Vec2 from, Vec2 to);

/// A disc of radius 10.
BodyId add_ball(World& world, Vec2 position, Vec2 velocity = {}, double mass = 1);
/// Balls at rest, `pitch` apart.
std::vector<BodyId> add_row(World& world, int count, Vec2 first, Vec2 pitch, double mass = 1);

/// Balls in close packing. `first` is the left one of the lowest row, which has `columns`.
void add_lattice(World& world, Vec2 first, int columns, int rows);

struct GasDef {
  std::size_t count = 0;
  double cover = 0.3;
  Range radius{2, 4};
  Range speed{60, 180};
};

/// Scattered discs in a square that is sized to give the cover.
World make_gas(const GasDef& gas, WorldDef world = {});
/// Such a gas after it has fallen and come to rest.
World make_heap(std::size_t count, double restitution, double friction);

void run(World& world, double seconds);
/// Runs, and returns every impact.
std::vector<Impact> record(World& world, double seconds);

std::vector<Vec2> positions(const World& world);
std::vector<Vec2> velocities(const World& world);
double speed(const World& world, BodyId body);
double rms_speed(const World& world);
double kinetic_energy(const World& world);
/// Kinetic, plus that of springs, plus potential above the bottom right corner of the area.
double total_energy(const World& world);
/// What the ledger says was lost, to hold against a change in that.
double total_lost(const World& world);
Vec2 total_momentum(const World& world);
/// Of orbit and spin, about the origin.
double angular_momentum(const World& world);
Vec2 center_of_mass(const World& world);
/// Of the centres, above the bottom of the area.
double mean_height(const World& world);
/// How many centres are outside the area.
int escaped(const World& world);

/// Depths among the overlapping pairs, as shares of the smaller radius. It looks across wrapped
/// edges.
struct Overlaps {
  double worst = 0;
  double mean = 0;
};
Overlaps overlaps(const World& world);
/// The deepest that a moving disc is in a wall or a walled bound, as a share of its radius.
double worst_wall_overlap(const World& world);

}  // namespace carom::lab
