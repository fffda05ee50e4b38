import assert from "node:assert/strict";
import { test } from "node:test";

import { ready, World } from "carom";

import { assertNear, assertRefused, run } from "./helpers.js";

await ready();

const LEVEL = [0, 800].map((x) => [x, 300]);
const heavyWorld = () => new World({ gravity: [0, 1000], restitution: 0, friction: 0.5 });

test("a body's surface, gravity and drag read back as they were given or set", () => {
  const values = {
    rollingResistance: 0.1,
    surfaceSpeed: -5,
    sensor: true,
    gravityScale: 0.5,
    linearDrag: 2,
    spinDrag: 3,
  };
  const world = new World();
  const given = world.addDisc({ ...values, oneWay: [0, -1] });
  const set = Object.assign(world.addDisc(), values, { oneWay: [0, -1] });
  for (const body of [given, set]) {
    for (const [key, value] of Object.entries(values)) assert.equal(body[key], value, key);
    assert.deepEqual({ ...body.oneWay }, { x: 0, y: -1 });
  }
  Object.assign(set, { rollingResistance: null, oneWay: null });
  world.rollingResistance = 0.3;
  assert.deepEqual([set.rollingResistance, set.oneWay], [0.3, null]);
});

test("a wall's belt can be reversed, and nothing else of it changed", () => {
  const world = heavyWorld();
  const belt = world.addWall({ points: LEVEL, surfaceSpeed: 50 });
  const crate = world.addBox({ position: [400, 290], size: [40, 20] });
  run(world, 30);
  assertNear(crate.velocity.x, 50, 1e-3);
  belt.surfaceSpeed = -20;
  run(world, 30);
  assertNear(crate.velocity.x, belt.surfaceSpeed, 1e-3);
  const stays = "wall: cannot be changed; remove it and add another";
  assertRefused(world, () => (belt.oneWay = [0, 1]), stays);
});

test("a body jumps up through a one-way wall, and its contacts then say that it stands", () => {
  const world = heavyWorld();
  const ledge = world.addWall({ points: LEVEL, oneWay: [0, -1] });
  const ball = world.addDisc({ position: [400, 350], velocity: [0, -500], mass: 2 });
  run(world, 30);
  assert.deepEqual(ball.contacts, []);
  run(world, 60);
  const [{ other, point, normal, force }, ...more] = ball.contacts;
  assert.ok(other.wall === ledge && more.length === 0);
  assertNear(point.y, 300, 0.1);
  assertNear(normal.y, -1);
  assertNear(force, 2000, 1);
});
