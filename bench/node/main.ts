// Runs one engine for ../engine_node.cpp. That sends a line of tuning and a line of scene, and then
// any number of orders: "advance N" is answered with the seconds taken, and "motions" with five
// numbers for each disc.
import { createInterface } from "node:readline";

import type { Load, Scene, Simulation, Tuning } from "./simulation.js";

const engines = new Map<string, () => Promise<{ load: Load }>>([
  ["carom-wasm", () => import("./carom.js")],
  ["box2d-wasm", () => import("./box2d.js")],
  ["rapier", () => import("./rapier.js")],
  ["matter", () => import("./matter.js")],
  ["all-pairs-js", () => import("./all-pairs.js")],
]);

function answer(order: string, simulation: Simulation): string {
  if (order === "motions") return simulation.motions().flat().join(" ");
  const steps = /^advance (\d+)$/.exec(order)?.[1];
  if (steps === undefined) throw new Error(`There is no order "${order}"`);
  const start = performance.now();
  for (let left = Number(steps); left > 0; left--) simulation.step();
  return String((performance.now() - start) / 1000);
}

const engine = await engines.get(process.argv[2])?.();
if (!engine) throw new Error(`Name one of these engines: ${[...engines.keys()].join(", ")}`);

let tuning: Tuning | undefined;
let simulation: Simulation | undefined;
for await (const line of createInterface({ input: process.stdin })) {
  if (!tuning) tuning = JSON.parse(line) as Tuning;
  else if (!simulation) simulation = await engine.load(JSON.parse(line) as Scene, tuning);
  else process.stdout.write(`${answer(line, simulation)}\n`);
}
