import assert from "node:assert/strict";
import { test } from "node:test";

import { ready, World } from "carom";

import { run } from "./helpers.js";

await ready();

const isNear = (got, want) => Math.hypot(got.x - want[0], got.y - want[1]) < 1e-5;

test("a charge circles in a magnetic field, which may be changed", () => {
  const world = new World({ bounds: "open" });
  const ion = world.addDisc({ velocity: [Math.PI, 0], mass: 1 });
  ion.charge = 2;
  const magnet = world.addMagnetic({ field: 1 });
  magnet.field = Math.PI / 2;
  run(world, 60);
  assert.equal(ion.charge, 2);
  assert.ok(isNear(ion.position, [0, -2]));
});

test("each force comes back as its own class", () => {
  const world = new World();
  world.addElectric({ field: [1, 0] });
  world.addMagnetic({ field: 1 });
  world.addCoulomb();
  world.addLennardJones({ sigma: 3 }).epsilon = 2;
  world.addFormula({ potential: "x" });
  assert.deepEqual(
    world.forces.map(({ type }) => type),
    ["electric", "magnetic", "coulomb", "lennard_jones", "formula"],
  );
  assert.equal(world.forces[3].epsilon, 2);
});

test("a formula's parameters keep their names, and may be changed", () => {
  const world = new World({ bounds: "open" });
  const body = world.addDisc({ mass: 2 });
  const force = world.addFormula({ force: ["m * a_x", 4], parameters: { a_x: 1 } });
  force.parameters = { a_x: 6 };
  run(world, 60);
  assert.deepEqual({ ...force.parameters }, { a_x: 6 });
  assert.equal(force.potential, null);
  assert.ok(isNear(body.position, [3, 1]));
});
