// Forces.
import assert from "node:assert/strict";

import * as carom from "carom";

import { has, near, run } from "./common.mjs";

const scope = { region: { x: 0, y: 0, width: 800, height: 600 }, groups: [0] };
const drag = { constant: 4, linear: 0, quadratic: 0, ...scope };
const fluid = { linear: 1, quadratic: 0, density: 1, velocity: { x: 10, y: 10 }, ...scope };
const wind = {
  velocity: { x: -10, y: 0 },
  linear: 1,
  quadratic: 0,
  gust: 0,
  gustPeriod: 2,
  ...scope,
};
const attractor = { position: { x: 400, y: 310 }, strength: 1000, softening: 0, ...scope };
const gravitation = { constant: 2, softening: 0, groups: [0] };
const orbit = [10 * Math.cos(1), 10 * Math.sin(1)];
/** @type {[carom.ForceType, Function, object, (world: carom.World) => carom.Force, number[]][]} */
const cases = [
  ["drag", carom.Drag, drag, (world) => world.addDrag(drag), [6, 0]],
  ["fluid", carom.Fluid, fluid, (world) => world.addFluid(fluid), [10, 10 - 10 / Math.E]],
  ["wind", carom.Wind, wind, (world) => world.addWind(wind), [20 / Math.E - 10, 0]],
  ["attractor", carom.Attractor, attractor, (world) => world.addAttractor(attractor), orbit],
  [
    "gravitation",
    carom.Gravitation,
    gravitation,
    (world) => world.addGravitation(gravitation),
    orbit,
  ],
];
for (const [type, Class, keys, add, velocityAfterASecond] of cases) {
  const world = await carom.World.create();
  const body = world.addDisc({ position: [400, 300], velocity: [10, 0], radius: 1, mass: 2 });
  world.addDisc({ position: [400, 310], radius: 1, mass: 500, fixed: true });
  const force = add(world);
  assert.ok(force.type === type && world.forces[0] === force);
  assert.equal(force instanceof Class, true);
  has(force.definition, keys);
  has(force.set({ groups: [1] }), { ...keys, groups: [1] });
  Object.assign(force, keys);
  run(world, 1);
  near(body.velocity, velocityAfterASecond, 0.01);
}
