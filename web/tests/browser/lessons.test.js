// What a sketch draws for a lesson, judged by its pixels and its words.
/* global createWorld, drawingContext, show, words, redAt, runFor */
import assert from "node:assert/strict";
import { test } from "node:test";

import { newPage, runSketch } from "./harness.js";

/** `show` draws a world, and returns each text with where it went. */
const SKETCH = `
  function setup() { createCanvas(400, 300); pixelDensity(1); noLoop(); }
  function draw() {}
  function show(world, fitted = true) {
    const texts = [];
    drawingContext.fillText = function (text, x, y) {
      const { a, d } = this.getTransform();
      const { actualBoundingBoxLeft: before, actualBoundingBoxRight: after } = this.measureText(text);
      texts.push({ text, left: x - before, right: x + after, y, isUpright: a === 1 && d === 1 });
    };
    background(0);
    push();
    if (fitted) world.applyView();
    world.draw(null, 1);
    pop();
    return texts;
  }
  const words = (world) => show(world).map(({ text }) => text);
  const redAt = (x, y) => get(x, y)[0];
  function runFor(world, seconds) {
    while (world.steps < seconds * world.rate) world.step();
    return world;
  }`;

async function sketch(t) {
  const page = await newPage(t);
  await runSketch(page, 2, SKETCH);
  return page;
}

test("with y up the picture is mirrored, its text is not, and the pointer follows", async (t) => {
  const page = await sketch(t);
  for (const fitted of [false, true]) {
    const { reds, texts } = await page.evaluate((fitted) => {
      const bodies = [{ name: "ball", position: [100, 50], radius: 20, color: "red" }];
      window.world = createWorld({ y: "up", bodies, overlays: { names: true } });
      const texts = show(window.world, fitted);
      return { reds: [redAt(100, 250), redAt(100, 50)], texts };
    }, fitted);
    assert.deepEqual(reds, [255, 0]);
    assert.ok(texts[0].isUpright && texts[0].y < 230 && texts[0].y > 215, JSON.stringify(texts));

    await page.mouse.move(100, 250);
    await page.mouse.down();
    await page.mouse.move(200, 100);
    await page.mouse.up();
    const place = await page.evaluate(() => [...window.world.bodies[0].position]);
    assert.deepEqual(place, [200, 200]);
  }
});

test("a picture is the same at the size of a nucleus and of the solar system", async (t) => {
  const page = await sketch(t);
  const differences = await page.evaluate(() => {
    const pixels = (unit, far = 0) => {
      const at = (x, y) => [(x + far) * unit, y * unit];
      show(
        createWorld({
          bounds: "open",
          view: [...at(0, 0), 4 * unit, 3 * unit],
          bodies: [
            { name: "a", position: at(1, 1), radius: 0.5 * unit, mass: 1 },
            { position: at(3, 2), size: [unit, unit], rounding: 0.3 * unit, angle: 1, mass: 1 },
          ],
          springs: [{ from: at(3, 0.5), to: "a", stiffness: 1 }],
          walls: [{ center: at(1, 2), radius: 0.7 * unit, angles: [0, 3] }],
        }),
      );
      return drawingContext.getImageData(0, 0, 400, 300).data;
    };
    const usual = pixels(100);
    return [pixels(1e-14), pixels(1e12), pixels(1, 1e8)].map(
      (other) => other.filter((level, at) => Math.abs(level - usual[at]) > 40).length,
    );
  });
  assert.ok(Math.max(...differences) < 30, `${differences}`);
});

test("a long trail keeps to the parabola, and strobe images fall between steps", async (t) => {
  const page = await sketch(t);
  const { onPath, images, between } = await page.evaluate(() => {
    const thrown = (more) =>
      createWorld({
        bounds: "open",
        gravity: [0, 2000],
        bodies: [{ position: [0, 280], velocity: [380, -1000], radius: 6, color: "red" }],
        ...more,
      });
    const redThen = (time) => redAt(380 * time, 280 - 1000 * time + 1000 * time ** 2);
    const world = thrown({ trails: 1e4 });
    show(world);
    show(runFor(world, 1));
    const onPath = Array.from({ length: 40 }, (_, i) => redThen((i + 0.5) / 41));
    show(runFor(thrown({ strobe: 0.13, rate: 5 }), 1));
    const flashes = [0.002, 0.13, 0.26, 0.39, 0.52, 0.65, 0.78, 0.91];
    return { onPath, images: flashes.map(redThen), between: [0.2, 0.45, 0.85].map(redThen) };
  });
  assert.ok(Math.min(...onPath) > 60, `${onPath}`);
  assert.ok(Math.min(...images) > 50, `${images}`);
  assert.deepEqual(between, [0, 0, 0]);
});

