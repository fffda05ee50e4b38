import Matter from "matter-js";

import type { Load } from "./simulation.js";
import { massOf, rodsBetween, thickBounds } from "./simulation.js";

const { Bodies, Body, Composite, Constraint, Engine, Resolver } = Matter;

/** Matter.js gives speeds for each frame of this rate, and accelerations for each millisecond². */
const FRAME_RATE = 60;

export const load: Load = (scene, tuning) => {
  const [x, y] = scene.gravity;
  const engine = Engine.create({ enableSleeping: false, gravity: { x, y, scale: 1e-6 } });
  if (tuning.bounceThreshold === 0) Object.assign(Resolver, { _restingThresh: 0 });
  const surface = { restitution: scene.restitution, friction: scene.friction, frictionAir: 0 };

  const bodies = scene.bodies.map((disc) => {
    const body = Bodies.circle(...disc.position, disc.radius, surface);
    const [vx, vy] = disc.velocity;
    Body.setMass(body, massOf(disc));
    Body.setVelocity(body, { x: vx / FRAME_RATE, y: vy / FRAME_RATE });
    // Its circles are polygons, whose corners would set smooth discs spinning.
    if (scene.friction === 0) Body.setInertia(body, Infinity);
    if (disc.fixed) Body.setStatic(body, true);
    // The members of a negative group pass through each other.
    if (disc.collides === false) body.collisionFilter.group = -1;
    return body;
  });

  const rods = rodsBetween(bodies, scene).map(({ from, to, length }) =>
    Constraint.create({ bodyA: from, bodyB: to, length, stiffness: 1 }),
  );

  // Making a body static overwrites its surface.
  const walls = thickBounds(scene, tuning).map(({ center, half }) =>
    Object.assign(
      Bodies.rectangle(...center, 2 * half[0], 2 * half[1], { isStatic: true }),
      surface,
    ),
  );
  Composite.add(engine.world, [...bodies, ...rods, ...walls]);

  return {
    step() {
      Engine.update(engine, 1000 / scene.rate);
    },
    motions: () =>
      bodies.map((body) => {
        const { x: vx, y: vy } = Body.getVelocity(body);
        const spin = Body.getAngularVelocity(body) * FRAME_RATE;
        return [body.position.x, body.position.y, vx * FRAME_RATE, vy * FRAME_RATE, spin];
      }),
  };
};
