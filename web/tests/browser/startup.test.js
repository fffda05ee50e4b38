// How a sketch starts, on old and new versions of p5.js.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { newPage, P5, scripts, show, web } from "./harness.js";

/** `p` is the sketch, or the window. It leaves what it saw in `seen`. */
const sketch = (version) => `
  const seen = (window.seen = { preloads: 0, setups: 0 });
  const address = "data:text/plain,loaded";
  let lines, world;
  ${version === "2" ? "" : "p.preload = () => { seen.preloads++; lines = p.loadStrings(address); };"}
  p.setup = ${version === "2" ? "async" : ""} () => {
    ${version === "2" ? "seen.preloads++; lines = await p.loadStrings(address);" : ""}
    seen.setups++;
    seen.lines = [...lines];
    try { p.createWorld(); } catch ({ message }) { seen.early = message; }
    seen.sized = p.createWorld({ size: [8, 6] }).size.x;
    p.createCanvas(100, 100);
    world = p.createWorld();
  };
  p.draw = () => { world.update(); world.draw(); window.steps = world.steps; };`;

const MODES = {
  global: (code) => `<script>{ const p = window; ${code} }</script>`,
  instance: (code) => `<script>new p5((p) => { ${code} });</script>`,
  late: (code) => `<script>onload = () => setTimeout(() => new p5((p) => { ${code} }));</script>`,
};

async function assertStarted(frame) {
  await frame.waitForFunction(() => window.steps > 0);
  assert.deepEqual(await frame.evaluate(() => window.seen), {
    preloads: 1,
    setups: 1,
    lines: ["loaded"],
    early: "createWorld: call it after createCanvas, or give the scene a size",
    sized: 8,
  });
}

/** As the p5.js web editor does: with the sketch's files inline, in a frame of no origin. */
async function showInSandbox(page, version, html) {
  // Such a frame may not reach loopback, so it brings p5.js along, and the translations of version 2.
  const read = (path, encoding) => readFileSync(join(web, path), encoding);
  const libraries = `
    <script>{
      const real = fetch;
      fetch = (url, ...rest) => real(url === "./en-US.json" ? "data:,{}" : url, ...rest);
    }</script>
    ${scripts(`data:text/javascript;charset=utf-8;base64,${read(P5[version], "base64")}`)}
    <script>${read("dist/carom.js", "utf8")}</script>`;
  await show(
    page,
    '<iframe sandbox="allow-scripts" allow="accelerometer *; gyroscope *"></iframe>',
  );
  await page.evaluate(
    (html) => (document.querySelector("iframe").srcdoc = html),
    `<!doctype html>${libraries}<body>${html}`,
  );
  return page.frames()[1];
}

for (const version of Object.keys(P5)) {
  for (const [mode, wrap] of Object.entries(MODES)) {
    const html = wrap(sketch(version));
    test(`p5.js ${version}, ${mode}: setup waits for the sketch's files and the engine`, async (t) => {
      const page = await newPage(t);
      await show(page, scripts(P5[version], "dist/carom.js") + html);
      await assertStarted(page);
      await assertStarted(await showInSandbox(page, version, html));
    });
  }
}
