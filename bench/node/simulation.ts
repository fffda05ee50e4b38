// What the benchmark needs from an engine in Node, and what it gives it.

export type Pair = [x: number, y: number];

/** A box or a convex outline. */
interface Polygon {
  position: Pair;
  size?: Pair;
  points?: Pair[];
}

/** One polygon, several `shapes`, or a disc. */
export interface Body extends Polygon {
  radius?: number;
  shapes?: Polygon[];
  velocity?: Pair;
  angle?: number;
  spin?: number;
  mass?: number;
  fixed?: boolean;
  driven?: boolean;
  group?: number;
  collides?: boolean;
}

/** It names its bodies by their places. */
interface Connection {
  from: string;
  to: string;
}

/** As ../scene_text.cpp writes it. */
export interface Scene {
  size: Pair;
  bounds: string;
  gravity: Pair;
  rate: number;
  restitution: number;
  friction: number;
  bodies: Body[];
  rods?: Connection[];
  hinges?: (Connection & { at: Pair; limits: Pair })[];
  walls?: { points: Pair[] }[];
  /** A drag. */
  forces?: { linear: number }[];
  emitters?: (Body & { rate: number })[];
}

/** As in ../workload.hpp and ../engine.hpp. */
export interface Tuning {
  substeps: number;
  contactHertz: number;
  jointHertz: number;
  slowImpactsBounce: boolean;
  metre: number;
}

/** In the scene's own units. */
export type Motion = [x: number, y: number, vx: number, vy: number, angle: number, spin: number];

export interface Simulation {
  step(): void;
  motions(): Motion[];
}

export type Load = (scene: Scene, tuning: Tuning) => Simulation | Promise<Simulation>;

/** The body's numbers as a disc, with their defaults. */
export function discOf({ radius = 0, velocity = [0, 0], mass }: Body) {
  const area = Math.PI * radius ** 2;
  return { radius, velocity, mass: mass ?? area, density: (mass ?? area) / area };
}

/** Above 0, its members pass through each other. */
export function groupOf({ group = 0, collides = true }: Body): number {
  return collides ? group : 1;
}

/** The corners of each of its polygons, in its frame. A disc has none. */
export function outlinesOf(body: Body): Pair[][] {
  if (body.radius) return [];
  const polygons = body.shapes ?? [{ ...body, position: [0, 0] }];
  return polygons.map(({ position: [x, y], size: [width, height] = [0, 0], points }) => {
    const box = [-1, 1].flatMap((side) =>
      [side, -side].map((end) => [(end * width) / 2, (side * height) / 2]),
    );
    return (points ?? box).map(([dx, dy]): Pair => [x + dx, y + dy]);
  });
}

/** The scene's rods, between the bodies that an engine made. */
export function rodsBetween<Made>(bodies: Made[], scene: Scene) {
  return (scene.rods ?? []).map((rod) => {
    const [from, to] = [Number(rod.from), Number(rod.to)];
    const [a, b] = [scene.bodies[from], scene.bodies[to]];
    return {
      from: bodies[from],
      to: bodies[to],
      length: Math.hypot(b.position[0] - a.position[0], b.position[1] - a.position[1]),
    };
  });
}

/** The same for its hinges. */
export function hingesBetween<Made>(bodies: Made[], scene: Scene) {
  return (scene.hinges ?? []).map((hinge) => ({
    ...hinge,
    from: bodies[Number(hinge.from)],
    to: bodies[Number(hinge.to)],
  }));
}

/** Fixed boxes just outside a walled area, which are two metres thick. */
export function thickBounds(scene: Scene, { metre }: Tuning): (Body & { size: Pair })[] {
  if (scene.bounds !== "walls") return [];
  const [width, height] = scene.size;
  const upright: Pair = [2 * metre, height + 4 * metre];
  const level: Pair = [width + 4 * metre, 2 * metre];
  return [
    { position: [-metre, height / 2], size: upright, fixed: true },
    { position: [width + metre, height / 2], size: upright, fixed: true },
    { position: [width / 2, -metre], size: level, fixed: true },
    { position: [width / 2, height + metre], size: level, fixed: true },
  ];
}
