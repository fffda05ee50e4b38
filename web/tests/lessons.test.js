// A scene's parameters, formulas and measurements, through the package.
import assert from "node:assert/strict";
import { test } from "node:test";

import { CaromError, ready, World } from "carom";

import { assertNear, run } from "./helpers.js";

await ready();

const [G, V, THETA] = [9.81, 20, Math.PI / 6];
const FLIGHT = (2 * V * Math.sin(THETA)) / G;

const THROW = {
  y: "up",
  units: "SI",
  bounds: "open",
  parameters: {
    g: G,
    v: { value: V, min: 0, max: 50, unit: "m/s", label: "speed" },
    theta: { value: "30 deg", min: 0, max: "90 deg" },
  },
  gravity: [0, "-g"],
  bodies: [
    { name: "ball", radius: 0.1, mass: "1/2", velocity: ["v * cos(theta)", "v * sin(theta)"] },
  ],
  until: "t > 0 and ball.y < 0",
  duration: 5,
  plots: ["ball.y", { x: "ball.x", y: "ball.vy", xLabel: "range" }],
  measurements: [
    { name: "range", value: "ball.x", theory: "v^2 * sin(2 * theta) / g" },
    { value: "ball.y", statistic: "max" },
  ],
  question: "How far?",
  answer: "That far.",
};

test("a world gives back its lesson, as do its copy and its saved run", () => {
  const original = run(new World(THROW), 3);
  // Changing the look must leave the rest alone.
  Object.assign(original, { theme: "light", strobe: "1 / v" });
  for (const world of [original, original.copy(), new World(original.saveRun())]) {
    const { y, theme, strobe, duration, until, speed, question, answer } = world;
    assert.deepEqual(
      [y, theme, strobe, duration, until, speed, question, answer],
      ["up", "light", 0.05, 5, THROW.until, 1, "How far?", "That far."],
    );
    assert.deepEqual({ ...world.units }, { length: "m", mass: "kg", time: "s", energy: "" });
    assert.deepEqual(Object.keys(world.parameters), ["g", "v", "theta"]);
    const { v, theta, g } = world.parameters;
    assert.deepEqual([v.max, v.unit, v.label, v.degrees, g.min], [50, "m/s", "speed", false, null]);
    assertNear(theta.value, THETA);
    assert.equal(theta.degrees, true);
    assert.deepEqual(structuredClone(world.plots), [
      { title: "", x: "t", y: ["ball.y"], theory: [], xLabel: "", yLabel: "" },
      { title: "", x: "ball.x", y: ["ball.vy"], theory: [], xLabel: "range", yLabel: "" },
    ]);
  }
});

test("stepUntil stops as the ball lands, where the measurement meets its theory", () => {
  const world = new World(THROW, { overrides: ["parameters.v=10"] });
  const [range, height] = world.measurements;
  while (!world.stepUntil(world.until)) assert.ok(world.time < 5);
  assertNear(world.time, FLIGHT / 2);
  assertNear(range.value, (100 * Math.sin(2 * THETA)) / G);
  assertNear(range.theory, range.value);
  assert.deepEqual([range.name, range.unit, height.name], ["range", "m", "ball.y"]);
  // The top falls between two steps.
  assertNear(height.value, 25 / (2 * G), G / 2 / 120 ** 2);
  assert.equal(height.theory, null);
});

test("a quantity follows its world, and a copy has quantities and measurements of its own", () => {
  const world = new World(THROW);
  const [climb, falling] = [world.quantity("ball.vy"), world.quantity("ball.vy < 0")];
  const mean = world.addMeasurement({ value: "ball.vy", statistic: "mean" });
  const copy = run(world, 30).copy();
  assert.deepEqual([climb.formula, climb.unit, falling.holds], ["ball.vy", "m/s", false]);

  run(world, 90);
  assertNear(climb.value, 10 - 2 * G);
  assertNear(mean.value, 10 - G);
  assert.equal(falling.holds, true);
  assertNear(copy.quantity("ball.vy").value, 10 - G / 2);
  assertNear(copy.measurements[2].value, 10 - G / 4);
  assert.equal(copy.stepUntil(falling), false);

  world.findBody("ball").remove();
  assert.deepEqual([climb.value, falling.holds], [NaN, false]);
});

test("later definitions may use the parameters, and are warned of degrees too", () => {
  const world = new World({ parameters: { r: 3 }, emitters: [{ direction: 45 }] });
  assert.equal(world.addDisc({ radius: "2 * r" }).radius, 6);
  assertNear(world.addEmitter({ direction: "45 deg" }).direction, Math.PI / 4);
  world.addBox({ size: [1, 1], angle: 90 });
  assert.deepEqual(world.sceneWarnings, [
    'emitters[0].direction: 45 is taken as radians; for degrees, write "45 deg"',
    'angle: 90 is taken as radians; for degrees, write "90 deg"',
  ]);
  assert.match(new World("{\n emitters: [{ spread: 30 }] }").sceneWarnings[0], /^scene:2:23: /);
});

test("a bad formula names its cause, and changes nothing", () => {
  const world = new World(THROW);
  for (const [action, message] of [
    [() => world.quantity("bal.x"), /no body, link or joint is called "bal"/],
    [() => world.quantity(3), /^formula: must be a text/],
    [() => world.stepUntil("ball.y <"), /^formula: /],
    [() => world.addMeasurement({ value: "thta" }), /theta/],
    [() => world.addDisc({ radius: "1 / 0" }), /^radius: must be a finite number/],
    [() => (world.parameters.v.value = 3), /is only read; give it in the scene/],
  ]) {
    assert.throws(action, (error) => error instanceof CaromError && message.test(error.message));
  }
  assert.equal(world.hash, new World(THROW).hash);
  assert.equal(world.measurements.length, 2);
});

test("update plays at the scene's speed, at any scale of time", () => {
  for (const [rate, speed] of [
    [60, 0.5],
    [6e16, 5e-16],
    [6e-5, 5e5],
  ]) {
    assert.equal(new World({ rate, speed }).update(0.2), 6);
  }
  // With no speed of its own, such a world runs slow.
  assert.ok(new World({ rate: 1e15 }).update(0.2) < 1000);
});

test("a free-body diagram holds the forces of fields on a charge", () => {
  const world = new World({ bounds: "open", gravity: [0, 10], rate: 1e4 });
  const ion = world.addDisc({ name: "ion", mass: 2, charge: 3, velocity: [5, 0] });
  world.addElectric({ field: [0, 7] });
  world.addMagnetic({ field: 2 });
  world.step();
  const pulls = Object.fromEntries(ion.forces.map(({ type, force }) => [type, force.y]));
  assertNear(pulls.weight, 20);
  assertNear(pulls.electric, 21);
  assertNear(pulls.magnetic, -30, 0.01);
});
