/* global createWorld, background, get, drawingContext */
// How joints, pulleys, special surfaces and sensors are drawn.
import assert from "node:assert/strict";
import { test } from "node:test";

import { newPage, runSketch, screenshot } from "./harness.js";

const BLANK = "function setup() { createCanvas(800, 600); noLoop(); } function draw() {}";

test("each joint and each surface has a mark of its own", async (t) => {
  const page = await newPage(t);
  await runSketch(page, 1, BLANK);
  const pictures = await page.evaluate(() => {
    const motor = { speed: 1 };
    const joints = [
      ...["Hinge", "Weld", "Slider", "Wheel"].map((type) => [type, {}]),
      ["Gear", { ratio: 2 }],
      ...["Hinge", "Slider", "Wheel"].map((type) => [type, { motor }]),
      ["Hinge", { motor: { speed: -1 } }],
      ["Hinge", { motor: {} }],
      ["Slider", { limits: [-20, 30] }],
    ];
    const surfaces = [{}, { surfaceSpeed: 5 }, { oneWay: [0, -1] }];
    const shapes = [{ size: [80, 30] }, { radius: 30 }];
    const makers = [
      ...joints.map(([type, def]) => (world, x, y) => {
        const from = world.addBox({ position: [x, y - 30], size: [80, 24], color: "#a78bf5" });
        const to = world.addDisc({ position: [x, y + 15], radius: 24, color: "#4ec4e6" });
        world[`add${type}`]({ from, to, ...def });
      }),
      ...[...surfaces, { sensor: true }].flatMap((surface) =>
        shapes.map((shape) => (world, x, y) => {
          world.addBody({ position: [x, y], fixed: true, ...shape, ...surface });
        }),
      ),
      ...[false, true].map((sensor) => (world, x, y) => {
        const foot = { position: [0, 30], radius: 15, sensor };
        world.addBody({ position: [x, y], color: "#ff7a6b", shapes: [shapes[0], foot] });
      }),
      ...[...surfaces, { angles: [0, 2] }].map((surface) => (world, x, y) => {
        world.addWall({ center: [x, y], radius: 40, angles: [3, 6], ...surface });
      }),
      ...[null, 190].map((length) => (world, x, y) => {
        const [from, to] = [-30, 30].map((dx) => world.addDisc({ position: [x + dx, y + 30] }));
        const through = [-30, 30].map((dx) => [x + dx, y - 30]);
        world.addRope({ from, to, through, length });
      }),
    ];
    background(24, 27, 38);
    return makers.map((make, i) => {
      const [x, y] = [60 + 112 * (i % 7), 70 + 140 * Math.floor(i / 7)];
      const world = createWorld({ bounds: "open" });
      make(world, x, y);
      world.draw();
      return get(x - 55, y - 65, 110, 130).canvas.toDataURL();
    });
  });
  await screenshot(page, "machines");
  assert.equal(new Set(pictures).size, pictures.length);
});

test("a belt's chevrons travel at its speed, and a motor has the accent colour", async (t) => {
  const page = await newPage(t);
  await runSketch(page, 1, BLANK);
  const { before, after, accents } = await page.evaluate(() => {
    const world = createWorld({ bounds: "open" });
    world.addWall({ points: [0, 784].map((x) => [x, 100]), surfaceSpeed: 180 });
    const hinge = world.addHinge({ to: world.addDisc({ position: [400, 300], radius: 40 }) });
    const amberIn = (...box) => {
      background(0);
      world.draw();
      const { data } = drawingContext.getImageData(...box);
      return Array.from(
        { length: data.length / 4 },
        (_, i) => data[4 * i + 1] > 140 && data[4 * i + 2] < 100,
      );
    };
    const countAccents = () => amberIn(380, 280, 40, 40).filter(Boolean).length;
    const before = amberIn(100, 96, 64, 8);
    world.step();
    const after = amberIn(103, 96, 64, 8);
    const accents = [countAccents()];
    hinge.motor = { speed: 1 };
    return { before, after, accents: [...accents, countAccents()] };
  });
  assert.ok(before.includes(true) && before.includes(false));
  assert.deepEqual(after, before);
  assert.ok(accents[0] === 0 && accents[1] > 5, `${accents}`);
});

test("a joint on a wrapping edge shows on both sides", async (t) => {
  const page = await newPage(t);
  await runSketch(page, 1, BLANK);
  const sides = await page.evaluate(() => {
    const world = createWorld({ bounds: "wrap" });
    const to = world.addDisc({ position: [0, 300], radius: 40, color: "blue" });
    world.addWeld({ to });
    world.draw();
    return [1, 798].map((x) => get(x, 300));
  });
  assert.deepEqual(sides, Array(2).fill([0xf0, 0x48, 0x48, 255]));
});
