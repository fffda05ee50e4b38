// The WebAssembly module against the native command.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { World } from "carom";

import { inRepository, readText, run, runCommand } from "./helpers.js";

const STEPS = 600;
const scenes = readdirSync(inRepository("scenes"));

test("there are scenes to compare", () => assert.ok(scenes.length > 20));

async function compare(name, steps, overrides = []) {
  const text = readText(`scenes/${name}`);
  const { rate } = await World.create(text);
  const flags = overrides.flatMap((override) => ["--set", override]);
  const native = runCommand(inRepository(`scenes/${name}`), steps / rate, "--json", ...flags);

  const world = await World.create(text, { overrides });
  if (!world.until) run(world, steps);
  else while (world.steps < steps && !world.stepUntil(world.until));
  const { hash, measurements = [] } = JSON.parse(native);
  assert.equal(world.hash, hash);

  // The command adds what it found to the world's own summary.
  const ofWorld = native.replace(/,\n {2}"(until|measurements)":.*/s, "\n}\n");
  assert.ok(world.summaryJson() === ofWorld, "the hashes agree, but not the texts");
  const numbers = (list) => JSON.stringify(list.map(({ value, theory }) => [value, theory]));
  assert.equal(numbers(world.measurements), numbers(measurements));
  return native;
}

for (const name of scenes) {
  test(`${name} has the native summary after ${STEPS} steps`, () => compare(name, STEPS));
}

test("so has a gas that is large enough to be stepped in patches", () =>
  compare("movers.json5", 5, ["size=[1800,1800]", "scatter=[{count:32000,radius:3,speed:120}]"]));

test("so have steps that run out of work, or are given up", async () => {
  const bullets = ["bounds=wrap", "scatter=[{count:300,radius:3,speed:1e20}]"];
  const clump = "{first:{position:[400,300],ignores:[1]},count:1200}";
  const pegs = "{first:{position:[400,300],fixed:true},count:6000}";
  for (const overrides of [bullets, ["scatter=[]", `rows=[${pegs},${clump}]`]]) {
    assert.match(await compare("movers.json5", 2, overrides), /too much work/);
  }
});
