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
