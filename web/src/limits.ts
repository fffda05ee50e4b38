const values = {
  maxBodies: 5_000_000,
  maxLinks: 5_000_000,
  maxJoints: 1_000_000,
  maxWalls: 1_000_000,
  maxForces: 10_000,
  maxEmitters: 10_000,
  maxCornersInWorld: 20_000_000,
  maxWallPoints: 1_000_000,
  maxPulleys: 1000,
  maxCorners: 100_000,
  maxPathBytes: 10_000_000,
  maxNameBytes: 256,
  maxHarmonics: 1000,
  maxHarmonicsInBulk: 10_000_000,
  maxWraps: 7,
  maxSceneBytes: 2 ** 31,
  minLength: 1e-30,
  maxMagnitude: 1e30,
  minMass: 1e-50,
  maxMass: 1e50,
  minRate: 1e-20,
  maxRate: 1e20,
  maxForce: 1e80,
  maxAttractorStrength: 1e50,
};

/** What a world can hold, and the range of its values. Later versions may widen them. */
export const LIMITS = Object.freeze(values);
