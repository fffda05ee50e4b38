// Links.
import assert from "node:assert/strict";

import * as carom from "carom";

import { has, near, run, surface } from "./common.mjs";

const world = await carom.World.create({ gravity: [0, 10] });
const hang = (/** @type {number} */ x) =>
  world.addDisc({ name: `${x}`, position: [x, 200], mass: 2 });
const keys = { strength: 30, solid: true, collides: true, thickness: 2, ...surface };
const [first, second, third] = [100, 200, 300].map(hang);
const spring = world.addSpring({
  from: [100, 100],
  to: first,
  length: 90,
  stiffness: 2,
  damping: 2,
});
const rod = world.addRod({
  from: [200, 95],
  to: { body: second, at: [0, -5] },
  name: "rod",
  ...keys,
});
const rope = world.addRope({ from: { x: 300, y: 100 }, to: "300", length: 100 });
run(world, 0.5);
assert.ok(rod instanceof carom.Link && world.findLink("rod") === rod && third.links[0] === rope);
has(rod, { ...keys, name: "rod", type: "rod", number: 1, restLength: 100 });
near(
  [rod.presentLength, rod.tension, rod.segment.from.y, rod.segment.to.y],
  [100, 20, 95, 195],
  0.01,
);
has(rod.ends, { from: { body: null, at: { x: 200, y: 95 } }, to: { body: second } });
assert.ok(world.linkCount === 3 && world.links[2] === rope);
has(world.summary().links[1], { name: "rod", length: rod.presentLength, tension: rod.tension });

assert.deepEqual(
  Array.from(world.readLinkTypes(), (at) => carom.LINK_TYPES[at]),
  ["spring", "rod", "rope"],
);
near(world.readLinkSegments(null, 0.5).subarray(0, 4), [100, 100, 100, 200], 0.01);
near(world.readLinkTensions(), [20, 20, 20], 0.01);
near([...world.readLinkRestLengths(), ...world.readLinkThicknesses()], [90, 100, 100, 0, 2, 0]);
near(world.readLinkColors(null, "blue").subarray(0, 8), [0, 0, 255, 255, 255, 0, 0, 255]);

near([spring.frequency, spring.dampingRatio], [0.5 / Math.PI, 0.5]);
Object.assign(spring, { frequency: 1 / Math.PI, dampingRatio: 1 });
near([spring.stiffness, spring.damping], [8, 8]);
const changes = {
  ...keys,
  name: "spring",
  restLength: 50,
  stiffness: 1,
  damping: 3,
  strength: null,
};
has(Object.assign(spring, changes), changes);
spring.ends = { from: [50, 50], to: first };
near(spring.segment.from, [50, 50]);

/** @type {carom.Break[]} */
const heard = [];
world.on("break", (snap) => heard.push(snap));
rod.strength = 10;
world.step();
assert.deepEqual(world.breaks, heard);
const [{ link, from, to, time, point, tension }] = heard;
assert.ok(link === rod && !rod.exists && from.body === null && to.body === second);
near([time, point.y, tension], [world.time, 145, 20], 0.1);
