import assert from "node:assert/strict";
import { test } from "node:test";

import { ready, World } from "carom";

import { assertNear, run } from "./helpers.js";

await ready();

test("an impact comes at its true time, with the objects that met", () => {
  const world = new World();
  const a = world.addDisc({ position: [100, 100], velocity: [100, 0], mass: 2 });
  const b = world.addDisc({ position: [145.5, 100], mass: 2 });
  const heard = [];
  const stop = world.on("impact", (impact) => heard.push(impact));
  run(world, 16);
  const [impact] = heard;
  assert.ok(heard.length === 1 && world.impacts[0] === impact);
  assert.ok([a, b].every((body) => impact.a.body === body || impact.b.body === body));
  assertNear(impact.time, 0.255);
  assertNear(impact.point.x, 135.5);
  assert.deepEqual([impact.impulse, impact.speed, Math.abs(impact.normal.x)], [200, 100, 1]);

  stop();
  assert.ok(run(world, 600).impactCount > 1 && heard.length === 1);
});

test("handlers may add and remove bodies, and never hear of one that is gone", () => {
  const world = new World({ scatter: [{ count: 400, radius: 8, speed: 2000 }] });
  let merges = 0;
  world.on("impact", ({ a, b }) => {
    if (!b.body) return;
    world.addDisc({ position: a.body.position, radius: 8, mass: a.body.mass + b.body.mass });
    a.body.remove();
    b.body.remove();
    merges++;
  });
  world.update(0.2);
  assert.ok(merges > 100);
  assert.equal(world.bodies.length, 400 - merges);
  assertNear(
    world.readMasses().reduce((sum, mass) => sum + mass),
    400 * 64 * Math.PI,
    1e-6,
  );
});

test("the last step's impacts keep their objects through removals", () => {
  const world = new World({ scatter: [{ count: 100, speed: 3000 }] });
  const bodies = run(world, 2).bodies;
  for (const body of bodies) body.remove();
  assert.ok(world.impacts.length > 0 && world.impacts.every(({ a }) => bodies.includes(a.body)));
});

test("a break names its link, which is gone", () => {
  const world = new World({ gravity: [0, 100] });
  const bob = world.addDisc({ position: [100, 100], mass: 3 });
  const rod = world.addRod({ from: [100, 0], to: bob, strength: 200 });
  const heard = [];
  world.on("break", (event) => heard.push(event));
  run(world, 5);
  const [{ link, from, to, tension }] = heard;
  assert.ok(heard.length === 1 && link === rod && !rod.exists && to.body === bob);
  assert.deepEqual([from, world.links], [{ body: null, at: { x: 100, y: 0 } }, []]);
  assertNear(tension, 300, 1);
});

test("a world goes on after its handler throws, or tries to step it", () => {
  const world = new World({ bodies: [{ position: [11, 100], velocity: [-600, 0] }] });
  const handler = () => world.step();
  world.on("impact", handler);
  assert.throws(() => world.step(), /cannot step inside one of its own handlers/);
  world.off("impact", handler);
  assert.equal(run(world, 200).steps, 201);
});

const TYPES = ["impact", "touch", "release", "enter", "exit", "break"];

/** A ball that will fall through a sensor, and stay on a fixed box. */
function drop() {
  const world = new World({ gravity: [0, 1000], restitution: 0 });
  const ball = world.addDisc({ name: "ball", position: [400, 100] });
  const gate = world.addBox({ position: [400, 200], size: [99, 20], fixed: true, sensor: true });
  const table = world.addBox({ position: [400, 320], size: [99, 20], fixed: true });
  return { world, ball, gate, table };
}

function record(source, types = TYPES) {
  const heard = [];
  source.on(types, (event) => heard.push(event));
  return heard;
}

const typesOf = (events) => events.map(({ type }) => type);

