#include <chipmunk/chipmunk.h>

#include <cmath>
#include <cstddef>

#include "engine.hpp"

namespace carom::bench {
namespace {

// Of the spatial hash. In a sweep on gas-10k, these lay in the middle of the fastest plateau.
constexpr double kCellInMeanDiameters = 3;
constexpr int kCellsForADisc = 2;
// Chipmunk has no swept test, so thin bounds would leak. These lie outside the area.
constexpr double kBoundsHalfThickness = 10;

template <typename Thing>
using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

cpVect to_chipmunk(Vec2 vector) { return cpv(vector.x, vector.y); }
Vec2 from_chipmunk(cpVect vector) { return {vector.x, vector.y}; }

class ChipmunkSimulation final : public Simulation {
 public:
  explicit ChipmunkSimulation(const Workload& workload) : world_(workload.world) {
    cpSpaceSetGravity(space_.get(), to_chipmunk(world_.gravity));
    use_spatial_hash(workload.discs);
    for (const DiscDef& disc : workload.discs) add_disc(disc);
    for (const std::vector<Vec2>& points : workload.polylines) add_polyline(points, 0);
    if (world_.bounds.type == BoundsType::kWalls) add_bounds();
  }

  void step() override { cpSpaceStep(space_.get(), 1 / world_.rate); }

  [[nodiscard]] std::vector<DiscState> discs() const override {
    std::vector<DiscState> states;
    states.reserve(bodies_.size());
    for (std::size_t index = 0; index < bodies_.size(); ++index) {
      const cpBody* body = bodies_[index].get();
      states.push_back({from_chipmunk(cpBodyGetPosition(body)),
                        from_chipmunk(cpBodyGetVelocity(body)), cpBodyGetAngularVelocity(body),
                        cpCircleShapeGetRadius(shapes_[index].get())});
    }
    return states;
  }

 private:
  void use_spatial_hash(const std::vector<DiscDef>& discs) {
    const int count = static_cast<int>(discs.size());
    double mean_diameter = 0;
    for (const DiscDef& disc : discs) mean_diameter += 2 * disc.radius / count;
    cpSpaceUseSpatialHash(space_.get(), kCellInMeanDiameters * mean_diameter,
                          kCellsForADisc * count);
  }

  void add_disc(const DiscDef& disc) {
    const double mass = cpAreaForCircle(0, disc.radius);
    cpBody* body = cpBodyNew(mass, cpMomentForCircle(mass, 0, disc.radius, cpvzero));
    bodies_.emplace_back(body, cpBodyFree);
    cpBodySetPosition(body, to_chipmunk(disc.position));
    cpBodySetVelocity(body, to_chipmunk(disc.velocity));
    cpSpaceAddBody(space_.get(), body);
    add_shape(cpCircleShapeNew(body, disc.radius, cpvzero));
  }

  void add_polyline(const std::vector<Vec2>& points, double half_thickness) {
    for (std::size_t end = 1; end < points.size(); ++end) {
      add_shape(cpSegmentShapeNew(cpSpaceGetStaticBody(space_.get()), to_chipmunk(points[end - 1]),
                                  to_chipmunk(points[end]), half_thickness));
    }
  }

  void add_bounds() {
    const Vec2 low{-kBoundsHalfThickness, -kBoundsHalfThickness};
    const Vec2 high = world_.size - low;
    add_polyline({low, {high.x, low.y}, high, {low.x, high.y}, low}, kBoundsHalfThickness);
  }

  void add_shape(cpShape* shape) {
    shapes_.emplace_back(shape, cpShapeFree);
    // Chipmunk multiplies the two surfaces' values.
    cpShapeSetElasticity(shape, std::sqrt(world_.restitution));
    cpShapeSetFriction(shape, std::sqrt(world_.friction));
    cpSpaceAddShape(space_.get(), shape);
  }

  WorldDef world_;
  std::vector<Owned<cpBody>> bodies_;
  std::vector<Owned<cpShape>> shapes_;  // The discs' come first.
  // Last, because freeing a space visits its bodies. A new space has sleep turned off.
  Owned<cpSpace> space_{cpSpaceNew(), cpSpaceFree};
};

}  // namespace

std::unique_ptr<Simulation> load_into_chipmunk(const Workload& workload) {
  return std::make_unique<ChipmunkSimulation>(workload);
}

}  // namespace carom::bench
