// Runs the sketches of docs/p5.md as they are printed there.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { newPage, P5, scripts, show, web } from "./harness.js";

const manual = readFileSync(join(web, "../docs/p5.md"), "utf8");
const [opening, lesson, ownDrawing, letters, ...moved] = Array.from(
  manual.matchAll(/```js\n(.*?)```/gs),
)
  .map(([, code]) => code)
  .filter((code) => code.includes("function setup"));
const [tutorial, tutorialMoved, matter, matterMoved, box, boxMoved] = moved;

/** Plays a second of frames on a clock of its own. Returns the circles of each, and the last pixels. */
async function play(page, version, code) {
  const libraries = scripts(
    P5[version],
    "dist/carom.js",
    "node_modules/matter-js/build/matter.min.js",
  );
  await show(
    page,
    `${libraries}<script>${code}
      const drawFrame = draw;
      draw = () => noLoop();
      const circles = [];
      const { circle: drawCircle } = p5.prototype;
      p5.prototype.circle = function (...place) { circles.push(place); drawCircle.apply(this, place); };
    </script>`,
  );
  await page.waitForFunction("window.frameCount > 0");
  return page.evaluate(`{
    let now = 0;
    performance.now = () => now;
    const look = () => drawingContext.canvas.toDataURL();
    const pictures = [];
    for (let frame = 0; frame < 60; frame++, now += 1000 / 60) {
      drawFrame();
      if (frame % 59 === 0) pictures.push(look());
    }
    ({ circles, moves: pictures[0] !== pictures[1] });
  }`);
}

for (const version of [1, 2]) {
  test(`p5.js ${version}: the sketches of the manual move`, async (t) => {
    const page = await newPage(t);
    for (const code of [opening, lesson, ownDrawing])
      assert.ok((await play(page, version, code)).moves);
  });
}

test("the manual's letters fall", async (t) => {
  const page = await newPage(t);
  const path = join(
    web,
    "node_modules/@fontsource/lilita-one/files/lilita-one-latin-400-normal.woff",
  );
  await page.route("**/my-font.ttf", (route) => route.fulfill({ path }));
  assert.ok((await play(page, 2, letters)).moves);
});

// A sketch that calls `update` makes no step in its first frame.
for (const [name, version, before, after] of [
  ["a tutorial", 2, tutorial, tutorialMoved],
  ["Matter.js", 1, matter, matterMoved],
  ["Matter.js with a box", 1, box, boxMoved],
]) {
  test(`a sketch from ${name} takes the same path once it has moved over`, async (t) => {
    const page = await newPage(t);
    const theirs = (await play(page, version, before)).circles;
    const ours = (await play(page, version, after)).circles.slice(1);
    const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
    const reach = Math.max(...theirs.map((place) => apart(place, theirs[0])));
    const gap = Math.max(...ours.map((place, frame) => apart(place, theirs[frame])));
    // Their way of stepping is itself off by half a frame's change of velocity.
    assert.ok(ours.length >= 59 && gap < 0.06 * reach, `${gap} apart on a path of ${reach}`);
  });
}
