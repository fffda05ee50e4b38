// Bodies.
import assert from "node:assert/strict";

import * as carom from "carom";

import { flags, has, near, run, surface } from "./common.mjs";

const world = await carom.World.create({ rate: 10 });
const keys = { name: "ball", angle: 0.5, spin: 1, radius: 2, mass: 2, ...surface, ...flags };
const body = world.addDisc({ ...keys, position: { x: 50, y: 60 }, velocity: [1, 2] });
has(body, {
  ...keys,
  position: { x: 50, y: 60 },
  velocity: { x: 1, y: 2 },
  motion: [],
  pulse: null,
});
has(body, { number: 0, inertia: 4, links: [], exists: true, pointer: null });
assert.ok(body instanceof carom.Body && body.world === world && world.contains(body));
assert.ok(world.findBody("ball") === body && world.findBody("none") === undefined);

const other = world.addDisc({ position: [300, 300], density: 2 });
near(other.mass, 200 * Math.PI);
const changes = { ...keys, name: "other", collides: false, rotates: false, spin: 0, fixed: true };
has(Object.assign(other, changes), changes);
const pulse = { amplitude: 1, omega: 2, phase: 3 };
const motion = [{ amplitude: { x: 1, y: 0 }, omega: 2, phase: 3 }];
Object.assign(other, { driven: true, pulse, motion, color: null, restitution: null });
has(other, { driven: true, fixed: false, pulse, color: null, restitution: 1 });
has(other.motion[0], motion[0]);
other.data = "mine";
assert.equal(world.bodies[1].data, "mine");
world.remove(other);
assert.ok(!other.exists && world.bodyCount === 1);

const { position } = body;
assert.ok(position instanceof carom.LiveVector);
position.set(1, 1).set([10, 20]).add(1, 1).add([1, 1]).sub(2, 0).sub({ x: 7, y: 18 }).mult(10);
near([...position, position.mag(), position.heading()], [30, 40, 50, Math.atan2(4, 3)]);
assert.match(position.toString(), /30.*40/);
const kept = position.copy();
body.position = [100, 100];
body.velocity = { x: 0, y: 0 };
near([kept.x, position.x], [30, 100]);

body.applyForce(10, 0);
body.applyForce([10, 0]);
body.applyForce([20, 0], [100, 99]);
body.applyTorque(20);
world.step();
near([...body.velocity, body.spin], [2, 0, 2]);
near(world.readPositions(), [100.1, 100]);
near(world.readPositions(new Float32Array(4), 0), [100, 100]);
near([...world.readAngles(), ...world.readAngles(null, 0)], [body.angle, 0.5]);
near([...world.readVelocities(), ...world.readSpins(new Float64Array(1))], [2, 0, 2]);
near([...world.readRadii(), ...world.readMasses(), ...world.readDrawnRadii(null, 1)], [2, 2, 2]);
near(world.readColors(), [255, 0, 0, 255]);
body.color = null;
near(world.readColors(new Uint8ClampedArray(4), "blue"), [0, 0, 255, 255]);
near(world.readDrawnColors(null, ["lime"], 1), [0, 255, 0, 255]);

body.applyImpulse([2, 0]);
body.applyImpulse(0, 4, [position.x + 1, position.y]);
body.applyAngularImpulse(4);
near([...body.velocity, body.spin], [3, 2, 4]);

body.grab(position);
body.setPointer(300, 200);
run(world, 3);
assert.equal(world.grabbed[0], body);
has(body.pointer, { x: 300, y: 200 });
near(position, [300, 200], 1);
body.release();
body.remove();
assert.throws(() => body.mass, carom.CaromError);
