// Nothing here frees anything, or lets the event loop turn unless it says so.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as nextTask } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { ready, World } from "carom";

import { run } from "./helpers.js";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");
await ready();

const CROWD = { scatter: [{ count: 200, radius: 5, speed: 100 }] };

/** In megabytes. `external` holds the memory of WebAssembly. */
function heap() {
  collect();
  collect();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

function growth(rounds, action) {
  for (let round = 0; round < rounds / 10; round++) action();
  const before = heap();
  for (let round = 0; round < rounds; round++) action();
  return heap() - before;
}

function assertBelow(megabytes, limit) {
  assert.ok(megabytes < limit, `the heap grew by ${megabytes} MB`);
}

test("worlds that are kept show in the measure, and all go on working", () => {
  const kept = [];
  assert.ok(growth(1000, () => kept.push(run(new World(CROWD), 1))) > 50);
  assert.equal(new Set(kept.map((world) => run(world, 1).hash)).size, 1);
});

test("the heap stays flat across 1,000 discarded worlds", () => {
  assertBelow(
    growth(1000, () => run(new World(CROWD), 1).bodies),
    8,
  );
});

test("and across 1,000 discarded copies, whose original keeps its objects", () => {
  const world = new World(CROWD);
  const [body] = world.bodies;
  const early = world.copy();
  assertBelow(
    growth(1000, () => run(run(world, 1).copy(), 1)),
    8,
  );
  assert.equal(run(early, 1100).hash, world.hash);
  assert.ok(world.bodies[0] === body && body.position.x === early.bodies[0].position.x);
});

test("and under an emitter, whose discs all have objects with data", () => {
  const world = new World({ bounds: "open" });
  world.addEmitter({ rate: 1200, lifetime: 0.2, speed: 300, collides: false, name: "spark" });
  const frame = () => {
    for (const body of run(world, 1).bodies) body.data ??= [body.position];
  };
  assertBelow(growth(3000, frame), 1);
});

test("and while bodies come and go between steps, or calls fail", () => {
  const world = new World();
  assertBelow(
    growth(20000, () => world.addDisc({ position: [50, 50] }).remove()),
    1,
  );
  const fail = () => assert.throws(() => world.addDisc({ name: "x".repeat(999), radius: -1 }));
  assertBelow(growth(3000, fail), 1);
});

test("finalizers free a world's neighbours, and leave it whole", async () => {
  const kept = new World(CROWD);
  for (let round = 0; round < 20; round++) {
    run(new World(CROWD), 1);
    collect();
    await nextTask();
  }
  assert.equal(run(kept, 10).hash, run(new World(CROWD), 10).hash);
});
