// Both modules, the fast one and the classic script's small one, against the native command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import * as esModule from "carom";

import { inRepository, readText, run } from "./helpers.js";

const STEPS = 600;
const command = process.env.CAROM_COMMAND ?? inRepository("build/carom");
const script = new Function(`${readText("web/dist/carom.js")}; return Carom`)();
const scenes = readdirSync(inRepository("scenes"));

test("there are scenes to compare", () => assert.ok(scenes.length > 20));

async function compare(name, steps, overrides = []) {
  const text = readText(`scenes/${name}`);
  const { rate } = await esModule.World.create(text);
  const flags = ["run", inRepository(`scenes/${name}`), "--seconds", `${steps / rate}`, "--json"];
  flags.push(...overrides.flatMap((override) => ["--set", override]));
  const native = execFileSync(command, flags, { encoding: "utf8", maxBuffer: 2 ** 26 });

  for (const { World } of [esModule, script]) {
    const world = run(await World.create(text, { overrides }), steps);
    assert.equal(world.hash, JSON.parse(native).hash);
    assert.ok(world.summaryJson() === native, "the hashes agree, but not the texts");
  }
}

for (const name of scenes) {
  test(`${name} has the native summary after ${STEPS} steps`, () => compare(name, STEPS));
}

test("so has a gas that is large enough to be stepped in patches", () =>
  compare("movers.json5", 5, ["size=[1800,1800]", "scatter=[{count:32000,radius:3,speed:120}]"]));
