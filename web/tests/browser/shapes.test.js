/* global world, plank, frame, font, createWorld, drawingContext, background, get, pixelDensity */
// Bodies that are not discs: how they are drawn and dragged, and text as bodies.
import assert from "node:assert/strict";
import { test } from "node:test";

import { newPage, P5, runSketch } from "./harness.js";

const FRAME = "M-30-30H30V30H-30ZM-10-10V10H10V-10Z";
const FONT = "node_modules/@fontsource/lilita-one/files/lilita-one-latin-400-normal.woff";

/** `reds` gives the red of each pixel, from 0 to 1, once `paint` has drawn on black. */
const BLANK = `
  function setup() { pixelDensity(1); createCanvas(700, 400); noLoop(); }
  function draw() {}
  function reds(paint) {
    background(0);
    paint();
    const { data } = drawingContext.getImageData(0, 0, width, height);
    return Array.from({ length: data.length / 4 }, (_, i) => data[4 * i] / 255);
  }
  const sum = (numbers) => numbers.reduce((a, b) => a + b);`;

test("every shape is drawn with the area that it weighs, across wrapping edges too", async (t) => {
  const page = await newPage(t);
  await runSketch(page, 1, BLANK);
  const corner = "M0 0H90V30H30V70H0Z";
  for (const shape of [
    { size: [90, 50] },
    { size: [90, 50], rounding: 20 },
    { length: 70, radius: 20 },
    { path: corner },
    { path: corner, rounding: 10 },
    { path: FRAME },
    { shapes: [{ size: [40, 40] }, { position: [50, 0], radius: 25 }] },
  ]) {
    const share = await page.evaluate(`{
      const world = createWorld({ bounds: "wrap", background: "black" });
      const body = world.addBody({ ...${JSON.stringify(shape)}, position: [690, 5], angle: 1, color: "red" });
      sum(reds(() => world.draw())) / body.mass;
    }`);
    assert.ok(Math.abs(share - 1) < 0.01, `${JSON.stringify(shape)} covers ${share} of its area`);
  }
});

test("shapes have their own colours or their body's, among a crowd of discs too", async (t) => {
  const page = await newPage(t);
  await runSketch(page, 2, BLANK);
  const pixels = await page.evaluate((path) => {
    pixelDensity(2);
    const world = createWorld();
    world.scatter({ count: 1200, radius: 2, region: [400, 0, 300, 400] });
    const shapes = [{ path }, { position: [60, 0], radius: 10, color: "red" }];
    world.addBody({ position: [100, 100], angle: Math.PI / 2, shapes, fixed: true });
    background(0);
    const before = `${drawingContext.getTransform()}`;
    world.draw();
    const moved = before !== `${drawingContext.getTransform()}`;
    return [get(120, 100), get(100, 100), get(100, 160), get(135, 120), moved];
  }, FRAME);
  const black = [0, 0, 0, 255];
  assert.deepEqual(pixels, [[0x96, 0x9f, 0xb6, 255], black, [255, 0, 0, 255], black, false]);
});

test("a body is taken only by its solid part, and hangs from that point", async (t) => {
  const page = await newPage(t);
  await runSketch(
    page,
    1,
    `let world, plank, frame;
    function setup() {
      createCanvas(700, 500);
      world = createWorld();
      world.addDrag({ linear: 4 });
      plank = world.addBox({ position: [300, 100], size: [200, 10] });
      frame = world.addPolygon({ position: [100, 300], path: "M-60-60H60V60H-60ZM-50-50V50H50V-50Z" });
    }
    function draw() { background(0); if (!window.paused) world.update(); world.draw(); }`,
  );
  const takenAt = async (x, y) => {
    await page.mouse.up();
    await page.waitForFunction(() => world.grabbed.length === 0);
    await page.mouse.move(x, y);
    await page.mouse.down();
    return page.evaluate(() => [plank, frame].indexOf(world.grabbed[0]));
  };
  assert.equal(await takenAt(100, 300), -1);
  assert.equal(await takenAt(300, 150), -1);
  assert.equal(await takenAt(155, 355), 1);
  assert.equal(await takenAt(390, 100), 0);

  await page.evaluate(() => void (world.gravity.y = 1000));
  await page.mouse.move(500, 150);
  await page.waitForFunction(
    () => Math.hypot(plank.center.x - 500, plank.center.y - 240) < 3 && Math.abs(plank.spin) < 0.02,
  );

  // While paused it is put in place, by the same point, as far as its side can go.
  await page.evaluate("window.paused = true; window.pausedIn = frameCount");
  await page.waitForFunction("frameCount > pausedIn + 2");
  await page.mouse.move(699, 200);
  await page.waitForFunction(
    () => Math.abs(Math.max(...plank.corners.map(({ x }) => x)) - 700) < 1e-6,
  );
  assert.ok(Math.abs((await page.evaluate(() => plank.center.y)) - 290) < 1);
});

for (const version of Object.keys(P5)) {
  test(`p5.js ${version}: addText puts a body wherever text() draws a letter`, async (t) => {
    const page = await newPage(t);
    await runSketch(page, version, BLANK);
    await assert.rejects(
      page.evaluate('createWorld().addText("a", 9, 9)'),
      /textFont: has no outlines/,
    );
    await page.evaluate(`void loadFont("${FONT}", (loaded) => (window.font = loaded))`);
    await page.waitForFunction(() => !!window.font);

    for (const align of ["LEFT, BASELINE", "CENTER, CENTER", "RIGHT, BOTTOM", "LEFT, TOP"]) {
      const { count, misfit } = await page.evaluate(`{
        textFont(font, 70);
        textAlign(${align});
        fill("red");
        const words = "AVATar 8\\nbig\\té";
        const world = createWorld({ background: "transparent" });
        const letters = world.addText(words, 350, 200, { color: "red" });
        const [ours, theirs] = [reds(() => world.draw()), reds(() => text(words, 350, 200))];
        ({ count: letters.length, misfit: sum(ours.map((red, i) => Math.abs(red - theirs[i]))) / sum(theirs) });
      }`);
      assert.equal(count, 11);
      // Only the smoothing of edges differs. A pixel to one side would be 0.15.
      assert.ok(misfit < 0.07, `${align}: they differ by ${misfit} of their ink`);
    }

    if (version === "2") {
      await assert.rejects(page.evaluate('createWorld().addText("a😀", 9, 9)'), /text: has "😀"/);
    }

    const made = await page.evaluate(() => {
      window.textFont(font, 70);
      const world = createWorld();
      const letters = world.addText("Bi", 100, 100, { name: "letter", friction: 0.5 });
      world.addDisc({ name: "taken1", position: [500, 300] });
      const refusals = [{ name: "taken" }, { position: [1, 1] }].map((def) => {
        try {
          return world.addText("abc", 100, 250, def);
        } catch (error) {
          return error.field;
        }
      });
      return [
        ...letters.map(({ name, friction, outlines }) => [
          name,
          friction,
          outlines.map((one) => one.isHole),
        ]),
        refusals,
        world.bodyCount,
      ];
    });
    assert.deepEqual(made, [
      ["letter0", 0.5, [false, true, true]],
      ["letter1", 0.5, [false, false]],
      ["name", "position"],
      3,
    ]);
  });
}
