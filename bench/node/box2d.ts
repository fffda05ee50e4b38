import createBox2d from "box2d3-wasm";

import type { Load, Pair } from "./simulation.js";
import { densityOf, rodsBetween, thickBounds } from "./simulation.js";

/** That of a rigid joint. */
const JOINT_DAMPING_RATIO = 2;

export const load: Load = async (scene, tuning) => {
  const b2 = await createBox2d({ pthreadCount: 0 });
  const scale = tuning.pixelsInAMetre;
  const metres = ([x, y]: Pair) => new b2.b2Vec2(x / scale, y / scale);

  const worldDef = b2.b2DefaultWorldDef();
  worldDef.gravity = metres(scene.gravity);
  worldDef.enableSleep = false;
  worldDef.contactHertz = tuning.contactHertz;
  worldDef.restitutionThreshold = tuning.bounceThreshold / scale;
  const world = b2.b2CreateWorld(worldDef);

  const surface = () => {
    const shape = b2.b2DefaultShapeDef();
    shape.material.restitution = scene.restitution;
    shape.material.friction = scene.friction;
    return shape;
  };

  const bodies = scene.bodies.map((disc) => {
    const def = b2.b2DefaultBodyDef();
    def.type = disc.fixed ? b2.b2BodyType.b2_staticBody : b2.b2BodyType.b2_dynamicBody;
    def.position = metres(disc.position);
    def.linearVelocity = metres(disc.velocity);
    const body = b2.b2CreateBody(world, def);
    const circle = new b2.b2Circle();
    circle.center = metres([0, 0]);
    circle.radius = disc.radius / scale;
    const shape = surface();
    shape.density = densityOf(disc);
    // The members of a negative group pass through each other.
    if (disc.collides === false) shape.filter.groupIndex = -1;
    b2.b2CreateCircleShape(body, shape, circle);
    return body;
  });

  for (const rod of rodsBetween(bodies, scene)) {
    const def = b2.b2DefaultDistanceJointDef();
    def.base.bodyIdA = rod.from;
    def.base.bodyIdB = rod.to;
    def.length = rod.length / scale;
    // This build cannot stiffen a rigid joint, but its spring is the same soft constraint.
    def.enableSpring = true;
    def.hertz = tuning.jointHertz;
    def.dampingRatio = JOINT_DAMPING_RATIO;
    b2.b2CreateDistanceJoint(world, def);
  }

  for (const { center, half } of thickBounds(scene, tuning)) {
    const def = b2.b2DefaultBodyDef();
    def.position = metres(center);
    const box = b2.b2MakeBox(half[0] / scale, half[1] / scale);
    b2.b2CreatePolygonShape(b2.b2CreateBody(world, def), surface(), box);
  }

  return {
    step() {
      b2.b2World_Step(world, 1 / scene.rate, tuning.substeps);
    },
    motions: () =>
      bodies.map((body) => {
        const { x, y } = b2.b2Body_GetPosition(body);
        const { x: vx, y: vy } = b2.b2Body_GetLinearVelocity(body);
        return [x * scale, y * scale, vx * scale, vy * scale, b2.b2Body_GetAngularVelocity(body)];
      }),
  };
};
