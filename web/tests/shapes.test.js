// Bodies that are not discs.
import assert from "node:assert/strict";
import { test } from "node:test";

import { CaromError, World } from "carom";

import { assertNear, assertRefused, run } from "./helpers.js";

const WEDGE = [
  [0, 0],
  [60, 0],
  [0, 30],
];
const FRAME = "M-30-30H30V30H-30ZM-10-10V10H10V-10Z";

function assertAt({ x, y }, [wantedX, wantedY], tolerance) {
  assertNear(x, wantedX, tolerance);
  assertNear(y, wantedY, tolerance);
}

test("every kind of shape has its area for a mass", async () => {
  const world = await World.create({ bounds: "open" });
  const square = (half) =>
    [-1, 1].flatMap((y) => [y, -y].map((x) => ({ x: x * half, y: y * half })));
  for (const [body, area] of [
    [world.addBox({ size: [60, 30] }), 1800],
    [world.addBox({ size: { x: 60, y: 30 }, rounding: 10 }), 1400 + 100 * Math.PI],
    [world.addCapsule({ length: 50, radius: 10 }), 1000 + 100 * Math.PI],
    [world.addPolygon({ sides: 4, radius: 10 }), 200],
    [world.addPolygon({ points: square(30), holes: [square(10)] }), 3200],
    [world.addPolygon({ path: FRAME }), 3200],
    [world.addPolygon({ path: "M0 0H30V30H0ZM10 10H20V20H10Z", fillRule: "evenodd" }), 800],
    [world.addBody({ shapes: [{ size: [9, 10] }, { size: [5, 2], position: [20, 0] }] }), 100],
  ]) {
    assertNear(body.mass, area, 1e-6);
  }
});

test("position is the origin of the frame, and the body turns about its centre", async () => {
  const world = await World.create();
  const wedge = world.addPolygon({ position: [100, 100], points: WEDGE, spin: Math.PI });
  assertAt(wedge.center, [120, 110]);
  assertNear(wedge.inertia, (900 * (60 ** 2 + 30 ** 2)) / 18, 1e-6);
  run(world, 60);
  assertAt(wedge.center, [120, 110]);
  assertAt(wedge.position, [140, 120]);
  assert.deepEqual([...world.readCenters()], [wedge.center.x, wedge.center.y]);
  const corners = wedge.corners.map(({ x, y }) => `${Math.round(x)} ${Math.round(y)}`);
  assert.deepEqual(corners.sort(), ["140 120", "140 90", "80 120"]);
  assert.deepEqual(world.summary().bodies[0].center, [wedge.center.x, wedge.center.y]);
});

test("a force at a point turns it about its centre of mass", async () => {
  const world = await World.create();
  const wedge = world.addPolygon({ position: [100, 100], points: WEDGE });
  wedge.inertia = 50;
  wedge.applyForce([0, 600], [125, 110]);
  world.step();
  assertNear(wedge.spin, (600 * 5) / 50 / 60);
});

test("outlines tell solids from holes, with the colours of their shapes", async () => {
  const world = await World.create();
  const body = world.addBody({
    position: [200, 200],
    shapes: [
      { path: FRAME, color: "#ff000080" },
      { position: [50, 0], radius: 5, color: "blue" },
      { position: [0, 50], length: 20, radius: 4 },
    ],
  });
  assert.deepEqual(
    body.outlines.map((one) => [one.points.length, one.rounding, one.shape, one.isHole, one.color]),
    [
      [4, 0, 0, false, "#ff000080"],
      [4, 0, 0, true, "#ff000080"],
      [1, 5, 1, false, "#0000ff"],
      [2, 4, 2, false, null],
    ],
  );
  assertAt(body.outlines[2].points[0], [50, 0]);
  assertAt(body.corners[8], [250, 200]);
  assert.deepEqual(world.addDisc({ position: [50, 50] }).outlines, []);

  assertRefused(
    world,
    () => (body.outlines[0].points[0].x = 1),
    "outlines[0].points[0].x: is only read",
  );
  assertRefused(world, () => (body.center.x = 1), "center.x: is only read; set position");
  body.remove();
  assert.throws(() => body.outlines, /was removed/);
});

test("queries meet the true shape, and tell which of a compound's", async () => {
  const world = await World.create();
  const shapes = [{ path: FRAME }, { position: [100, 0], radius: 5 }];
  const body = world.addBody({ position: [200, 200], shapes });
  const met = (targets) => targets.map((target) => target.body === body && target.part);
  assert.deepEqual(met(world.queryPoint(200, 200)), []);
  assert.deepEqual(met(world.queryShape({ position: [200, 200], size: [19, 19] })), []);
  assert.deepEqual(met(world.queryShape({ position: [200, 200], size: [19, 19], angle: 1 })), [0]);
  assert.deepEqual(met(world.queryShape({ position: [280, 200], length: 30, radius: 1 })), [1]);
  assertRefused(world, () => world.queryShape(), "shape: must be an object {...}, got undefined");
});

test("scatter, rows and emitters take shapes", async () => {
  const world = await World.create();
  const [scattered] = world.scatter({ count: 3, sides: 5, region: [0, 0, 200, 200] });
  const row = world.addRow({
    first: { position: [300, 300], size: [10, 10] },
    count: 2,
    step: { position: [50, 0], size: [10, 0] },
  });
  const emitter = world.addEmitter({ position: [600, 100], size: [8, 4] });
  emitter.rate = 60;
  world.step();
  assert.equal(scattered.corners.length, 5);
  assertNear(row[1].mass, 200);
  assertNear(world.bodies.at(-1).mass, 32);

  emitter.set({ size: null, points: WEDGE });
  assert.deepEqual({ ...emitter.points[1] }, { x: 60, y: 0 });
  assertNear(run(world, 2).bodies.at(-1).mass, 900);
  assert.deepEqual(world.addEmitter(emitter.definition).definition, emitter.definition);
  emitter.points = null;
  assert.deepEqual([emitter.size, emitter.points, emitter.path], [null, null, null]);
});

test("static friction falls back on friction, and on the world's", async () => {
  const world = await World.create({ friction: 0.2 });
  const box = world.addBox({ position: [100, 100], size: [10, 10] });
  assert.deepEqual([world.staticFriction, box.staticFriction], [null, 0.2]);
  world.staticFriction = 0.5;
  assert.deepEqual([world.staticFriction, box.staticFriction], [0.5, 0.5]);
  box.staticFriction = 0.7;
  assert.equal(box.staticFriction, 0.7);
  box.staticFriction = null;
  assert.equal(box.staticFriction, 0.5);
});

test("a bad shape is refused by the name of its key", async () => {
  const world = await World.create();
  const box = world.addBox({ position: [100, 100], size: [10, 10] });
  const bowTie = [...WEDGE, [60, 30]];
  for (const [action, field] of [
    [() => world.addBox({}), /^size/],
    [() => world.addPolygon({ points: bowTie }), /^points/],
    [() => world.addPolygon({ path: "M0 0L5" }), /^path/],
    [() => world.addPolygon({ path: FRAME, fillRule: "odd" }), /^fillRule/],
    [() => world.addBody({ shapes: [{ size: [1, -1] }] }), /^shapes\[0\]\.size/],
    [() => (box.radius = 3), /^radius/],
    [() => (box.inertia = -1), /^inertia/],
    [() => (box.staticFriction = -1), /^staticFriction/],
  ]) {
    const { hash } = world;
    assert.throws(action, (error) => error instanceof CaromError && field.test(error.field));
    assert.equal(world.hash, hash);
  }
});
