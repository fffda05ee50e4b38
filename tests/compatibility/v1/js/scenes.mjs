// Scenes, saved runs and errors.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import * as carom from "carom";

import { has, near, run } from "./common.mjs";

const text = readFileSync(new URL("../every-key.json5", import.meta.url), "utf8");
const world = await carom.World.create(text, {
  source: "mine",
  seed: 9,
  overrides: ["title=Mine"],
});
has(world, {
  title: "Mine",
  background: "#102030",
  view: { x: 0, y: 0, width: 1000, height: 500 },
});
has(world.overlays, { title: false, time: true, impacts: true, names: true });
has(world.overlays, { velocity: true, speed: true, tension: true });
assert.ok(world.trails.seconds === 0.5 && world.trails.bodies[0].name === "ball");
assert.equal(world.settings.seed, 9);

run(world, 0.5);
const resumed = await carom.World.create(world.saveRun());
for (const each of [world, resumed]) run(each, 0.5);
assert.equal(resumed.hash, world.hash);
near(resumed.bodies[0].position, [60, 100]);

await assert.rejects(carom.World.create("{\n  rate: -1}", { source: "mine" }), (error) => {
  assert.ok(error instanceof carom.SceneError && error instanceof carom.CaromError);
  has(error, { name: "SceneError", field: "rate", line: 2, column: 9 });
  return error.message === `mine:2:9: rate: ${error.reason}`;
});
assert.throws(() => world.addDisc({ radius: -1 }), { name: "CaromError", field: "radius" });
