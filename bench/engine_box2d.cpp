#include "engine.hpp"

#if CAROM_BENCH_BOX2D

#include <box2d/box2d.h>

#include <numbers>

namespace carom::bench {
namespace {

float to_metres(double pixels) { return static_cast<float>(pixels / kPixelsInAMetre); }
b2Vec2 to_metres(Vec2 pixels) { return {to_metres(pixels.x), to_metres(pixels.y)}; }
Vec2 to_pixels(b2Vec2 metres) { return Vec2{metres.x, metres.y} * kPixelsInAMetre; }

class Box2dSimulation final : public NativeSimulation {
 public:
  explicit Box2dSimulation(const Workload& workload)
      : tuning_(workload.tuning), step_length_(static_cast<float>(1 / workload.world.rate)) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = to_metres(workload.world.gravity);
    def.enableSleep = false;
    def.contactHertz = static_cast<float>(tuning_.contact_hertz);
    def.restitutionThreshold = to_metres(tuning_.bounce_threshold);
    world_ = b2CreateWorld(&def);
    surface_.material.restitution = static_cast<float>(workload.world.restitution);
    surface_.material.friction = static_cast<float>(workload.world.friction);

    for (const DiscDef& disc : workload.discs) add_disc(disc);
    for (const Rod& rod : workload.rods) add_rod(rod, length_of(rod, workload));
    for (const Segment& side : thick_bounds(workload.world)) add_wall(side);
  }

  ~Box2dSimulation() override { b2DestroyWorld(world_); }

  [[nodiscard]] std::vector<Motion> motions() override {
    std::vector<Motion> all;
    all.reserve(bodies_.size());
    for (const b2BodyId body : bodies_) {
      all.push_back({to_pixels(b2Body_GetPosition(body)), to_pixels(b2Body_GetLinearVelocity(body)),
                     b2Body_GetAngularVelocity(body)});
    }
    return all;
  }

 private:
  void step() override { b2World_Step(world_, step_length_, tuning_.substeps); }

  void add_disc(const DiscDef& disc) {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = disc.fixed ? b2_staticBody : b2_dynamicBody;
    def.position = to_metres(disc.position);
    def.linearVelocity = to_metres(disc.velocity);
    bodies_.push_back(b2CreateBody(world_, &def));

    const b2Circle circle{{0, 0}, to_metres(disc.radius)};
    b2ShapeDef shape = surface_;
    shape.density =
        static_cast<float>(mass_of(disc) / (std::numbers::pi * disc.radius * disc.radius));
    // The members of a negative group pass through each other.
    if (!disc.collides) shape.filter.groupIndex = -1;
    b2CreateCircleShape(bodies_.back(), &shape, &circle);
  }

  void add_rod(const Rod& rod, double length) {
    b2DistanceJointDef def = b2DefaultDistanceJointDef();
    def.bodyIdA = bodies_[rod.from];
    def.bodyIdB = bodies_[rod.to];
    def.length = to_metres(length);
    const b2JointId joint = b2CreateDistanceJoint(world_, &def);
    float hertz = 0;
    float damping_ratio = 0;
    b2Joint_GetConstraintTuning(joint, &hertz, &damping_ratio);
    b2Joint_SetConstraintTuning(joint, static_cast<float>(tuning_.joint_hertz), damping_ratio);
  }

  void add_wall(const Segment& side) {
    const b2BodyDef def = b2DefaultBodyDef();
    const b2Capsule capsule{to_metres(side.from), to_metres(side.to),
                            to_metres(kBoundsHalfThickness)};
    b2CreateCapsuleShape(b2CreateBody(world_, &def), &surface_, &capsule);
  }

  Tuning tuning_;
  float step_length_;
  b2ShapeDef surface_ = b2DefaultShapeDef();
  b2WorldId world_{};
  std::vector<b2BodyId> bodies_;
};

}  // namespace

Loaded load_into_box2d(const Workload& workload) {
  return std::make_unique<Box2dSimulation>(workload);
}

}  // namespace carom::bench

#else

#include <stdexcept>

carom::bench::Loaded carom::bench::load_into_box2d(const Workload& /*workload*/) {
  throw std::runtime_error("CMake found no Box2D 3.1.1: put its folder in CMAKE_PREFIX_PATH");
}

#endif
