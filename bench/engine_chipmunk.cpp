#include <chipmunk/chipmunk.h>

#include <cmath>
#include <cstddef>

#include "engine.hpp"

namespace carom::bench {
namespace {

// Of the spatial hash. In a sweep on gas-10k, these lay in the middle of the fastest plateau.
constexpr double kCellInMeanDiameters = 3;
constexpr int kCellsForADisc = 2;
// Below this, its default tree is the faster.
constexpr std::size_t kFewestHashedDiscs = 100;

template <typename Thing>
using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

cpVect to_chipmunk(Vec2 vector) { return cpv(vector.x, vector.y); }
Vec2 from_chipmunk(cpVect vector) { return {vector.x, vector.y}; }

class ChipmunkSimulation final : public NativeSimulation {
 public:
  explicit ChipmunkSimulation(const Workload& workload) : world_(workload.world) {
    cpSpaceSetGravity(space_.get(), to_chipmunk(world_.gravity));
    if (workload.bodies.size() >= kFewestHashedDiscs) use_spatial_hash(workload.bodies);
    for (const Body& disc : workload.bodies) add_disc(disc);
    for (const Rod& rod : workload.rods) add_rod(rod);
    for (const Segment& side : thick_bounds(workload)) {
      add_shape(cpSegmentShapeNew(cpSpaceGetStaticBody(space_.get()), to_chipmunk(side.from),
                                  to_chipmunk(side.to), workload.metre));
    }
  }

  [[nodiscard]] std::vector<Motion> motions() override {
    std::vector<Motion> all;
    all.reserve(bodies_.size());
    for (const Owned<cpBody>& body : bodies_) {
      all.push_back({from_chipmunk(cpBodyGetPosition(body.get())),
                     from_chipmunk(cpBodyGetVelocity(body.get())), cpBodyGetAngle(body.get()),
                     cpBodyGetAngularVelocity(body.get())});
    }
    return all;
  }

 private:
  void step() override { cpSpaceStep(space_.get(), 1 / world_.rate); }

  void use_spatial_hash(const std::vector<Body>& discs) {
    const int count = static_cast<int>(discs.size());
    double mean_diameter = 0;
    for (const Body& disc : discs) mean_diameter += 2 * disc.radius / count;
    cpSpaceUseSpatialHash(space_.get(), kCellInMeanDiameters * mean_diameter,
                          kCellsForADisc * count);
  }

  void add_disc(const Body& disc) {
    const double mass = disc_mass(disc);
    cpBody* body = disc.fixed ? cpBodyNewStatic()
                              : cpBodyNew(mass, cpMomentForCircle(mass, 0, disc.radius, cpvzero));
    bodies_.emplace_back(body, cpBodyFree);
    cpBodySetPosition(body, to_chipmunk(disc.start.position));
    cpBodySetVelocity(body, to_chipmunk(disc.start.velocity));
    cpSpaceAddBody(space_.get(), body);
    cpShape* shape = cpCircleShapeNew(body, disc.radius, cpvzero);
    cpShapeSetFilter(shape,
                     {static_cast<cpGroup>(disc.group), CP_ALL_CATEGORIES, CP_ALL_CATEGORIES});
    add_shape(shape);
  }

  void add_rod(const Rod& rod) {
    cpConstraint* joint =
        cpPinJointNew(bodies_[rod.from].get(), bodies_[rod.to].get(), cpvzero, cpvzero);
    joints_.emplace_back(joint, cpConstraintFree);
    cpSpaceAddConstraint(space_.get(), joint);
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
  std::vector<Owned<cpShape>> shapes_;
  std::vector<Owned<cpConstraint>> joints_;
  // Last, because freeing a space visits its bodies. A new space has sleep turned off.
  Owned<cpSpace> space_{cpSpaceNew(), cpSpaceFree};
};

}  // namespace

Loaded load_into_chipmunk(const Workload& workload) {
  return std::make_unique<ChipmunkSimulation>(workload);
}

}  // namespace carom::bench
