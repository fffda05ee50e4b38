/* global world:writable, a, b, peg */
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { newPage, runSketch, touchScreen } from "./harness.js";

// A metre is 100 pixels of the sketch, y points up, and CSS shows all that at half the size.
const sketch = (drawing) => `
  let world, a, b, peg;
  function setup() {
    pixelDensity(2);
    const canvas = createCanvas(400, 400).elt;
    canvas.style.cssText = "width: 200px; height: 200px; margin: 10px; border: 5px solid; padding: 5px";
    document.body.style.height = "3000px";
    world = createWorld({ size: [4, 4] });
    a = world.addDisc({ position: [1, 1], radius: 0.3 });
    b = world.addDisc({ position: [3, 1], radius: 0.3 });
    peg = world.addDisc({ position: [2, 3.5], radius: 0.3, fixed: true });
  }
  function draw() {
    background(0);
    push();
    translate(0, height);
    scale(100, -100);
    if (!window.paused) world.update();
    ${drawing};
    pop();
  }`;

const onScreen = (x, y) => [20 + 50 * x, 20 + 50 * (4 - y)];

const waitUntilAt = (page, name, x, y) =>
  page.waitForFunction(`Math.hypot(${name}.position.x - ${x}, ${name}.position.y - ${y}) < 0.01`);

const countHeld = (page) => page.evaluate(() => world.grabbed.length);

async function pressAt(page, x, y) {
  await page.mouse.move(...onScreen(x, y));
  await page.mouse.down();
}

for (const version of [1, 2]) {
  describe(`p5.js ${version}`, () => {
    test("the mouse drags through the transform, the density and the CSS", async (t) => {
      const page = await newPage(t);
      await runSketch(page, version, sketch("world.draw()"));
      await pressAt(page, 1.2, 1);
      await page.mouse.move(...onScreen(2.2, 2));
      await waitUntilAt(page, "a", 2, 2);
      assert.equal(await page.evaluate(() => world.copy().grabbed.length), 0);
      await page.mouse.move(600, 600); // It is let go even beyond the canvas.
      await page.evaluate(() => b.remove());
      await page.mouse.up();
      await page.waitForFunction(() => world.grabbed.length === 0);

      await page.evaluate(() => {
        window.paused = true;
        a.position = [1, 1];
        window.pausedIn = window.frameCount;
      });
      await page.waitForFunction(() => window.frameCount > window.pausedIn + 2);
      await pressAt(page, 1, 1);
      await page.mouse.move(...onScreen(9, 2));
      await waitUntilAt(page, "a", 3.7, 2); // Put in place, within the walls.
      await page.evaluate(() => a.remove());
      await page.mouse.move(...onScreen(2, 2));
      await page.mouse.up();

      await pressAt(page, 2, 3.5);
      assert.equal(await countHeld(page), 0, "a fixed body stays");
      await page.mouse.up();
      await page.evaluate(() => (world.draggable = peg.fixed = false));
      await page.mouse.down();
      assert.equal(await countHeld(page), 0, "dragging is off");
    });

    test("two fingers drag two bodies that the sketch draws itself", async (t) => {
      const page = await newPage(t, { hasTouch: true });
      const circles =
        "for (const { position } of world.bodies) circle(position.x, position.y, 0.6)";
      await runSketch(page, version, sketch(circles));
      const fingers = await touchScreen(page);
      await fingers.press(onScreen(1, 1));
      await fingers.move(onScreen(1, 2));
      await fingers.move(onScreen(1, 2.5));
      await waitUntilAt(page, "a", 1, 2.5);
      await fingers.press(onScreen(1, 2.5), onScreen(3, 1));
      await fingers.move(onScreen(1, 3), onScreen(3, 2));
      await waitUntilAt(page, "a", 1, 3);
      await waitUntilAt(page, "b", 3, 2);
      await fingers.lift();
      await page.waitForFunction(() => world.grabbed.length === 0);
      assert.equal(await page.evaluate(() => scrollY), 0);
    });
  });
}

