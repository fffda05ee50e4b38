// What the engine needs of a browser, which Node cannot show.
import assert from "node:assert/strict";
import { test } from "node:test";

import { World } from "carom";

import { newPage, origin, P5, scripts, show } from "./harness.js";

/* global Carom, p5 */

const SCENE = { gravity: [0, 500], scatter: [{ count: 200, radius: 5, speed: 100 }] };

async function pageWith(t, ...paths) {
  const page = await newPage(t);
  await show(page, scripts(...paths));
  return page;
}

test("the classic script and the modules run in a worker", async (t) => {
  const world = await World.create(SCENE);
  world.update(0.2);
  const work = `Carom.World.create(${JSON.stringify(SCENE)}).then((world) => {
    world.update(0.2);
    return world.hash;
  }).catch(String).then((result) => postMessage(result));`;
  const workers = {
    classic: `importScripts("${origin}/dist/carom.js"); ${work}`,
    module: `import * as Carom from "${origin}/dist/esm/index.js"; ${work}`,
  };

  const page = await pageWith(t);
  for (const worker of Object.entries(workers)) {
    const hash = await page.evaluate(([type, source]) => {
      const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
      return new Promise((onmessage, onerror) => {
        Object.assign(new Worker(url, { type }), {
          onerror,
          onmessage: ({ data }) => onmessage(data),
        });
      });
    }, worker);
    assert.equal(hash, world.hash);
  }
});

test("there may be more live worlds than the browser allows instances", async (t) => {
  const page = await pageWith(t, "dist/carom.js");
  const hashes = await page.evaluate(async (scene) => {
    await Carom.ready();
    const memories = [];
    try {
      while (memories.length < 1000) memories.push(new WebAssembly.Memory({ initial: 1 }));
    } catch {
      memories.length -= 2;
    }
    const worlds = Array.from({ length: 300 }, () => new Carom.World(scene));
    for (let copy = 0; copy < 300; copy++) worlds.push(worlds[0].copy());
    for (const world of worlds) world.step();
    return memories.length > 0 && worlds.map((world) => world.hash);
  }, SCENE);
  assert.deepEqual([hashes.length, new Set(hashes).size], [600, 1]);
});

for (const [version, script] of Object.entries(P5)) {
  test(`the vectors and colours of p5.js ${version} are values`, async (t) => {
    const page = await pageWith(t, script, "dist/carom.js");
    const read = () =>
      new Promise((resolve) => {
        new p5((p) => {
          p.setup = () => {
            const world = new Carom.World({ background: p.color(1, 2, 3, 4) });
            p.colorMode(p.HSB, 360, 100, 100);
            const body = world.addDisc({
              position: p.createVector(30, 40),
              color: p.color(120, 100, 100),
            });
            body.velocity = p.createVector(1, 2);
            resolve([world.background, body.color, ...body.position, ...body.velocity]);
          };
        });
      });
    assert.deepEqual(await page.evaluate(read), ["#01020304", "#00ff00", 30, 40, 1, 2]);
  });
}