test("events come in time order, and a body sees its own from its side", () => {
  const { world, ball, gate, table } = drop();
  const [all, ofBall, ofGate, ofTable] = [world, ball, gate, table].map((one) => record(one));
  run(world, 60);
  assert.deepEqual(typesOf(all), ["enter", "exit", "impact", "touch"]);
  assert.ok(all[0].a.body === gate && all[0].b.body === ball);
  [80, 120, 200].forEach((fall, i) => assertNear(all[i].time, Math.sqrt(fall / 500), 1e-6));

  const others = (events) => events.map(({ other }) => other.body.number);
  assert.deepEqual([ofBall, ofGate, ofTable].map(others), [
    [1, 1, 2, 2],
    [0, 0],
    [0, 0],
  ]);
  for (const { normal } of ofBall.slice(2)) assertNear(normal.y, -1);
  for (const { normal } of ofTable) assertNear(normal.y, 1);
  assertNear(ofTable[0].speed, Math.sqrt(2000 * 200), 1e-6);
});

test("the engine lists events only while someone needs them", () => {
  const { world, ball } = drop();
  const countOver = (steps) =>
    Array.from({ length: steps }).reduce((sum) => sum + run(world, 1).events.length, 0);
  world.on(["impact", "break"], () => {});
  assert.equal(countOver(60), 0);

  const stop = ball.on("touch", () => {});
  assert.deepEqual(typesOf(run(world, 1).events), ["touch"]);
  stop();
  ball.velocity.y = -100;
  assert.equal(countOver(60), 0);

  world.setEvents(true);
  assert.deepEqual([countOver(1), world.settings.events], [1, true]);
});

test("a removed body's contacts and overlaps end, with its object, name and data", () => {
  const { world, ball, table } = drop();
  const zone = world.addDisc({ position: [400, 300], radius: 5, fixed: true, sensor: true });
  ball.data = 7;
  const [all, own] = [record(world, ["release", "exit"]), record(ball, ["release", "exit"])];
  run(world, 60);
  assert.ok(zone.overlaps.includes(ball));
  all.length = own.length = 0;

  ball.remove();
  // So many that the objects of removed bodies are swept away meanwhile.
  for (let i = 0; i < 100; i++) world.addDisc().remove();
  run(world, 3);
  assert.deepEqual(typesOf(all).sort(), ["exit", "release"]);
  assert.ok(all.every(({ a, b }) => a.body === ball || b.body === ball));
  assert.ok(own.length === 2 && own.every(({ other }) => [table, zone].includes(other.body)));
  assert.deepEqual([ball.name, ball.data, zone.overlaps.includes(ball)], ["ball", 7, false]);
});

test("whoever hears of a touch hears of its release, whatever handlers remove", () => {
  const scatter = [{ count: 150, radius: 15 }];
  const world = new World({ size: [300, 900], gravity: [0, 1000], restitution: 0, scatter });
  let [touches, open] = [0, 0];
  world.on("touch", ({ a }) => {
    open++;
    if (++touches % 5 === 0) a.body.remove();
  });
  world.on("release", () => open--);
  run(world, 120);
  for (const body of world.bodies) body.remove();
  run(world, 1);
  assert.ok(touches > 100);
  assert.equal(open, 0);
});

test("a handler that is added by another starts with the next step", () => {
  const { world, ball } = drop();
  run(world, 60);
  let late;
  world.on("touch", () => (late ??= record(ball, "touch")));
  run(world, 1);
  assert.deepEqual(late, []);
});

test("a joint of a scene breaks under its name, for the world and for its body", () => {
  const world = new World({
    gravity: [0, 100],
    bodies: [{ name: "sign", position: [100, 100], mass: 3 }],
    welds: [{ name: "bolt", to: "sign", strength: 200 }],
  });
  const [all, own] = [world, world.findBody("sign")].map((one) => record(one, "break"));
  run(world, 5);
  assert.deepEqual([all.length, all[0].link, all[0].joint.name], [1, null, "bolt"]);
  assert.ok(own.length === 1 && own[0].other.joint === all[0].joint && !all[0].joint.exists);
});
