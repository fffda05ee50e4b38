// Every assignment works or throws, also outside strict mode, where sketches run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";

import { CaromError, ready, World } from "carom";

import { assertRefused } from "./helpers.js";

await ready();

function everything() {
  const world = new World({ view: [0, 0, 8, 6] });
  const body = world.addDisc({ name: "a", position: [99, 99], pulse: { amplitude: 1, omega: 1 } });
  return {
    world,
    body,
    link: world.addSpring({ from: body, to: [0, 0], frequency: 1 }),
    joint: world.addHinge({ to: body }),
    wall: world.addWall({ center: [400, 300], radius: 50 }),
    emitter: world.addEmitter({ region: [1, 1, 50, 50] }),
    attractor: world.addAttractor({ strength: 1 }),
    wind: world.addWind({ velocity: [1, 0] }),
  };
}

const sloppily = (things, code) => () =>
  new Function(...Object.keys(things), code)(...Object.values(things));

test("no property takes nonsense in silence", () => {
  const things = everything();
  let count = 0;
  for (const [name, thing] of Object.entries(things)) {
    for (let owner = thing; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
      for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
        if (typeof value === "function") continue;
        const code = `${name}.${key} = { nonsense: 1 }`;
        assert.throws(sloppily(things, code), CaromError, code);
        count++;
      }
    }
  }
  assert.ok(count > 150);
  for (const key in things.world.settings) assert.ok(key in things.world, key);
});

test("an assignment that could have no effect says what to do", () => {
  const things = everything();
  const inScene = "give it in the scene that a world is made from";
  const whole = "cannot be changed in place; assign a whole new value";
  for (const [code, message] of [
    ["body.x = 300", "x: is not a property; set position.x"],
    ["attractor.y = 300", "y: is not a property; set position.y"],
    ["body.density = 5", "density: is not a property; set mass"],
    ["link.length = 5", "length: is not a property; set restLength"],
    ["world.sleep = false", `sleep: is not a property; ${inScene}`],
    ["world.rate = 120", `rate: is only read; ${inScene}`],
    ["world.size.x = 5", "size.x: is only read"],
    ["body.pulse.omega = 2", `pulse.omega: ${whole}`],
    ["link.ends.to.at.x = 2", `ends.to.at.x: ${whole}`],
    ["emitter.region.width = 2", `region.width: ${whole}`],
    ["wall.center.x = 2", "center.x: cannot be changed; remove it and add another"],
    ["world.view.width = 0", "view: must have a width and a height above 0"],
    ["world.overlays.tiem = true", 'overlays.tiem: unknown key; did you mean "time"?'],
    ["world.overlays.time = 1", "overlays.time: must be true or false, got 1"],
    ["world.trails = -1", "trails.seconds: must be at least 0, got -1"],
    [
      "world.trails.bodies.push('b')",
      'trails.bodies[0]: must be a body or the name of one, got the text "b"',
    ],
  ]) {
    assertRefused(things.world, sloppily(things, code), message);
  }
  assert.deepEqual(things.world.view, { x: 0, y: 0, width: 8, height: 6 });
});

test("the look takes what a scene does, whole or in part", () => {
  const { world, body } = everything();
  const before = world.view;
  Object.assign(world, { trails: 2, view: [1, 2, 3, 4], overlays: { time: true } });
  world.background = "rgb(255, 136, 0)";
  world.view.x += 5;
  world.trails.bodies.push("a");
  assert.equal(world.trails.bodies[0], body);

  for (const each of [world, world.copy(), new World(world.saveRun())]) {
    assert.equal(each.background, "#ff8800");
    assert.deepEqual(each.view, { x: 6, y: 2, width: 3, height: 4 });
    assert.deepEqual([each.overlays.time, each.overlays.names], [true, false]);
    assert.equal(each.trails.seconds, 2);
    assert.equal(each.trails.bodies[0], each.bodies[0]);
  }
  world.view = before;
  assert.equal(world.view.width, 8);
});

test("what is only read can still be printed, and sent to a worker", () => {
  const { world } = everything();
  assert.deepEqual(structuredClone(world.size), { x: 800, y: 600 });
  assert.equal(inspect(world.size), "{ x: 800, y: 600 }");
});
