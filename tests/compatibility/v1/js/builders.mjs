// Builders and emitters.
import assert from "node:assert/strict";

import * as carom from "carom";

import { flags, has, near, run, surface } from "./common.mjs";

const world = await carom.World.create();
const draws = { radius: [2, 4], speed: 5, angle: [0, 1], spin: 7, velocity: [100, 0], ...flags };
const grains = world.scatter({
  ...draws,
  count: 3,
  region: [0, 0, 50, 50],
  massPerRadius: 3,
  colors: ["red"],
});
near([grains.length, grains[2].mass / grains[2].radius, grains[2].spin], [3, 3, 7]);

const row = world.addRow({
  first: {
    position: [100, 100],
    motion: [{ amplitude: [0, 0], omega: 1 }],
    pulse: { amplitude: 1, omega: 1 },
  },
  count: 3,
  step: {
    position: [50, 0],
    velocity: [0, 1],
    radius: 2,
    omega: 3,
    phase: 0.25,
    pulsePhase: 0.5,
  },
  ramp: ["red", "blue"],
});
has(row[2], {
  position: { x: 200 },
  velocity: { y: 2 },
  radius: 14,
  color: "#0000ff",
  pulse: { phase: 1 },
});

const strand = {
  radius: 2,
  mass: 1,
  velocity: [1, 0],
  solid: true,
  selfCollides: true,
  pinColor: "blue",
};
const skin = { strength: 1e9, thickness: 1, ...surface };
const cloth = world.addCloth({
  position: [100, 200],
  columns: 3,
  rows: 2,
  spacing: 30,
  pinned: ["topCorners", [1, 0]],
  shear: true,
  bend: true,
  braceStiffness: 50,
  stiffness: 500,
  damping: 1,
  ...strand,
  ...skin,
});
assert.ok(cloth.bodies.length === 6 && cloth.links.length === 13 && cloth.bodies[1].fixed);
const chain = world.addChain({
  from: [300, 200],
  to: [400, 200],
  count: 4,
  length: 120,
  pinned: "from",
  frequency: 5,
  dampingRatio: 0.5,
  name: "chain",
  ...strand,
  ...skin,
});
has(chain.bodies[0], { name: "chain0", fixed: true, color: "#0000ff" });
near(chain.links[3].restLength, 30);
const blob = world.addBlob({
  position: [600, 200],
  velocity: [10, 0],
  radius: 40,
  count: 12,
  mass: 6,
  firmness: 2,
  dampingRatio: 0.2,
  ...skin,
});
near([blob.bodies.length, blob.bodies[0].mass], [12, 0.5]);

const keys = {
  rate: 4,
  direction: Math.PI / 2,
  spread: 0,
  fade: 1,
  count: 10,
  name: "drop",
  mass: 3,
};
const emitter = world.addEmitter({
  ...draws,
  ...keys,
  ...surface,
  position: [100, 400],
  lifetime: [2, 3],
});
assert.ok(emitter instanceof carom.Emitter && world.emitters[0] === emitter);
for (const read of [emitter, emitter.definition]) {
  has(read, { ...keys, ...surface, ...flags, position: { x: 100 }, velocity: { x: 100 } });
  has(read, {
    lifetime: [2, 3],
    radius: [2, 4],
    speed: 5,
    angle: [0, 1],
    spin: 7,
    ramp: [],
    colors: [],
  });
  has(read, { region: null, massPerRadius: null, density: null, motion: [], pulse: null });
}
run(world, 0.9);
near(world.findBody("drop0")?.velocity ?? [], [100, 5]);
emitter.position.x = 50;
emitter.rate = 0;
run(world, 0.5);
has(emitter.set({ count: null }), { emitted: 4, count: null, position: { x: 50 } });
