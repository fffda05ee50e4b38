// The tarball, installed in an empty folder as a user would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { World } from "carom";

import { inRepository, readText, run } from "./helpers.js";

const folder = mkdtempSync(join(tmpdir(), "carom-"));
const write = (name, text) => writeFileSync(join(folder, name), text);
const execute = (program, ...flags) =>
  execFileSync(program, flags, { cwd: folder, encoding: "utf8" }).trim();
const tool = (name) => inRepository(`web/node_modules/.bin/${name}`);

const scene = readText("scenes/billiards.json5");
const { hash } = run(await World.create(scene), 60);
const sketch = `
  import { World } from "carom";
  World.create(${JSON.stringify(scene)}).then((world) => {
    for (let step = 0; step < 60; step++) world.step();
    console.log(world.summary().hash);
  });`;

before(() => {
  const tarball = execute("npm", "pack", "--silent", "--ignore-scripts", inRepository("web"));
  write("package.json", '{"type": "module"}');
  execute("npm", "install", "--silent", "--offline", "--no-audit", `./${tarball}`);
  write("main.js", sketch);
});
after(() => rmSync(folder, { recursive: true }));

const script = readText("web/dist/carom.js");

test("the classic script survives any charset", () => assert.doesNotMatch(script, /[^\t\n -~]/));

test("the classic script runs and refuses as the modules do, in the same words", async () => {
  const classic = new Function(`${script}; return Carom`)();
  assert.equal(run(await classic.World.create(scene), 60).hash, hash);
  for (const text of ["{gravity: [0, 9.8", "{bodies: [{raduis: 1}]}", "{bodies: [{radius: -1}]}"]) {
    const { message } = await World.create(text).then(assert.fail, (error) => error);
    await assert.rejects(classic.World.create(text), { message });
  }
});

test("it runs a scene in Node", () => assert.equal(execute("node", "main.js"), hash));

test("it runs in a worker", () => {
  write("host.js", 'import { Worker } from "node:worker_threads"; new Worker("./main.js");');
  assert.equal(execute("node", "host.js"), hash);
});

test("it builds under Vite with no configuration, to one script that runs", () => {
  write("index.html", '<script type="module" src="./main.js"></script>');
  execute(tool("vite"), "build");
  const assets = readdirSync(join(folder, "dist/assets"));
  assert.equal(assets.length, 1);
  // All that Vite's own preamble asks of a page.
  const page = "globalThis.document = {createElement: () => ({relList: {supports: () => true}})};";
  write("page.js", `${page} await import("./dist/assets/${assets[0]}");`);
  assert.equal(execute("node", "page.js"), hash);
});

test("its types take a strict program, and catch mistakes", () => {
  write(
    "typed.ts",
    `
    import { World, type Body, type Vec2 } from "carom";
    const world = await World.create({ gravity: [0, 9.8], forces: [{ type: "drag", linear: 1 }] });
    const bob: Body = world.addDisc({ position: { x: 1, y: 2 } });
    bob.position = [3, 4];
    world.addSpring({ from: bob, to: bob.position, frequency: 2 }).restLength = 3;
    world.on("impact", ({ b }) => b.body?.remove());
    const emitter = world.addEmitter({ lifetime: [1, 2] });
    emitter.position.set(1, 2);
    emitter.rate *= 2;
    export const color: string | null = emitter.color;
    export const corner: Vec2 = world.addWall({ points: [[0, 0], [1, 1]] }).points[0];
    export const positions: Float32Array = world.readPositions(new Float32Array(2));
    const lesson = await World.create({
      parameters: { g: 9.8, v: { value: "2 * g", min: 0 } },
      gravity: [0, "-g"],
      bodies: [{ radius: "1/2", velocity: { x: "v", y: 0 }, motion: [{ amplitude: [1, "g"], omega: 1 }] }],
      plots: ["kinetic", { y: ["kinetic"], theory: "g * t" }],
    });
    lesson.addRod({ from: bob, to: ["g", 0], length: "2 * g" });
    export const speed: number = lesson.parameters.v.value + lesson.quantity("kinetic").value;
    // @ts-expect-error
    await World.create({ bodies: [{ fixed: "g > 1" }] });
    for (const force of world.forces) if (force.type === "wind") force.gust = 1;
    // @ts-expect-error
    world.addDisc({ raduis: 3 });
    // @ts-expect-error
    bob.center = { x: 3, y: 4 };
    export const corners: Vec2[] = world.addBox({ size: [3, 4], staticFriction: 1 }).corners;
    world.addBody({ shapes: [{ sides: 3 }, { path: "M0 0H1V1Z", fillRule: "evenodd" }] });
    // @ts-expect-error
    world.addBox({ position: [1, 2] });
    // @ts-expect-error
    world.addDisc({ size: [1, 2] });`,
  );
  const flags = [
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--lib",
    "es2022",
  ];
  assert.equal(execute(tool("tsc"), ...flags, "typed.ts"), "");
});
