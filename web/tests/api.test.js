import assert from "node:assert/strict";
import { test } from "node:test";

import { LINK_TYPES, ready, World } from "carom";

import { assertNear, run } from "./helpers.js";

test("a world cannot be made at once until the engine is ready", async () => {
  assert.throws(() => new World(), /not ready/);
  await ready();
  assert.deepEqual(new World().size, { x: 800, y: 600 });
});

test("an object, its text and the same calls make the same world", () => {
  const disc = { name: "bob", position: [0.1 + 0.2, 1e2 / 3], velocity: [-0, 1e-7], radius: 0.25 };
  const spring = { from: "bob", to: [50, 5], frequency: 2, dampingRatio: 0.1 };
  const built = new World({ gravity: [0, 9.8] });
  built.addSpring({ ...spring, from: built.addDisc(disc) });
  const scene = { gravity: { x: 0, y: 9.8 }, bodies: [disc], springs: [spring] };
  const text = `{gravity: [0, 9.8], springs: [{from: 'bob', to: [0x32, 5.], frequency: 2, damping_ratio: .1}],
    bodies: [{name: 'bob', position: [${disc.position}], velocity: [-0, 1e-7], radius: .25}]}`;

  const summary = run(built, 50).summary();
  assert.deepEqual(run(new World(scene), 50).summary(), summary);
  assert.deepEqual(run(new World(text), 50).summary(), summary);
});

test("a world keeps its scene's look, and takes options", () => {
  const scene = {
    title: "Größe 球",
    background: "navy",
    view: [1, 2, 3, 4],
    overlays: { time: true },
    trails: { seconds: 2, bodies: ["a"] },
    bodies: [{ name: "a", position: [50, 50] }],
  };
  const world = new World(scene, { seed: 7, overrides: ["bodies.a.radius=3"] });
  assert.deepEqual([world.title, world.background], ["Größe 球", "#000080"]);
  assert.deepEqual(world.view, { x: 1, y: 2, width: 3, height: 4 });
  assert.ok(world.overlays.time && !world.overlays.names);
  assert.equal(world.trails.bodies[0], world.findBody("a"));
  assert.deepEqual([world.settings.seed, world.bodies[0].radius], [7, 3]);
});

test("gravity's potential is zero at the datum", () => {
  const scene = { bounds: "open", gravity: [0, 10], bodies: [{ position: [1, 2], mass: 3 }] };
  const measure = ({ settings, energy }) => [settings.datum, energy.potential];
  assert.deepEqual(measure(new World(scene)), [{ x: 0, y: 0 }, -60]);
  assert.deepEqual(measure(new World({ ...scene, size: [8, 6] })), [null, 120]);
  const world = new World({ ...scene, datum: { x: 9, y: 3 } });
  assert.deepEqual(measure(new World(world.saveRun())), [{ x: 9, y: 3 }, 30]);
});

test("every property reads back what was set", () => {
  const world = new World();
  const body = world.addDisc({ position: [100, 100] });
  const link = world.addSpring({ from: body, to: [0, 0], stiffness: 1 });
  const shared = {
    name: "x",
    restitution: 0.5,
    friction: 0.25,
    color: "#01020304",
    group: 3,
    ignores: [1, 31],
  };
  const changes = new Map([
    [world, { restitution: 0.75, friction: 2 }],
    [
      link,
      {
        ...shared,
        restLength: 7,
        strength: 9,
        solid: true,
        collides: false,
        thickness: 2,
        stiffness: 5,
        damping: 6,
      },
    ],
    [
      body,
      {
        ...shared,
        angle: 1,
        spin: 2,
        radius: 4,
        mass: 8,
        collides: false,
        rotates: false,
        fixed: true,
        driven: true,
        motion: [{ amplitude: { x: 1, y: 2 }, omega: 3, phase: 0 }],
        pulse: { amplitude: 1, omega: 2, phase: 3 },
      },
    ],
  ]);
  for (const [object, values] of changes) {
    for (const [key, value] of Object.entries(values)) {
      assert.notDeepEqual(object[key], value, key);
      object[key] = value;
      assert.deepEqual(object[key], value, key);
    }
  }

  Object.assign(body, { driven: false, restitution: null, color: null });
  assert.deepEqual([body.restitution, body.color], [0.75, null]);
  Object.assign(link, { frequency: 2, dampingRatio: 0.5 });
  assertNear(link.stiffness, 8 * (4 * Math.PI) ** 2);
  assertNear(link.frequency + link.dampingRatio, 2.5);
});

