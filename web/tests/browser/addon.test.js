/* global world, worlds, log, createWorld, createCanvas, WEBGL */
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { newPage, P5, runSketch, scripts, show } from "./harness.js";

const TWO_INSTANCES = `
  const worlds = [];
  for (const width of [200, 300]) new p5((p) => {
    let world;
    p.setup = () => { p.createCanvas(width, 100); worlds.push(world = p.createWorld()); };
    p.draw = () => { world.update(); world.draw(); };
  });`;

async function assertTwoInstancesRun(page) {
  await page.waitForFunction(() => worlds.length === 2 && worlds.every(({ steps }) => steps > 0));
  assert.deepEqual(await page.evaluate(() => worlds.map(({ size }) => size.x).sort()), [200, 300]);
}

for (const version of [1, 2]) {
  describe(`p5.js ${version}`, () => {
    test("takes the scripts in either order, or a module, and two sketches", async (t) => {
      const page = await newPage(t);
      await show(page, `${scripts("dist/carom.js", P5[version])}<script>${TWO_INSTANCES}</script>`);
      await assertTwoInstancesRun(page);

      // As under a bundler, there is no global p5 for the add-on to find.
      await show(
        page,
        `${scripts(P5[version])}<script type="module">
          const { p5 } = window;
          window.p5 = undefined;
          const { install } = await import("./dist/esm/p5/index.js");
          install(p5);
          ${TWO_INSTANCES}
          window.worlds = worlds;
        </script><script>var worlds = [];</script>`,
      );
      await assertTwoInstancesRun(page);
    });

    test("waits for both the engine and the sketch's own loading", async (t) => {
      const load = 'loadStrings("examples/style.css")';
      const setup = "createCanvas(300, 200); world = createWorld(); log.push(lines.length > 1);";
      const code = {
        1: `function preload() { lines = ${load}; } function setup() { ${setup} }`,
        2: `async function setup() { createWorld("{}"); lines = await ${load}; ${setup} }`,
      };
      const page = await newPage(t);
      await runSketch(
        page,
        version,
        `let world, lines, log = []; ${code[version]} function draw() {}`,
      );
      assert.deepEqual(await page.evaluate(() => [log, world.size]), [[true], { x: 300, y: 200 }]);

      const sizes = await page.evaluate(() =>
        [{ size: [8, 6] }, "{ size: [4, 3] }"].map((scene) => createWorld(scene).size.x),
      );
      assert.deepEqual(sizes, [8, 4]);
      await assert.rejects(
        page.evaluate(() => createWorld({ gravty: [0, 1] })),
        /did you mean "gravity"/,
      );
    });

    test("keeps true speed at any frame rate, and catches up only where it can", async (t) => {
      const page = await newPage(t);
      await runSketch(page, version, "function setup() { noLoop(); } function draw() {}");
      const times = await page.evaluate(() => {
        let now = 0;
        performance.now = () => now;
        const play = (frames, milliseconds) => {
          const world = createWorld();
          for (let frame = 0; frame <= frames; frame++, now += milliseconds) world.update();
          return world.steps;
        };
        return [play(60, 1000 / 30), play(120, 1000 / 60), play(288, 1000 / 144), play(1, 60_000)];
      });
      assert.deepEqual(times, [120, 120, 120, 15]);

      const stepsWhenOverloaded = await page.evaluate(() => {
        let now = 0;
        performance.now = () => now;
        const world = createWorld();
        const { step } = world;
        world.step = () => {
          step();
          now += 50;
        };
        return Array.from({ length: 6 }, () => ((now += 1000 / 60), world.update())).at(-1);
      });
      assert.equal(stepsWhenOverloaded, 1);
    });

    test("a force in draw lasts its frame, and one from anywhere else a step", async (t) => {
      const page = await newPage(t);
      await runSketch(
        page,
        version,
        `let world, log, seconds;
        function setup() { noLoop(); }
        function draw() {
          world?.bodies[0].applyForce(60, 0);
          world?.update(seconds);
        }
        async function play(hertz) {
          seconds = 1 / hertz;
          world = createWorld({ size: [800, 600], bodies: [{ position: [50, 50], mass: 1 }] });
          for (let frame = 0; frame < hertz; frame++) {
            if (frame === 0) world.bodies[0].applyForce(0, 600);
            await redraw();
          }
          return [...world.bodies[0].velocity].map((speed) => speed.toFixed(9));
        }`,
      );
      for (const hertz of [30, 60, 144]) {
        assert.deepEqual(await page.evaluate(`play(${hertz})`), ["60.000000000", "10.000000000"]);
      }
    });

    test("takes colours of every kind, and says what a sketch cannot assign", async (t) => {
      const page = await newPage(t);
      await runSketch(page, version, "function setup() { noLoop(); } function draw() {}");
      const colors = await page.evaluate(`{
        const world = createWorld({ bodies: [{ position: [50, 50] }] });
        const purple = color(102, 51, 153);
        colorMode(HSL);
        [purple, purple.toString(), color(270, 50, 40), "hsl(270 50% 40%)"].flatMap((given) => {
          world.background = world.bodies[0].color = given;
          world.draw();
          return [world.background, world.bodies[0].color];
        });
      }`);
      assert.deepEqual(colors, Array(8).fill("#663399"));
      await assert.rejects(
        page.evaluate("createWorld().draggable = 'no'"),
        /true, false or a function/,
      );
    });

    test("simulates under WEBGL, and says how to draw there", async (t) => {
      const page = await newPage(t);
      await runSketch(page, version, "function setup() { noLoop(); } function draw() {}");
      const outcome = await page.evaluate(() => {
        createCanvas(100, 100, WEBGL);
        const world = createWorld({ bodies: [{ position: [50, 50], color: "red" }] });
        const layer = window.createGraphics(100, 100);
        world.step();
        world.draw(layer);
        try {
          world.draw();
        } catch ({ message }) {
          return { message, pixel: layer.get(50, 50) };
        }
      });
      assert.match(outcome.message, /With WEBGL, give it a layer from createGraphics/);
      assert.deepEqual(outcome.pixel, [255, 0, 0, 255]);
    });
  });
}
