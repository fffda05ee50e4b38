/* global createWorld, drawingContext, background, get, push, pop, pixelDensity, circle, fill */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { newPage, runSketch, screenshot, web } from "./harness.js";

const BLANK = "function setup() { createCanvas(400, 300); noLoop(); } function draw() {}";

for (const version of [1, 2]) {
  test(`p5.js ${version}: world.draw() paints what circle() does, and keeps the styles`, async (t) => {
    const page = await newPage(t);
    await runSketch(page, version, BLANK);
    // A few are drawn as paths, and a crowd as pixels.
    for (const count of [100, 2500]) {
      const { difference, ink, before, after } = await page.evaluate((count) => {
        pixelDensity(2);
        const colors = ["#ff000080", "#00ff00", "#2040ffc0"];
        const world = createWorld({ bounds: "open" });
        const bodies = world.scatter({ count, radius: [2, 6], colors, collides: false });
        const state = () =>
          ["fillStyle", "strokeStyle", "lineWidth", "lineCap", "font", "textAlign", "globalAlpha"]
            .map((key) => drawingContext[key])
            .concat(`${drawingContext.getTransform()}`, drawingContext.getLineDash());
        const picture = (paint) => {
          background(40);
          push();
          window.translate(60, -30);
          window.rotate(0.3);
          window.shearX(0.2);
          window.scale(1.2, 0.7);
          window.noStroke();
          drawingContext.setLineDash([3, 4]);
          paint();
          pop();
          return drawingContext.getImageData(0, 0, 800, 600).data;
        };
        let before, after;
        const ours = picture(() => {
          before = state();
          world.draw();
          after = state();
        });
        const theirs = picture(() => {
          for (const { position, radius, color } of bodies) {
            fill(color);
            circle(position.x, position.y, 2 * radius);
          }
        });
        const total = (of) => ours.reduce((sum, _, at) => sum + (at % 4 < 3 ? of(at) : 0), 0);
        return {
          difference: total((at) => Math.abs(ours[at] - theirs[at])),
          ink: total((at) => Math.abs(theirs[at] - 40)),
          before,
          after,
        };
      }, count);
      // Only the smoothing of edges differs.
      assert.ok(
        difference / ink < 0.05,
        `${count} discs differ by ${difference / ink} of their ink`,
      );
      assert.deepEqual(after, before);
    }
  });
}

test("scenery, links, trails and overlays take the window's colours", async (t) => {
  const page = await newPage(t);
  await runSketch(page, 2, BLANK);
  const pixels = await page.evaluate(() => {
    const world = createWorld({
      bounds: "wrap",
      trails: 2,
      bodies: [
        { position: [395, 250], radius: 20 },
        { position: [50, 50], fixed: true },
        { name: "bob", position: [300, 50] },
        { position: [50, 150.5], velocity: [100, 0], radius: 12, color: "red" },
      ],
      rods: [{ from: [200, 50], to: "bob", thickness: 4, color: "blue" }],
      walls: [{ center: [200, 250], radius: 30, thickness: 6, color: "lime" }],
    });
    while (world.time < 1) world.step();
    const look = (...places) => {
      background(0);
      world.draw();
      return places.map((place) => get(...place).slice(0, 3));
    };
    const [first, wrapped, fixed, pin, rod, ring, trail] = look(
      ...[
        [390, 250],
        [5, 250],
        [50, 50],
        [203, 50],
        [250, 50],
        [230, 250],
        [100, 150],
      ],
    );
    world.overlays.speed = true;
    world.bodies[1].fixed = false;
    const [resting] = look([50, 50]);
    return { first, wrapped, fixed, pin, rod, ring, trail, resting };
  });
  const { trail, ...exact } = pixels;
  assert.ok(trail[0] > 100 && trail[0] < 200 && trail[1] === 0, `a faded red, not ${trail}`);

  const palette = readFileSync(join(web, "../src/draw/palette.hpp"), "utf8");
  const native = (name) =>
    palette
      .split(name)[1]
      .match(/\{(\d+), (\d+), (\d+)\}/)
      .slice(1)
      .map(Number);
  assert.deepEqual(exact, {
    first: native("kCoral"),
    wrapped: native("kCoral"),
    fixed: native("wall_color"),
    pin: native("kPinRed"),
    rod: [0, 0, 255],
    ring: [0, 255, 0],
    resting: native("kSpeedRamp"),
  });
});

test("every shipped scene fills its view, with every overlay or its own", async (t) => {
  const page = await newPage(t, { viewport: { width: 1600, height: 1200 } });
  await runSketch(page, 2, BLANK);
  const folder = join(web, "../scenes");
  const texts = readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8"));
  const inked = await page.evaluate((texts) => {
    const sheet = document.body.appendChild(document.createElement("div"));
    const paint = (world) => {
      background(world.background ?? "#181b26");
      const ground = get(0, 0);
      push();
      world.applyView();
      world.draw();
      pop();
      const { data } = drawingContext.getImageData(0, 0, 400, 300);
      return data.filter((level, at) => level !== ground[at % 4]).length;
    };
    const counts = texts.map((text) => {
      const world = createWorld(text);
      while (world.time < 0.3 * world.speed && world.steps < 300) world.step();
      world.overlays.title = false;
      const plain = paint(world);
      const src = drawingContext.canvas.toDataURL();
      sheet.append(Object.assign(new Image(266), { src }));
      for (const name in world.overlays) world.overlays[name] = true;
      return [world.title, plain, paint(world)];
    });
    drawingContext.canvas.remove();
    return counts;
  }, texts);
  for (const [title, plain, overlaid] of inked) assert.ok(plain > 300 && overlaid > plain, title);
  await screenshot(page, "scenes");
});
