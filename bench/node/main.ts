// Runs one engine for ../engine_node.cpp. That sends a line of tuning and a line of scene, which is
// answered with 0 once it has loaded. Then "advance N" is answered with each step's seconds, and
// "motions" with the number of bodies and six numbers for each.
import { createInterface } from "node:readline";

import type { Load, Scene, Simulation, Tuning } from "./simulation.js";

const engines = new Map<string, () => Promise<{ load: Load }>>([
  ["carom", () => import("./carom.js")],
  ["box2d", () => import("./box2d.js")],
  ["rapier", () => import("./rapier.js")],
  ["matter", () => import("./matter.js")],
  ["all-pairs", () => import("./all-pairs.js")],
]);

function timeStep(simulation: Simulation): number {
  const start = performance.now();
  simulation.step();
  return (performance.now() - start) / 1000;
}

function answer(order: string, simulation: Simulation): number[] {
  if (order === "motions") {
    const motions = simulation.motions();
    return [motions.length, ...motions.flat()];
  }
  const steps = /^advance (\d+)$/.exec(order)?.[1];
  if (steps === undefined) throw new Error(`There is no order "${order}"`);
  return Array.from({ length: Number(steps) }, () => timeStep(simulation));
}

const engine = await engines.get(process.argv[2])?.();
if (!engine) throw new Error(`Name one of these engines: ${[...engines.keys()].join(", ")}`);

let tuning: Tuning | undefined;
let simulation: Simulation | undefined;
for await (const line of createInterface({ input: process.stdin })) {
  if (!tuning) {
    tuning = JSON.parse(line) as Tuning;
  } else if (!simulation) {
    simulation = await engine.load(JSON.parse(line) as Scene, tuning);
    process.stdout.write("0\n");
  } else {
    process.stdout.write(`${answer(line, simulation).join(" ")}\n`);
  }
}
