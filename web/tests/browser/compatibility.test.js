// The sketch that pins a release's add-on. See tests/compatibility/README.md.
import { test } from "node:test";

import { readText } from "../helpers.js";
import { newPage, runSketch } from "./harness.js";

for (const version of [1, 2]) {
  test(`p5.js ${version}: a sketch of version 1 runs`, async (t) => {
    const page = await newPage(t);
    await runSketch(page, version, readText("tests/compatibility/v1/sketch.js"));
    await page.waitForFunction(() => window.passed);
  });
}