test("vectors are live, and come in every form", () => {
  // As in p5.js 1, and as in p5.js 2.
  class Fields {
    x = 30;
    y = 40;
    z = 0;
  }
  class Getters {
    get x() {
      return 30;
    }
    get y() {
      return 40;
    }
  }
  const world = new World();
  const other = world.addDisc({ position: [30, 40] });
  for (const form of [
    [30, 40],
    { x: 30, y: 40 },
    new Fields(),
    new Getters(),
    Float32Array.of(30, 40),
    other.position,
  ]) {
    const body = world.addDisc({ position: form });
    body.velocity = form;
    world.gravity.set(form);
    for (const vector of [body.position, body.velocity, world.gravity])
      assert.deepEqual([...vector], [30, 40]);
  }

  const { position } = other;
  const before = position.copy();
  position.set(100, 200).add(1, 1).sub([0, 1]).mult(2);
  position.x = 3;
  position.y += 1;
  assert.deepEqual(world.summary().bodies[0].position, [3, 401]);
  assert.deepEqual(
    [{ ...position }, before],
    [
      { x: 3, y: 401 },
      { x: 30, y: 40 },
    ],
  );
  assert.equal(JSON.stringify(position), '{"x":3,"y":401}');
});

test("pushes and grabs move a body", () => {
  const world = new World();
  const body = world.addDisc({ position: [100, 100], radius: 2, mass: 4 });
  body.applyImpulse(4, 0);
  body.applyImpulse([0, 8], [101, 100]);
  body.applyAngularImpulse(8);
  assert.deepEqual([...body.velocity, body.spin, body.inertia], [1, 2, 2, 8]);
  body.applyForce([240, 0]);
  body.applyForce(0, 240, [101, 100]);
  body.applyTorque(240);
  world.step();
  assertNear(world.momentum.x + 10 * world.momentum.y + 100 * body.spin, 8 + 120 + 300);

  body.grab(body.position);
  body.setPointer(300, 200);
  assert.deepEqual([body.pointer, world.grabbed[0] === body], [{ x: 300, y: 200 }, true]);
  assertNear(run(world, 120).bodies[0].position.x, 300, 0.1);
  body.release();
  assert.equal(body.pointer, null);
});

test("links and builders hang on bodies that have no names", () => {
  const world = new World();
  const [a, b] = world.addRow({
    first: { position: [100, 100] },
    count: 2,
    step: { position: [100, 0] },
  });
  const rope = world.addRope({ from: { body: a, at: [10, 0] }, to: b });
  assert.deepEqual(
    [rope.type, rope.presentLength, rope.ends.from.at],
    ["rope", 90, { x: 10, y: 0 }],
  );
  rope.ends = { from: [200, 0], to: rope.ends.to };
  assert.deepEqual(rope.segment, { from: { x: 200, y: 0 }, to: { x: 200, y: 100 } });
  assert.ok(rope.ends.from.body === null && b.links[0] === rope && a.links.length === 0);

  const parts = [
    world.addChain({ from: a, to: [100, 300], count: 4 }),
    world.addCloth({ position: [400, 50], columns: 3, rows: 2, pinned: "topLeft" }),
    world.addBlob({ position: [600, 400], count: 12 }),
  ];
  assert.deepEqual(
    parts.map(({ bodies, links }) => [bodies.length, links.length]),
    [
      [4, 4],
      [6, 7],
      [12, 12],
    ],
  );
  assert.equal(parts[0].links[0].ends.from.body, a);
  world.remove(b);
  assert.ok(!rope.exists && !world.contains(b) && world.linkCount === 23);
});

test("forces and emitters change field by field", () => {
  const world = new World();
  const emitter = world.addEmitter({ position: [100, 100], radius: [1, 2], colors: ["red"] });
  emitter.position.x = 500;
  emitter.set({ rate: 60, count: 3 });
  run(world, 10);
  assert.deepEqual(
    [emitter.emitted, emitter.radius, world.bodies[0].color],
    [3, [1, 2], "#ff0000"],
  );
  assertNear(world.bodies[0].position.x, 500, 10);

  const wind = world.addWind({ velocity: [10, 0], gustPeriod: 3 });
  wind.velocity = [0, 20];
  assert.deepEqual([wind.type, wind.gustPeriod, world.forces[0] === wind], ["wind", 3, true]);
  assert.ok(run(world, 10).momentum.y > 0);
  wind.remove();
  emitter.remove();
  assert.deepEqual([world.forces, world.emitters], [[], []]);
});

