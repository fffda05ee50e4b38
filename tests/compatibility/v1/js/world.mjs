// The world, its clock and its reports.
import assert from "node:assert/strict";

import * as carom from "carom";

import { has, near } from "./common.mjs";

await carom.ready();

const world = new carom.World({ size: [2, 6], rate: 8, seed: 3, sleep: false }, { catchUp: 2 });
world.gravity = [0, 5];
world.gravity.y *= 2;
world.restitution = 0.5;
world.friction = 0.25;
has(world, { size: { x: 2, y: 6 }, bounds: { type: "walls" }, restitution: 0.5, friction: 0.25 });
has(world.settings, { size: { x: 2 }, bounds: { restitution: null, friction: null }, rate: 8 });
has(world.settings, {
  gravity: { y: 10 },
  seed: 3,
  sleep: false,
  restitution: 0.5,
  friction: 0.25,
});

// It lands after 0.9 s at 9 m/s, and leaves at half of that.
const ball = world.addDisc({ position: [1, 1.45], radius: 0.5, mass: 2 });
/** @type {carom.Impact[]} */
const heard = [];
const never = () => assert.fail("a handler that was ended");
world.on("impact", (impact) => heard.push(impact));
world.on("impact", never)();
world.on("impact", never);
world.off("impact", never);
assert.equal(world.update(1.0625), 8);
has(world, { time: 1, steps: 8, blend: 0.5, dropped: 0, impactCount: 1, warnings: [] });
assert.deepEqual(world.impacts, heard);
const [{ a, b, time, point, normal, impulse, speed }] = heard;
assert.ok(a.kind === "body" && a.body === ball && b.kind === "bounds" && b.part === 3);
near([time, point.x, point.y, normal.y, impulse, speed], [0.9, 1, 6, -1, 27, 9]);
near(world.momentum, [0, -7]);
near(world.pressure, 27 / 16);
const { start, kinetic, potential, added, lost, error } = world.energy;
near([start, kinetic + potential, added, error], [91, 30.25, 0, 0]);
near([lost.impacts, lost.friction, lost.drag, lost.damping, lost.breaks], [60.75, 0, 0, 0, 0]);

const summary = world.summary();
assert.deepEqual(summary, JSON.parse(world.summaryJson()));
has(summary, { time: 1, steps: 8, impacts: 1, hash: world.hash, links: [], warnings: [] });
has(summary, { pressure: world.pressure, energy: world.energy });
has(summary.bodies[0], { name: "0", angle: 0, spin: 0, radius: 0.5, mass: 2 });
near(
  [summary.momentum[1], summary.bodies[0].position[0], summary.bodies[0].velocity[1]],
  [-7, 1, -3.5],
);

const copy = world.copy();
for (const each of [world, copy]) each.step();
assert.equal(copy.hash, world.hash);
assert.equal(typeof copy.update(), "number");
