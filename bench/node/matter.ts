import Matter from "matter-js";

import type { Body as BodyDef, Load } from "./simulation.js";
import { discOf, groupOf, hingesBetween, rodsBetween, thickBounds } from "./simulation.js";

const { Bodies, Body, Composite, Constraint, Engine, Resolver, Vector } = Matter;

/** Matter.js gives speeds for each frame of this rate, and accelerations for each millisecond². */
const FRAME_RATE = 60;

export const load: Load = (scene, tuning) => {
  const [x, y] = scene.gravity;
  const engine = Engine.create({ enableSleeping: false, gravity: { x, y, scale: 1e-6 } });
  if (tuning.slowImpactsBounce) Object.assign(Resolver, { _restingThresh: 0 });
  const surface = { restitution: scene.restitution, friction: scene.friction, frictionAir: 0 };

  /** A box or a disc. Its default density stands for 1, since its joints are tuned to that. */
  const addBody = (def: BodyDef) => {
    const { radius, velocity, density } = discOf(def);
    const body = def.size
      ? Bodies.rectangle(...def.position, ...def.size)
      : Bodies.circle(...def.position, radius);
    if (!def.size) Body.setMass(body, body.density * density * Math.PI * radius ** 2);
    Body.setAngle(body, def.angle ?? 0);
    Body.setVelocity(body, Vector.div(Vector.create(...velocity), FRAME_RATE));
    // Its circles are polygons, whose corners would set smooth discs spinning.
    if (scene.friction === 0) Body.setInertia(body, Infinity);
    if (def.fixed) Body.setStatic(body, true);
    // The members of a negative group pass through each other.
    body.collisionFilter.group = -groupOf(def);
    Composite.add(engine.world, Object.assign(body, surface));
    return body;
  };

  const bodies = scene.bodies.map(addBody);
  thickBounds(scene, tuning).forEach(addBody);

  for (const { from, to, length } of rodsBetween(bodies, scene)) {
    Composite.add(
      engine.world,
      Constraint.create({ bodyA: from, bodyB: to, length, stiffness: 1 }),
    );
  }
  // It has no limits.
  for (const { from, to, at } of hingesBetween(bodies, scene)) {
    const [pointA, pointB] = [from, to].map((body) =>
      Vector.sub(Vector.create(...at), body.position),
    );
    Composite.add(
      engine.world,
      Constraint.create({ bodyA: from, bodyB: to, pointA, pointB, length: 0, stiffness: 1 }),
    );
  }

  let steps = 0;
  return {
    step() {
      for (const emitter of scene.emitters ?? []) {
        if (steps % (scene.rate / emitter.rate) === 0) addBody(emitter);
      }
      steps++;
      Engine.update(engine, 1000 / scene.rate);
    },
    motions: () =>
      bodies.map((body) => {
        const { x: vx, y: vy } = Vector.mult(Body.getVelocity(body), FRAME_RATE);
        const spin = Body.getAngularVelocity(body) * FRAME_RATE;
        return [body.position.x, body.position.y, vx, vy, body.angle, spin];
      }),
  };
};
