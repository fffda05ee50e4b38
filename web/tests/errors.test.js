import assert from "node:assert/strict";
import { test } from "node:test";

import { ready, SceneError, World } from "carom";

import { assertRefused, run } from "./helpers.js";

await ready();

test("a bad value names its cause, and changes nothing", () => {
  const world = new World();
  const body = world.addDisc({ position: [100, 100] });
  const stranger = new World().addDisc({ position: [100, 100] });
  const wall = world.addWall({ center: [400, 300], radius: 50 });
  const drag = world.addDrag({});
  const cases = [
    [() => (body.radius = -1), "radius: must be above 0, got -1"],
    [() => (body.mass = 1e60), "mass: must be at most 1e50, got 1e60"],
    [() => (body.mass = "3"), 'mass: must be a number, got the text "3"'],
    [() => (body.fixed = 1), "fixed: must be true or false, got 1"],
    [() => (body.group = 1.5), "group: must be a whole number, got 1.5"],
    [() => (body.color = "ornage"), 'color: unknown colour "ornage"; did you mean "orange"?'],
    [() => (body.position.x = NaN), "position: must be finite, got [NaN, 100]"],
    [() => (body.position.x = [1, 2]), "position.x: must be a number, got a list of 2"],
    [() => body.velocity.set(1), "velocity.y: must be a number, got undefined"],
    [() => body.applyForce(null), "force: must be [x, y] or {x, y}, got null"],
    [() => (drag.linear = -2), "linear: must be at least 0, got -2"],
    [() => (wall.radius = 2), "wall: cannot be changed; remove it and add another"],
    [() => world.addDisc(5), "definition: must be an object {...}, got 5"],
    [() => world.addDisc({ radius: Infinity }), "radius: must be a finite number, got Infinity"],
    [
      () => world.addDisc({ position: [1, undefined] }),
      "position[1]: must be a number, text, a list or an object, got undefined",
    ],
    [
      () => world.addDisc({ position: body }),
      "position: cannot be a body, a link or any other part of a world",
    ],
    [
      () => world.scatter({ massPerRadios: 1 }),
      'massPerRadios: unknown key; did you mean "massPerRadius"?',
    ],
    [
      () => world.addWind({ velocity: [1, 0], gustPeriod: 0 }),
      "gustPeriod: must be above 0, got 0",
    ],
    [() => world.addRod({ from: body }), "to: is missing"],
    [() => world.addRod({ from: body, to: "no_one" }), 'to: no body is called "no_one"'],
    [() => world.addRod({ from: stranger, to: body }), "from: is a body of another world"],
    [() => world.remove(stranger), "thing: is a body of another world"],
    [() => world.readPositions(new Float64Array(1)), "out: must have room for 2 values, got 1"],
    [() => world.readRadii([0]), "out: must be a Float64Array or a Float32Array, got a list of 1"],
    [() => world.update(-1), "seconds: must be at least 0, got -1"],
    [
      () => world.on("collide", run),
      'event: must be "impact", "touch", "release", "enter", "exit" or "break", got the text "collide"',
    ],
  ];
  for (const [action, message] of cases) assertRefused(world, action, message);

  const loop = {};
  loop.first = loop;
  assert.throws(() => world.addRow(loop), /does it hold itself/);
  assert.equal(run(world, 3).steps, 3);
});

test("what was removed says so, even once another has its place", () => {
  const world = new World();
  const body = world.addDisc({ position: [100, 100] });
  const { position } = body;
  const link = world.addRod({ from: body, to: [0, 0] });
  const emitter = world.addEmitter();
  body.remove();
  emitter.remove();
  world.addDisc({ position: [200, 200] });

  for (const action of [
    () => body.position,
    () => position.x,
    () => (body.mass = 1),
    () => body.remove(),
  ]) {
    assertRefused(world, action, "body: was removed from the world");
  }
  assertRefused(world, () => link.tension, "link: was removed from the world");
  assertRefused(world, () => emitter.rate, "emitter: was removed from the world");
  assertRefused(
    world,
    () => world.addRod({ from: [0, 0], to: body }),
    "to: is a body that was removed from the world",
  );
});

test("a mistake in a scene has its place", async () => {
  await assert.rejects(World.create("{\n  bodies: [{radius: -1}]\n}", { source: "a.json5" }), {
    name: "SceneError",
    message: "a.json5:2:21: bodies[0].radius: must be above 0, got -1",
    line: 2,
    column: 21,
    field: "bodies[0].radius",
    reason: "must be above 0, got -1",
  });
  await assert.rejects(World.create({ gravity: [0, NaN] }), {
    name: "SceneError",
    message: "gravity[1]: must be a finite number, got NaN",
    line: 0,
  });
  for (const scene of ["", "[".repeat(100000), null, { title: run }, Promise.resolve("{}")]) {
    assert.throws(() => new World(scene), SceneError);
  }
  assert.throws(() => new World({}, { overrides: ["rate=0"] }), /rate=0/);
  assert.throws(() => new World({}, { catchUp: 0 }), {
    message: "catchUp: must be above 0, got 0",
  });
});
