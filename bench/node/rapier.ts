import * as rapier from "@dimforge/rapier2d-simd-compat";

import type { Load, Pair } from "./simulation.js";
import { discOf, groupOf, rodsBetween, thickBounds } from "./simulation.js";

/** The upper half says that it is in group 1, and the lower that it meets all groups but that. */
const PASSES_ITS_LIKE = 0x0001_fffe;

export const load: Load = async (scene, tuning) => {
  await rapier.init();
  const scale = tuning.metre;
  const metres = ([x, y]: Pair): Pair => [x / scale, y / scale];

  const world = new rapier.World(new rapier.Vector2(...metres(scene.gravity)));
  world.timestep = 1 / scene.rate;
  world.numSolverIterations = tuning.substeps;
  world.integrationParameters.contact_natural_frequency = tuning.contactHertz;

  const addShape = (shape: rapier.ColliderDesc, body?: rapier.RigidBody) =>
    world.createCollider(shape.setRestitution(scene.restitution).setFriction(scene.friction), body);

  const bodies = scene.bodies.map((disc) => {
    const { radius, velocity, mass } = discOf(disc);
    const body = world.createRigidBody(
      (disc.fixed ? rapier.RigidBodyDesc.fixed() : rapier.RigidBodyDesc.dynamic())
        .setTranslation(...metres(disc.position))
        .setLinvel(...metres(velocity))
        .setCanSleep(false),
    );
    const shape = rapier.ColliderDesc.ball(radius / scale).setMass(mass);
    addShape(groupOf(disc) > 0 ? shape.setCollisionGroups(PASSES_ITS_LIKE) : shape, body);
    return body;
  });

  // Rapier has no rod. A hanging cloth only pulls, and ropes hold it better than stiff springs do.
  const middle = new rapier.Vector2(0, 0);
  for (const { from, to, length } of rodsBetween(bodies, scene)) {
    world.createImpulseJoint(rapier.JointData.rope(length / scale, middle, middle), from, to, true);
  }

  for (const { position, size } of thickBounds(scene, tuning)) {
    addShape(
      rapier.ColliderDesc.cuboid(size[0] / scale / 2, size[1] / scale / 2).setTranslation(
        ...metres(position),
      ),
    );
  }

  return {
    step() {
      world.step();
    },
    motions: () =>
      bodies.map((body) => {
        const [at, velocity] = [body.translation(), body.linvel()];
        return [
          at.x * scale,
          at.y * scale,
          velocity.x * scale,
          velocity.y * scale,
          body.rotation(),
          body.angvel(),
        ];
      }),
  };
};
