// What the benchmark needs from an engine in Node, and what it gives it.

export type Pair = [x: number, y: number];

export interface Disc {
  position: Pair;
  velocity: Pair;
  radius: number;
  mass?: number;
  fixed?: boolean;
  collides?: boolean;
}

/** As ../scene_text.cpp writes it. A rod names its discs by their places. */
export interface Scene {
  size: Pair;
  gravity: Pair;
  rate: number;
  restitution: number;
  friction: number;
  bodies: Disc[];
  rods: { from: string; to: string }[];
}

/** As in ../workloads.hpp and ../engine.hpp. */
export interface Tuning {
  substeps: number;
  contactHertz: number;
  jointHertz: number;
  bounceThreshold: number;
  pixelsInAMetre: number;
  boundsHalfThickness: number;
}

/** In the scene's own units. */
export type Motion = [x: number, y: number, vx: number, vy: number, spin: number];

export interface Simulation {
  step(): void;
  motions(): Motion[];
}

export type Load = (scene: Scene, tuning: Tuning) => Simulation | Promise<Simulation>;

export function massOf(disc: Disc): number {
  return disc.mass ?? Math.PI * disc.radius ** 2;
}

export function densityOf(disc: Disc): number {
  return massOf(disc) / (Math.PI * disc.radius ** 2);
}

/** The scene's rods, between the bodies that an engine made of its discs. */
export function rodsBetween<Body>(bodies: Body[], scene: Scene) {
  return scene.rods.map((rod) => {
    const [from, to] = [Number(rod.from), Number(rod.to)];
    const [a, b] = [scene.bodies[from], scene.bodies[to]];
    return {
      from: bodies[from],
      to: bodies[to],
      length: Math.hypot(b.position[0] - a.position[0], b.position[1] - a.position[1]),
    };
  });
}

/** Four boxes just outside the area. */
export function thickBounds(scene: Scene, tuning: Tuning): { center: Pair; half: Pair }[] {
  const [width, height] = scene.size;
  const half = tuning.boundsHalfThickness;
  const upright: Pair = [half, height / 2 + 2 * half];
  const level: Pair = [width / 2 + 2 * half, half];
  return [
    { center: [-half, height / 2], half: upright },
    { center: [width + half, height / 2], half: upright },
    { center: [width / 2, -half], half: level },
    { center: [width / 2, height + half], half: level },
  ];
}
