// How long the user's forces and torques last.
import assert from "node:assert/strict";
import { test } from "node:test";

import { ready, World } from "carom";

import { assertNear, assertRefused } from "./helpers.js";

await ready();

function oneDisc(scene = {}) {
  const bodies = [{ position: [100, 100], mass: 1, radius: 2 }];
  const world = new World({ bounds: "open", bodies, ...scene });
  return [world, world.bodies[0]];
}

test("a steady force gives the same motion at any frame rate, to the bit", () => {
  for (const rate of [60, 25, 600]) {
    const play = (frames, advance) => {
      const [world, body] = oneDisc({ rate });
      for (let frame = 0; frame < frames; frame++) {
        body.applyForce(0.1, 0);
        body.applyForce([0.2, 7]);
        body.applyTorque(0.3);
        advance(world);
      }
      assertNear(body.velocity.y, 7);
      return world.hash;
    };
    const stepped = play(rate, (world) => world.step());
    for (const hertz of [30, 60, 144]) {
      assert.equal(
        play(hertz, (world) => world.update(1 / hertz)),
        stepped,
      );
    }
  }
});

test("each frame's force counts for its time, however frames and steps overlap", () => {
  const [world, body] = oneDisc();
  let impulse = 0;
  for (const [frame, seconds] of [0.003, 0.004, 0, 0.05, 0.001, 0.02, 0.007].entries()) {
    body.applyForce([0, frame + 1], [body.position.x + 1, body.position.y]);
    impulse += (frame + 1) * seconds;
    world.update(seconds);
  }
  world.update(0.1);
  assertNear(body.velocity.y, impulse);
  assertNear(body.spin, impulse / body.inertia);
});

test("a force from a handler acts for one step", () => {
  const [world, body] = oneDisc({ bounds: "walls" });
  body.velocity = [-1000, 0];
  world.on("impact", () => body.applyForce(0, 60));
  while (world.impactCount === 0) world.update(1 / 60);
  world.update(0.1);
  assertNear(body.velocity.y, 1);
});

test("a waiting force goes with a copy, into a saved run, and with its body", () => {
  const [world, body] = oneDisc();
  const other = world.addDisc({ position: [300, 100] });
  body.applyForce(60, 0);
  other.applyForce(60, 0);
  other.remove();
  const [copy, opened] = [world.copy(), new World(world.saveRun())];
  opened.step();
  assertNear(opened.bodies[0].velocity.x, 1);
  for (const each of [world, copy]) {
    each.update(0.1);
    assertNear(each.bodies[0].velocity.x, 6);
  }
});

test("a bad force is refused at once", () => {
  const [world, body] = oneDisc();
  const tooMuch = "would give the body an acceleration above 1e30";
  assertRefused(world, () => body.applyForce(NaN, 0), "force: must be finite, got [NaN, 0]");
  assertRefused(world, () => body.applyForce(1e40, 0), `force: ${tooMuch}`);
  assertRefused(world, () => body.applyTorque(1e40), `torque: ${tooMuch}`);
  world.step();
  assert.deepEqual([...body.velocity, body.spin], [0, 0, 0]);
  body.remove();
  assertRefused(world, () => body.applyForce(1, 0), "body: was removed from the world");
});
