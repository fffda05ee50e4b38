import assert from "node:assert/strict";

/** @type {(actual: number | Iterable<number> | import("carom").Vec2, expected: number | number[], tolerance?: number) => void} */
export function near(actual, expected, tolerance = 1e-6) {
  const numbers =
    typeof actual === "number" ? [actual] : "x" in actual ? [actual.x, actual.y] : [...actual];
  const wanted = [expected].flat();
  assert.equal(numbers.length, wanted.length);
  const isNear = numbers.every((number, at) => Math.abs(number - wanted[at]) <= tolerance);
  assert.ok(isNear, `${numbers} is not near ${wanted}`);
}

/** Later versions may add keys. @type {(actual: any, expected: object) => void} */
export function has(actual, expected) {
  for (const [key, value] of Object.entries(expected)) {
    const isPlain = typeof value === "object" && value?.constructor === Object;
    if (isPlain) has(actual[key], value);
    else assert.deepEqual(actual[key], value, key);
  }
}

/** @type {(world: import("carom").World, seconds: number) => void} */
export function run(world, seconds) {
  for (let due = Math.round(seconds * world.rate); due > 0; due--) world.step();
}

export const surface = {
  restitution: 0.5,
  friction: 0.25,
  color: "#ff0000",
  group: 1,
  ignores: [2],
};
export const flags = { fixed: false, rotates: true, collides: true, driven: false };
