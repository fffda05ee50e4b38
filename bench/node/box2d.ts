import createBox2d from "box2d3-wasm";

import type { Body, Load, Pair } from "./simulation.js";
import {
  discOf,
  groupOf,
  hingesBetween,
  outlinesOf,
  rodsBetween,
  thickBounds,
} from "./simulation.js";

/** That of a rigid joint. */
const JOINT_DAMPING_RATIO = 2;

export const load: Load = async (scene, tuning) => {
  const b2 = await createBox2d({ pthreadCount: 0 });
  const { metre } = tuning;
  const metres = ([x, y]: Pair) => new b2.b2Vec2(x / metre, y / metre);

  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity = metres(scene.gravity);
  worldDef.enableSleep = false;
  worldDef.contactHertz = tuning.contactHertz;
  if (tuning.slowImpactsBounce) worldDef.restitutionThreshold = 0;
  const world = b2.b2CreateWorld(worldDef);

  const surface = () => {
    const shape = b2.b2DefaultShapeDef();
    shape.material.restitution = scene.restitution;
    shape.material.friction = scene.friction;
    return shape;
  };

  const addBody = (body: Body) => {
    const { radius, velocity, density } = discOf(body);
    const def = b2.b2DefaultBodyDef();
    if (!body.fixed) def.type = b2.b2BodyType[body.driven ? "b2_kinematicBody" : "b2_dynamicBody"];
    def.position = metres(body.position);
    def.rotation = b2.b2MakeRot(body.angle ?? 0);
    def.linearVelocity = metres(velocity);
    def.angularVelocity = body.spin ?? 0;
    def.linearDamping = scene.forces?.[0].linear ?? 0;
    const made = b2.b2CreateBody(world, def);

    const shape = surface();
    // The members of a negative group pass through each other.
    shape.filter.groupIndex = -groupOf(body);
    for (const outline of outlinesOf(body)) {
      b2.b2CreatePolygonShape(
        made,
        shape,
        b2.b2MakePolygon(b2.b2ComputeHull(outline.map(metres)), 0),
      );
    }
    if (radius > 0) {
      const circle = new b2.b2Circle();
      circle.center = metres([0, 0]);
      circle.radius = radius / metre;
      shape.density = density;
      b2.b2CreateCircleShape(made, shape, circle);
    }
    return made;
  };

  const bodies = scene.bodies.map(addBody);
  thickBounds(scene, tuning).forEach(addBody);

  for (const { points } of scene.walls ?? []) {
    const wall = b2.b2CreateBody(world, b2.b2DefaultBodyDef());
    for (let end = 1; end < points.length; end++) {
      const segment = new b2.b2Segment();
      segment.point1 = metres(points[end - 1]);
      segment.point2 = metres(points[end]);
      b2.b2CreateSegmentShape(wall, surface(), segment);
    }
  }

  for (const rod of rodsBetween(bodies, scene)) {
    const def = b2.b2DefaultDistanceJointDef();
    def.base.bodyIdA = rod.from;
    def.base.bodyIdB = rod.to;
    def.length = rod.length / metre;
    // This build cannot stiffen a rigid joint, but its spring is the same soft constraint.
    def.enableSpring = true;
    def.hertz = tuning.jointHertz;
    def.dampingRatio = JOINT_DAMPING_RATIO;
    b2.b2CreateDistanceJoint(world, def);
  }

  // Their angles count from 0, which suits bodies that start parallel.
  for (const { from, to, at, limits } of hingesBetween(bodies, scene)) {
    const def = b2.b2DefaultRevoluteJointDef();
    def.base.bodyIdA = from;
    def.base.bodyIdB = to;
    def.base.localFrameA.p = b2.b2Body_GetLocalPoint(from, metres(at));
    def.base.localFrameB.p = b2.b2Body_GetLocalPoint(to, metres(at));
    def.enableLimit = true;
    [def.lowerAngle, def.upperAngle] = limits;
    b2.b2CreateRevoluteJoint(world, def);
  }

  return {
    step() {
      b2.b2World_Step(world, 1 / scene.rate, tuning.substeps);
    },
    motions: () =>
      bodies.map((body) => {
        const { x, y } = b2.b2Body_GetPosition(body);
        const { x: vx, y: vy } = b2.b2Body_GetLinearVelocity(body);
        const { c, s } = b2.b2Body_GetRotation(body);
        const spin = b2.b2Body_GetAngularVelocity(body);
        return [x * metre, y * metre, vx * metre, vy * metre, Math.atan2(s, c), spin];
      }),
  };
};
