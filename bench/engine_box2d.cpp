#include "engine.hpp"

#if CAROM_BENCH_BOX2D

#include <box2d/box2d.h>

#include <cmath>
#include <numbers>

namespace carom::bench {
namespace {

class Box2dSimulation final : public NativeSimulation {
 public:
  explicit Box2dSimulation(const Workload& workload)
      : tuning_(tuning_for(workload)),
        metre_(workload.metre),
        substeps_(workload.substeps),
        step_length_(static_cast<float>(1 / workload.world.rate)) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = to_metres(workload.world.gravity);
    def.enableSleep = false;
    def.contactHertz = static_cast<float>(tuning_.contact_hertz);
    if (tuning_.slow_impacts_bounce) def.restitutionThreshold = 0;
    world_ = b2CreateWorld(&def);
    surface_.material.restitution = static_cast<float>(workload.world.restitution);
    surface_.material.friction = static_cast<float>(workload.world.friction);

    for (const Body& body : workload.bodies) add_body(body, workload.drag);
    for (const Rod& rod : workload.rods) add_rod(rod, length_of(rod, workload));
    for (const Hinge& hinge : workload.hinges) add_hinge(hinge);
    add_walls(workload);
  }

  ~Box2dSimulation() override { b2DestroyWorld(world_); }

  [[nodiscard]] std::vector<Motion> motions() override {
    std::vector<Motion> all;
    all.reserve(bodies_.size());
    for (const b2BodyId body : bodies_) {
      const b2Rot rotation = b2Body_GetRotation(body);  // Its own arc tangent is a rough one.
      all.push_back({from_metres(b2Body_GetPosition(body)),
                     from_metres(b2Body_GetLinearVelocity(body)),
                     std::atan2(rotation.s, rotation.c), b2Body_GetAngularVelocity(body)});
    }
    return all;
  }

 private:
  void step() override { b2World_Step(world_, step_length_, substeps_); }

  [[nodiscard]] float to_metres(double length) const { return static_cast<float>(length / metre_); }
  [[nodiscard]] b2Vec2 to_metres(Vec2 way) const { return {to_metres(way.x), to_metres(way.y)}; }
  [[nodiscard]] Vec2 from_metres(b2Vec2 way) const { return Vec2{way.x, way.y} * metre_; }

  void add_body(const Body& body, double drag) {
    b2BodyDef def = b2DefaultBodyDef();
    if (!body.fixed) def.type = body.driven ? b2_kinematicBody : b2_dynamicBody;
    def.position = to_metres(body.start.position);
    def.rotation = {static_cast<float>(std::cos(body.start.angle)),
                    static_cast<float>(std::sin(body.start.angle))};
    def.linearVelocity = to_metres(body.start.velocity);
    def.angularVelocity = static_cast<float>(body.start.spin);
    def.linearDamping = static_cast<float>(drag);
    bodies_.push_back(b2CreateBody(world_, &def));

    b2ShapeDef shape = surface_;
    shape.filter.groupIndex =
        -body.group;  // The members of a negative one pass through each other.
    for (const Polygon& polygon : body.polygons) add_polygon(polygon, shape);
    if (!body.polygons.empty()) return;
    shape.density =
        static_cast<float>(disc_mass(body) / (std::numbers::pi * body.radius * body.radius));
    const b2Circle circle{{0, 0}, to_metres(body.radius)};
    b2CreateCircleShape(bodies_.back(), &shape, &circle);
  }

  void add_polygon(const Polygon& polygon, const b2ShapeDef& shape) {
    std::vector<b2Vec2> points;
    for (const Vec2 corner : corners_of(polygon)) points.push_back(to_metres(corner));
    const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
    const b2Polygon made = b2MakePolygon(&hull, 0);
    b2CreatePolygonShape(bodies_.back(), &shape, &made);
  }

  void join(b2JointDef& def, std::size_t from, std::size_t to) const {
    def.bodyIdA = bodies_[from];
    def.bodyIdB = bodies_[to];
    def.constraintHertz = static_cast<float>(tuning_.joint_hertz);
  }

  void add_rod(const Rod& rod, double length) {
    b2DistanceJointDef def = b2DefaultDistanceJointDef();
    join(def.base, rod.from, rod.to);
    def.length = to_metres(length);
    b2CreateDistanceJoint(world_, &def);
  }

  void add_hinge(const Hinge& hinge) {
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
    join(def.base, hinge.from, hinge.to);
    const b2Transform frame{to_metres(hinge.at), b2Rot_identity};
    def.base.localFrameA = b2InvMulTransforms(b2Body_GetTransform(def.base.bodyIdA), frame);
    def.base.localFrameB = b2InvMulTransforms(b2Body_GetTransform(def.base.bodyIdB), frame);
    def.enableLimit = true;
    def.lowerAngle = static_cast<float>(hinge.limits.low);
    def.upperAngle = static_cast<float>(hinge.limits.high);
    b2CreateRevoluteJoint(world_, &def);
  }

  void add_walls(const Workload& workload) {
    const b2BodyDef def = b2DefaultBodyDef();
    const b2BodyId ground = b2CreateBody(world_, &def);
    for (const Segment& side : thick_bounds(workload)) {
      const b2Capsule capsule{to_metres(side.from), to_metres(side.to), 1};
      b2CreateCapsuleShape(ground, &surface_, &capsule);
    }
    for (const std::vector<Vec2>& points : workload.polylines) {
      for (std::size_t end = 1; end < points.size(); ++end) {
        const b2Segment segment{to_metres(points[end - 1]), to_metres(points[end])};
        b2CreateSegmentShape(ground, &surface_, &segment);
      }
    }
  }

  Tuning tuning_;
  double metre_;
  int substeps_;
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
  throw std::runtime_error("CMake found no Box2D 3.2: put its folder in CMAKE_PREFIX_PATH");
}

#endif
