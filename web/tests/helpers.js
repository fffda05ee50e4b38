import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { CaromError } from "carom";

/** A path from the top of the repository. */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const readText = (path) => readFileSync(inRepository(path), "utf8");

/** What the classic script exports. */
export const classicScript = () => new Function(`${readText("web/dist/carom.js")}; return Carom`)();

/** What the native `carom run` prints. */
export function runCommand(file, seconds, ...flags) {
  const command = process.env.CAROM_COMMAND ?? inRepository("build/carom");
  const words = ["run", file, "--seconds", `${seconds}`, ...flags];
  return execFileSync(command, words, { encoding: "utf8", maxBuffer: 2 ** 26 });
}

export function run(world, steps) {
  for (let step = 0; step < steps; step++) world.step();
  return world;
}

export function assertNear(actual, expected, tolerance = 1e-9) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not near ${expected}`);
}

/** The action must throw a CaromError with that message, and leave the world as it was. */
export function assertRefused(world, action, message) {
  const before = world.hash;
  assert.throws(action, (error) => {
    assert.ok(error instanceof CaromError, error);
    assert.equal(error.message, message);
    return true;
  });
  assert.equal(world.hash, before);
}