test("keys tell the true scales in the scene's units, and a name is whole", async (t) => {
  const page = await sketch(t);
  const name = "the bob of a rather long pendulum";
  const { texts, tip } = await page.evaluate((name) => {
    const world = createWorld({
      units: "SI",
      size: [4, 3],
      gravity: [0, 10],
      bodies: [
        { name, position: [0.1, 1], radius: 0.05, mass: 3 },
        { position: [1, 1.505], radius: 0.05, velocity: [2, 0], gravityScale: 0 },
      ],
      rods: [{ from: [0.1, 0.1], to: name }],
      overlays: { names: true, velocity: true, tension: true, time: true },
    });
    const texts = show(runFor(world, 0.5));
    return { texts, tip: [redAt(277, 150), redAt(283, 150)] };
  }, name);
  assert.deepEqual(
    texts.map(({ text }) => text),
    [name, "0.50 s", "tension 0 to 30 N", "scale: velocity 2 m/s"],
  );
  assert.ok(texts.every(({ left, right }) => left >= 0 && right <= 400));
  // The key's arrow is 80 pixels long, and so is the body's.
  assert.ok(tip[0] > 150 && tip[1] === 0, `${tip}`);
});

test("axes, the clock and the stopwatch suit a planet", async (t) => {
  const page = await sketch(t);
  const texts = await page.evaluate(() => {
    const overlays = { axes: true, time: true, stopwatch: true };
    const scene = { units: "SI", y: "up", rate: 1e-5, view: [-2e11, -1.5e11, 4e11, 3e11] };
    return words(runFor(createWorld({ ...scene, bounds: "open", overlays }), 3e7));
  });
  for (const text of ["x (×10⁹ m)", "y (×10⁹ m)", "−100", "100", "3.00×10⁷ s"]) {
    assert.ok(texts.includes(text), `${text} in ${texts}`);
  }
});

test("the ruler is dragged by an end or as a whole, and reads its length and angle", async (t) => {
  const page = await sketch(t);
  const reading = () =>
    page.evaluate(() => {
      window.world ??= createWorld({ units: "SI", size: [4, 3], overlays: { ruler: true } });
      return words(window.world)[0];
    });
  const drag = async (from, to) => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to);
    await page.mouse.up();
    return reading();
  };
  assert.equal(await reading(), "1 m");
  assert.equal(await drag([200, 222], [100, 22]), "1 m");
  assert.equal(await drag([150, 16], [250, 166]), "2.5 m at 36.9°");
});

test("a free-body diagram has labelled arrows to one scale, from their points of action", async (t) => {
  const page = await sketch(t);
  const { texts, weight, normal } = await page.evaluate(() => {
    const world = createWorld({
      y: "up",
      units: "SI",
      view: [0, 0, 4, 3],
      gravity: [0, -10],
      overlays: { forces: true },
      bodies: [{ name: "ball", position: [1.005, 1.5], radius: 0.3, mass: 2 }],
      walls: [
        {
          points: [
            [0, 1.2],
            [4, 1.2],
          ],
        },
      ],
      springs: [{ from: [1.005, 2.9], to: "ball", length: 0.4, stiffness: 5, color: "black" }],
    });
    const texts = words(runFor(world, 0.5));
    /** The first and the last row of pixels that have a colour. */
    const rowsOf = (...color) => {
      const { data } = drawingContext.getImageData(92, 0, 17, 300);
      const has = (at) => color.every((level, i) => Math.abs(data[at + i] - level) < 3);
      const found = Array.from({ length: 17 * 300 }, (_, i) => i).filter((i) => has(4 * i));
      return [found[0], found.at(-1)].map((i) => Math.floor(i / 17));
    };
    drawingContext.strokeText = () => {};
    show(world);
    return { texts, weight: rowsOf(106, 150, 250), normal: rowsOf(96, 211, 160) };
  });
  assert.deepEqual(texts, ["weight 20 N", "normal 15 N", "tension 5 N", "scale: force 20 N"]);
  // The key's arrow is 110 pixels long. The centre is on row 150, and the floor on row 180.
  const expected = [150, 150 + 110, 180 - 82.5, 180];
  [...weight, ...normal].forEach((row, i) => assert.ok(Math.abs(row - expected[i]) < 5, `${row}`));
});

test("charges show their signs, and a magnetic field its direction whichever way y points", async (t) => {
  const page = await sketch(t);
  const found = await page.evaluate(() => {
    const isLit = (x, y) => redAt(x, y) > 40;
    const bodies = [1, -1].map((charge) => ({
      position: [200.5 + 100 * charge, 50.5],
      charge,
      color: "black",
    }));
    show(createWorld({ bodies }));
    const signs = [300, 100].map((x) => [isLit(x + 4, 50), isLit(x, 54)]);
    // A cross has arms, and a dot has none.
    const crosses = ["up", "down"].map((y) => {
      const forces = [{ type: "magnetic", field: 1, region: [174, 124, 40, 40] }];
      show(createWorld({ y, forces }));
      return [isLit(200, 150), isLit(202, 152)];
    });
    return [...signs, ...crosses];
  });
  assert.deepEqual(found.map(String), ["true,true", "true,false", "true,false", "true,true"]);
});
