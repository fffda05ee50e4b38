// Limits may widen, and never narrow.
import assert from "node:assert/strict";

import { CaromError, LIMITS, World } from "carom";

assert.ok(LIMITS.maxBodies >= 5e6 && LIMITS.maxLinks >= 5e6);
assert.ok(LIMITS.maxWalls >= 1e6 && LIMITS.maxWallPoints >= 1e6);
assert.ok(LIMITS.maxForces >= 1e4 && LIMITS.maxEmitters >= 1e4);
assert.ok(LIMITS.maxHarmonics >= 1000 && LIMITS.maxHarmonicsInBulk >= 1e7);
assert.ok(LIMITS.maxNameBytes >= 256 && LIMITS.maxWraps >= 7);
assert.ok(LIMITS.minLength <= 1e-30 && LIMITS.maxMagnitude >= 1e30);
assert.ok(LIMITS.minMass <= 1e-50 && LIMITS.maxMass >= 1e50);
assert.ok(LIMITS.minRate <= 1e-20 && LIMITS.maxRate >= 1e20);
assert.ok(LIMITS.maxForce >= 1e80 && LIMITS.maxAttractorStrength >= 1e50);
assert.ok(LIMITS.maxSceneBytes >= 2 ** 31);

const world = await World.create();
assert.throws(() => world.scatter({ count: LIMITS.maxBodies + 1, radius: 1e-3 }), CaromError);
