import assert from "node:assert/strict";
import { test } from "node:test";

import { ready, World } from "carom";

import { assertNear, run } from "./helpers.js";

await ready();

test("an impact comes at its true time, with the objects that met", () => {
  const world = new World();
  const a = world.addDisc({ position: [100, 100], velocity: [100, 0], mass: 2 });
  const b = world.addDisc({ position: [145.5, 100], mass: 2 });
  const heard = [];
  const stop = world.on("impact", (impact) => heard.push(impact));
  run(world, 16);
  const [impact] = heard;
  assert.ok(heard.length === 1 && world.impacts[0] === impact);
  assert.ok([a, b].every((body) => impact.a.body === body || impact.b.body === body));
  assertNear(impact.time, 0.255);
  assertNear(impact.point.x, 135.5);
  assert.deepEqual([impact.impulse, impact.speed, Math.abs(impact.normal.x)], [200, 100, 1]);

  stop();
  assert.ok(run(world, 600).impactCount > 1 && heard.length === 1);
});

test("handlers may add and remove bodies, and never hear of one that is gone", () => {
  const world = new World({ scatter: [{ count: 400, radius: 8, speed: 2000 }] });
  let merges = 0;
  world.on("impact", ({ a, b }) => {
    if (!b.body) return;
    world.addDisc({ position: a.body.position, radius: 8, mass: a.body.mass + b.body.mass });
    a.body.remove();
    b.body.remove();
    merges++;
  });
  world.update(0.2);
  assert.ok(merges > 100);
  assert.equal(world.bodies.length, 400 - merges);
  assertNear(
    world.readMasses().reduce((sum, mass) => sum + mass),
    400 * 64 * Math.PI,
    1e-6,
  );
});

test("the last step's impacts keep their objects through removals", () => {
  const world = new World({ scatter: [{ count: 100, speed: 3000 }] });
  const bodies = run(world, 2).bodies;
  for (const body of bodies) body.remove();
  assert.ok(world.impacts.length > 0 && world.impacts.every(({ a }) => bodies.includes(a.body)));
});

test("a break names its link, which is gone", () => {
  const world = new World({ gravity: [0, 100] });
  const bob = world.addDisc({ position: [100, 100], mass: 3 });
  const rod = world.addRod({ from: [100, 0], to: bob, strength: 200 });
  const heard = [];
  world.on("break", (event) => heard.push(event));
  run(world, 5);
  const [{ link, from, to, tension }] = heard;
  assert.ok(heard.length === 1 && link === rod && !rod.exists && to.body === bob);
  assert.deepEqual([from, world.links], [{ body: null, at: { x: 100, y: 0 } }, []]);
  assertNear(tension, 300, 1);
});

test("a world goes on after its handler throws, or tries to step it", () => {
  const world = new World({ bodies: [{ position: [11, 100], velocity: [-600, 0] }] });
  const handler = () => world.step();
  world.on("impact", handler);
  assert.throws(() => world.step(), /cannot step inside one of its own handlers/);
  world.off("impact", handler);
  assert.equal(run(world, 200).steps, 201);
});