test("queries name what they find", () => {
  const world = new World();
  const body = world.addDisc({ position: [100, 100] });
  const wall = world.addWall({
    points: [
      [0, 0],
      [300, 0],
      [300, 300],
    ],
  });
  const link = world.addRod({ from: body, to: [100, 200], solid: true });
  assert.equal(world.queryPoint(105, 100)[0].body, body);
  const [onWall, onLink] = world.queryBox([50, 140, 300, 20]);
  assert.ok(onWall.wall === wall && onWall.part === 1 && onLink.link === link);
  assert.ok(
    world.queryLinks([103, 150], 4)[0] === link && world.queryLinks([103, 150], 2).length === 0,
  );
  assert.equal(world.queryLinks([0, 150], [200, 150])[0], link);
  assert.deepEqual(world.castRay({ from: [700, 9], to: [900, 9] }), {
    target: { kind: "bounds", part: 1 },
    point: { x: 800, y: 9 },
    normal: { x: -1, y: 0 },
    distance: 100,
  });
  assert.equal(world.castRay({ from: [700, 9], to: [701, 9] }), undefined);
});

test("bulk reads are copies, which growing memory cannot spoil", () => {
  const world = new World();
  const a = world.addDisc({
    position: [100, 100],
    velocity: [60, 0],
    spin: 60,
    radius: 4,
    mass: 5,
    color: "#ff000080",
  });
  world.addDisc({ position: [200, 300] });
  world.addRope({ from: a, to: [0, 0], length: 500, thickness: 3 });
  world.step();
  const reads = {
    readPositions: [101, 100, 200, 300],
    readVelocities: [60, 0, 0, 0],
    readAngles: [1, 0],
    readSpins: [60, 0],
    readRadii: [4, 10],
    readDrawnRadii: [4, 10],
    readMasses: [5, 100 * Math.PI],
    readColors: [255, 0, 0, 128, 0, 0, 0, 0],
    readDrawnColors: [255, 0, 0, 128, 255, 255, 255, 255],
    readLinkSegments: [101, 100, 0, 0],
    readLinkTypes: [LINK_TYPES.indexOf("rope")],
    readLinkTensions: [0],
    readLinkRestLengths: [500],
    readLinkThicknesses: [3],
    readLinkColors: [0, 0, 0, 0],
  };
  const results = Object.keys(reads).map((read) => world[read]());

  const out = new Float32Array(6).fill(-1);
  assert.equal(world.readPositions(out, 0.5).length, 4);
  assert.deepEqual([...out], [100.5, 100, 200, 300, -1, -1]);
  assert.deepEqual([...world.readDrawnColors(null, ["red", "blue"]).subarray(4)], [0, 0, 255, 255]);

  world.scatter({ count: 20000, radius: 1 });
  assert.deepEqual(
    results.map((result) => [...result]),
    Object.values(reads),
  );
  assert.equal(a.position.x, 101);
});

test("updates keep true speed at any frame rate, and drop a long pause", async () => {
  for (const frames of [24, 60, 144]) {
    const world = new World();
    for (let frame = 0; frame < frames; frame++) world.update(1 / frames);
    assert.equal(world.steps, 60);
  }
  const world = new World({ rate: 10 }, { catchUp: 0.45 });
  assert.equal(world.update(2), 4);
  assertNear(world.blend, 0.5);
  assertNear(world.dropped, 1.55);

  const live = new World({ rate: 1000 });
  assert.equal(live.update(), 0);
  await new Promise((resolve) => setTimeout(resolve, 30));
  assert.ok(live.update() >= 25);
});

test("bodies carry the user's data, and so do their copies", () => {
  const world = new World({
    gravity: [0, 500],
    restitution: 0.5,
    scatter: [{ count: 30, speed: 99 }],
  });
  Object.assign(run(world, 30).bodies[3], { id: 7, type: "enemy" });
  const copy = world.copy();
  assert.equal(run(copy, 60).hash, run(world, 60).hash);
  assert.deepEqual({ ...copy.bodies[3] }, { id: 7, type: "enemy" });

  for (const body of copy.bodies) body.remove();
  assert.deepEqual([copy.bodyCount, world.bodyCount, world.bodies[3].type], [0, 30, "enemy"]);
});
