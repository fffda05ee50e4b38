import { World } from "carom";

import type { Load } from "./simulation.js";

export const load: Load = async (scene) => {
  const world = await World.create(JSON.stringify(scene));
  return {
    step() {
      world.step();
    },
    motions() {
      const positions = [...world.readPositions()];
      const velocities = [...world.readVelocities()];
      const angles = world.readAngles();
      return [...world.readSpins()].map((spin, body) => {
        const [x, y] = [2 * body, 2 * body + 1];
        return [positions[x], positions[y], velocities[x], velocities[y], angles[body], spin];
      });
    },
  };
};
