// Walls and queries.
import assert from "node:assert/strict";

import * as carom from "carom";

import { has, near, surface } from "./common.mjs";

const world = await carom.World.create({ bounds: "open" });
const body = world.addDisc({ position: [100, 100], group: 3 });
const wall = world.addWall({
  points: [
    [200, 0],
    [200, 200],
  ],
  thickness: 20,
  ...surface,
});
const ring = world.addWall({ center: [500, 400], radius: 50 });
const link = world.addRod({ from: [300, 0], to: [300, 200], solid: true });
assert.ok(wall instanceof carom.Wall && world.walls[1] === ring);
for (const read of [wall, wall.definition]) has(read, { ...surface, thickness: 20, center: null });
near([wall.points[1].y, ring.center?.x ?? 0, ring.radius ?? 0], [200, 500, 50]);

assert.ok(world.queryPoint(105, 100)[0].body === body && world.queryPoint([0, 0]).length === 0);
const [atWall, atLink] = world.queryBox([150, 50, 200, 100]);
assert.ok(
  atWall.kind === "wall" && atWall.wall === wall && atLink.kind === "link" && atLink.link === link,
);
assert.equal(world.queryBox({ x: 0, y: 0, width: 10, height: 10 }).length, 0);
assert.equal(world.queryLinks([305, 100], 10)[0], link);
assert.equal(world.queryLinks([290, 100], [310, 100])[0], link);
assert.equal(world.queryLinks([280, 100], [295, 100], 10)[0], link);
const hit = world.castRay({ from: [0, 100], to: [400, 100], ignores: [3] });
assert.ok(hit && hit.target.wall === wall);
near([hit.point.x, hit.normal.x, hit.distance], [190, -1, 190]);
assert.equal(world.castRay({ from: [0, 0], to: [1, 0] }), undefined);
