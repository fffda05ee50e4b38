import assert from "node:assert/strict";
import { test } from "node:test";

import { Joint, ready, World } from "carom";

import { assertNear, assertRefused, run } from "./helpers.js";

await ready();

/** A bar of mass 2 that reaches to the right from [400, 300]. */
function lever(scene, joint) {
  const world = new World(scene);
  const bar = world.addBox({ name: "bar", position: [450, 300], size: [100, 10], mass: 2 });
  return { world, bar, hinge: world.addHinge({ to: bar, at: [400, 300], ...joint }) };
}

test("each type is added by its own call, to bodies or to their names", () => {
  const world = new World({
    rows: [{ count: 6, first: { name: "b" }, step: { position: [50, 0] } }],
  });
  const [first, ...others] = world.bodies;
  const types = ["Hinge", "Slider", "Weld", "Wheel", "Gear"];
  const joints = types.map((type, i) => {
    const ratio = type === "Gear" ? 2 : undefined;
    return world[`add${type}`]({ from: i % 2 ? first : "b0", to: others[i], name: type, ratio });
  });
  joints.forEach((joint, i) => {
    assert.ok(joint instanceof Joint && joint === world.joints[i] && joint === first.joints[i]);
    assert.equal(world.findJoint(types[i]), joint);
    assert.deepEqual([joint.type, joint.number], [types[i].toLowerCase(), i]);
    assert.ok(joint.ends.from.body === first && joint.ends.to.body === others[i]);
  });
  assert.deepEqual([...world.readJointAxes()], [0, 0, 1, 0, 0, 0, 0, 1, 0, 0]);

  first.remove();
  assert.deepEqual([world.jointCount, joints[0].exists, joints[0].name], [0, false, "Hinge"]);
});

test("a motor's keys take effect as they are assigned", () => {
  const { world, bar, hinge } = lever({}, { motor: { speed: 2 } });
  const { motor } = hinge;
  assertNear(run(world, 30).findBody("bar").spin, 2, 1e-6);
  motor.speed = -3;
  assert.deepEqual({ ...motor }, { speed: -3, torque: null, force: null, target: null });
  run(world, 30);
  assertNear(bar.spin, -3, 1e-6);

  hinge.motor.speed = 10;
  hinge.motor.target = 4 * Math.PI;
  run(world, 120);
  assertNear(hinge.angle, 4 * Math.PI, 1e-4);
  hinge.motor = null;
  assert.equal(hinge.motor, null);
});

test("a brake bears the weight and its moment, and a limit does once that is off", () => {
  const { world, hinge } = lever({ gravity: [0, 100], restitution: 0 }, { motor: {} });
  run(world, 10);
  assertNear(hinge.force.y, -200, 0.01);
  assertNear(hinge.torque, -200 * 50, 0.5);
  Object.assign(hinge, { motor: null, limits: [-1, 0.5] });
  run(world, 120);
  assert.deepEqual([...hinge.limits], [-1, 0.5]);
  assertNear(hinge.angle, 0.5, 1e-3);
});

test("a slider's offset, and the ratio of gears, follow their changes", () => {
  const world = new World();
  const [block, a, b] = [100, 300, 500].map((x) => world.addDisc({ position: [x, 300] }));
  const slider = world.addSlider({ to: block, axis: [0, 2], motor: { target: 50, speed: 100 } });
  world.addHinge({ to: a, motor: { speed: 1 } });
  world.addHinge({ to: b });
  world.addGear({ from: a, to: b, ratio: 2 }).ratio = -3;
  run(world, 60);
  assertNear(slider.offset, 50, 1e-3);
  assertNear(block.position.y, 350, 1e-3);
  assertNear(b.spin, -3, 1e-6);
  assert.deepEqual([...world.readJointSegments().subarray(0, 4)], [100, 300, ...block.position]);
});

test("a mistake names its key, and changes nothing", () => {
  const { world, bar, hinge } = lever({}, { motor: { speed: 1 }, limits: [0, 1] });
  const stranger = new World().addDisc();
  const before = world.hash;
  for (const [code, message] of [
    ["world.addHinge({})", /^to: /],
    ["world.addHinge({ to: 'baz' })", /^to: no body is called "baz".*"bar"/],
    ["world.addHinge({ to: [1, 2] })", /^to: must be a body's name/],
    ["hinge.limits = 1", /^limits: must be \[least, most\]/],
    ["world.addHinge({ from: bar, to: bar })", /to: /],
    ["world.addHinge({ to: bar, name: 'knee', limits: [1, 0] })", /^limits.*"knee"/],
    ["world.addSlider({ to: bar, axis: [0, 0] })", /axis: /],
    ["world.addWeld({ to: bar, motor: {} })", /motor: /],
    ["world.addJoint('pin', { to: bar })", /^type: must be "hinge"/],
    ["hinge.motor.sped = 3", /^motor.sped: unknown key; did you mean "speed"/],
    ["hinge.motor.speed = true", /^motor.speed: must be a number/],
    ["hinge.motor.speed = 'fast'", /^motor.speed: .*"fast"/],
    ["hinge.motor.force = 3", /motor.force: /],
    ["hinge.speed = 3", /^speed: is not a property; set motor.speed/],
    ["hinge.angle = 3", /^angle: is only read; set motor.target/],
    ["hinge.limits[1] = 3", /^limits\[1\]: cannot be changed in place/],
    ["hinge.ratio = 3", /ratio: /],
  ]) {
    const action = () => new Function("world", "bar", "hinge", code)(world, bar, hinge);
    assert.throws(action, { name: "CaromError", message }, code);
  }
  assert.equal(world.hash, before);
  assertRefused(world, () => world.addWeld({ to: stranger }), "to: is a body of another world");
});

test("a copy and a saved run keep their joints, and go on bit for bit", async () => {
  const { world, hinge } = lever({ gravity: [0, 980] }, { name: "pin", limits: [-1, 2] });
  hinge.data = "mine";
  run(world, 20);
  const [copy, saved] = [world.copy(), await World.create(world.saveRun())];
  assert.equal(copy.findJoint("pin").data, "mine");
  const hashes = [world, copy, saved].map((each) => run(each, 100).hash);
  assert.equal(new Set(hashes).size, 1);
});

test("a rope over pulleys makes an Atwood machine", () => {
  const world = new World({ gravity: [0, 100] });
  const [light, heavy] = [1, 3].map((mass) => world.addDisc({ position: [100 * mass, 300], mass }));
  const through = [100, 300].map((x) => ({ x, y: 50 }));
  const rope = world.addRope({ from: light, to: heavy, through });
  run(world, 60);
  assert.deepEqual(JSON.parse(JSON.stringify(rope.through)), through);
  assertNear(heavy.velocity.y, 50, 0.01);
  assertNear(rope.tension, 150, 0.1);
});
