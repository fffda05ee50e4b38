import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { newPage, origin, P5, screenshot, serveTranslations, web } from "./harness.js";

const examples = readdirSync(join(web, "examples")).filter((name) => !name.includes("."));

/** Until every canvas has shown several different pictures. */
function waitForMotion(page) {
  return page.waitForFunction(() => {
    const canvases = [...document.querySelectorAll("canvas.p5Canvas")];
    for (const canvas of canvases) {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const sum = new Int32Array(data.buffer).reduce((hash, pixel) => (hash * 31 + pixel) | 0);
      (canvas.seen ??= new Set()).add(sum);
    }
    return canvases.length > 0 && canvases.every(({ seen }) => seen.size >= 5);
  });
}

test("the index lists every example", () => {
  const index = readFileSync(join(web, "examples/index.html"), "utf8");
  const listed = Array.from(index.matchAll(/href="(.+)\/index.html"/g), ([, name]) => name);
  assert.deepEqual(listed.sort(), examples.sort());
});

test("every example moves, from a file", async (t) => {
  const page = await newPage(t);
  for (const name of examples) {
    await t.test(name, async () => {
      await page.goto(pathToFileURL(join(web, "examples", name, "index.html")).href);
      await waitForMotion(page);
      assert.match(await page.evaluate("p5.VERSION"), /^1\./);
      await screenshot(page, `example-${name}`);
    });
  }
});

for (const version of [1, 2]) {
  test(`every example moves under p5.js ${version}, from the served site`, async (t) => {
    const page = await newPage(t);
    if (version === 2) {
      await serveTranslations(page);
      await page.route("**/p5.min.js", (route) => route.fulfill({ path: join(web, P5[2]) }));
    }
    for (const name of examples) {
      await t.test(name, async () => {
        await page.goto(`${origin}/dist/site/examples/${name}/index.html`);
        await waitForMotion(page);
        assert.equal(parseInt(await page.evaluate("p5.VERSION")), version);
      });
    }
  });
}
