// Saved runs pass between the native command and both modules, in either direction.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { SceneError, World } from "carom";

import { classicScript, inRepository, readText, run, runCommand } from "./helpers.js";

const folder = mkdtempSync(join(tmpdir(), "carom-"));
after(() => rmSync(folder, { recursive: true }));
const engines = [World, classicScript().World];

const fixtures = "tests/compatibility/v1/runs";
const starts = [
  ...readdirSync(inRepository(fixtures))
    .filter((name) => name.endsWith(".json"))
    .map((name) => `${fixtures}/${name}`),
  ...["cloth", "heap", "orbits"].map((name) => `scenes/${name}.json5`),
];

for (const start of starts) {
  test(`${start} goes from native to WebAssembly and back, bit for bit`, async () => {
    const { rate } = await World.create(readText(start));
    const saved = join(folder, "saved.json");
    const unbroken = runCommand(inRepository(start), 120 / rate, "--json");
    for (const Engine of engines) {
      runCommand(inRepository(start), 40 / rate, "--out", saved);
      const native = readFileSync(saved, "utf8");
      const world = await Engine.create(native);
      assert.ok(world.saveRun() === native, "the two write different files");
      writeFileSync(saved, run(world, 40).saveRun());
      assert.ok(runCommand(saved, 40 / rate, "--json") === unbroken, "the run differs");
    }
  });
}

test("the look is saved as it stands", async () => {
  const world = await World.create({ title: "Before", background: "red", view: [0, 0, 9, 9] });
  const ball = world.addDisc({ position: [50, 50] });
  Object.assign(world, { title: "After", background: null, view: null });
  world.overlays.time = true;
  world.trails = { seconds: 2, bodies: [ball] };

  const opened = await World.create(JSON.parse(world.saveRun()));
  assert.deepEqual([opened.title, opened.background, opened.view], ["After", null, null]);
  assert.deepEqual(opened.overlays, world.overlays);
  assert.equal(opened.trails.seconds, 2);
  assert.equal(opened.trails.bodies[0], opened.bodies[0]);
});

test("a saved run that was cut short is refused", async () => {
  const text = (await World.create({ scatter: [{ count: 5 }] })).saveRun();
  await assert.rejects(World.create(text.slice(0, -100)), SceneError);
});