// Red is at (50, 50) and blue at (90, 90). Each picture has presses, with what they must grab.
const PICTURES = {
  "a layer": [
    "world.draw(layer); image(layer, 40, 40)",
    [
      [90, 90, "red"],
      [130, 130, "blue"],
      [50, 50],
    ],
  ],
  "a tinted part of a layer, enlarged": [
    "world.draw(layer); translate(100, 0); tint(255, 99); image(layer, 0, 0, 80, 80, 30, 30, 40, 40)",
    [
      [140, 40, "red"],
      [220, 120],
      [50, 50],
    ],
  ],
  "a layer on a layer": [
    "world.draw(layer); outer.image(layer, 10, 0); image(outer, 100, 100)",
    [
      [160, 150, "red"],
      [60, 50],
      [150, 190],
    ],
  ],
  "a layer that is not laid down": ["world.draw(layer)", [[50, 50]]],
  "a world with a minimap": [
    "world.draw(); translate(70, 70); scale(0.25); world.draw()",
    [
      [50, 50, "red"],
      [82, 82, "red"],
      [88, 87, "blue"],
    ],
  ],
  "a world that is no longer drawn": [
    "if (frameCount < 2) world.draw(); else window.paused = true",
    [[50, 50]],
  ],
};

for (const version of ["1.4.0", 1, 2]) {
  test(`p5.js ${version}: a press grabs what is under it, or nothing`, async (t) => {
    const page = await newPage(t);
    const run = async (drawing) => {
      await runSketch(
        page,
        version,
        `let world, layer, outer;
        function setup() {
          pixelDensity(2);
          createCanvas(300, 300);
          [layer, outer] = [createGraphics(200, 200), createGraphics(200, 200)];
          outer.pixelDensity(1);
          world = createWorld();
          world.addDisc({ name: "red", position: [50, 50], radius: 8 });
          world.addDisc({ name: "blue", position: [90, 90], radius: 8 });
        }
        function draw() { background(0); if (!window.paused) world.update(); ${drawing}; }`,
      );
      await page.waitForFunction(() => window.frameCount > 3);
    };

    for (const [name, [drawing, presses]] of Object.entries(PICTURES)) {
      await run(drawing);
      for (const [x, y, ...wanted] of presses) {
        await page.mouse.move(x, y);
        await page.mouse.down();
        const held = await page.evaluate(() => world.grabbed.map(({ name }) => name));
        assert.deepEqual(held, wanted, `${name}, at ${x}, ${y}`);
        await page.mouse.up();
        await page.waitForFunction(() => world.grabbed.length === 0);
      }
    }

    // A body keeps to the picture that it was taken in.
    await run("world.draw(); translate(150, 150); scale(0.5); world.draw()");
    for (const [from, to, x, y] of [
      [[50, 50], [150, 30], 150, 30],
      [[225, 165], [250, 200], 200, 100],
    ]) {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to);
      await waitUntilAt(page, "world.bodies[0]", x, y);
      await page.mouse.up();
      await page.waitForFunction(() => world.grabbed.length === 0);
      // It may have been let go with some speed, and would drift from under the next press.
      await page.evaluate(
        (position) => void Object.assign(world.bodies[0], { position, velocity: [0, 0] }),
        [x, y],
      );
    }
  });
}

test("a thrown body keeps the pointer's speed, however many steps a frame has", async (t) => {
  const page = await newPage(t);
  const code = "let world; function setup() { createCanvas(800, 200); } function draw() {}";
  await runSketch(page, 2, code);
  for (const rate of [60, 600]) {
    await page.evaluate((rate) => {
      // Time passes only as the test says, a frame for each move of the mouse.
      world = window.createWorld({ rate, bodies: [{ position: [100, 100], radius: 30 }] });
      window.frameRate(0);
      world.update(1 / 60);
    }, rate);
    await page.mouse.move(100, 100);
    await page.mouse.down();
    for (let frame = 1; frame <= 12; frame++) {
      await page.mouse.move(100 + 10 * frame, 100);
      if (frame === 12) await page.mouse.up();
      await page.evaluate(() => world.update(1 / 60));
    }
    const [held, speed] = await page.evaluate(() => {
      world.update(0.1);
      return [world.grabbed.length, world.bodies[0].velocity.x];
    });
    assert.equal(held, 0);
    assert.ok(Math.abs(speed / 600 - 1) < 0.1, `${speed} at a rate of ${rate}`);
  }
});
