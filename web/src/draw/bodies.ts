import type { Body, Floats, World } from "../index.js";
import * as palette from "./palette.js";
import type { Pen } from "./pen.js";
import { splat } from "./splat.js";

// Radii, in points. A planet among its orbits is far smaller than these, and should still show.
const SMALLEST_IN_A_CROWD = 0.8;
const SMALLEST_AMONG_FEW = 2;
const SMALLEST_WITH_SPOKE = 3;
const SMALLEST_WITH_SPOKE_IN_A_CROWD = 8;

const FEW = 32;
/** From this many discs on, painting pixels is faster than filling paths. */
const CROWD = 1000;
/** Unless they cover the canvas more often than this. */
const MOST_COVER = 4;
const FEWEST_LINKS_IN_A_FABRIC = 16;

const HUES = palette.HUES.map(palette.css);

export const isFree = (body: Body) => !body.fixed && !body.driven;

export interface BodyFacts {
  /** Neither takes its turn in the palette. The nodes of a fabric are all one colour. */
  role: "scenery" | "fabric" | undefined;
  turns: boolean;
}

export function lookAtBody(body: Body, linkCount: number): BodyFacts {
  const { fixed } = body;
  const links = linkCount < FEWEST_LINKS_IN_A_FABRIC ? 0 : body.links.length;
  // A body that is driven with no motion is a paddle.
  const scenery = fixed || (body.driven && body.motion.length === 0);
  return {
    role: scenery ? "scenery" : links > 1 || (links === 1 && !body.name) ? "fabric" : undefined,
    turns: body.spin !== 0 || (body.friction > 0 && body.rotates && !fixed),
  };
}

/** The bodies as one frame shows them, in the order of `world.bodies`. */
export interface Discs {
  positions: Floats;
  angles: Floats;
  radii: Floats;
  colors: Uint32Array;
  facts: BodyFacts[];
}

export function readDiscs(world: World, pen: Pen, blend: number, facts: BodyFacts[]): Discs {
  const { bodies } = world;
  const radii = world.readDrawnRadii(null, blend);
  const colors = palette.pack(world.readDrawnColors(null, HUES, blend));
  let own: Uint32Array | undefined;
  for (let i = 0; i < radii.length; i++) {
    const standsOut = radii.length <= FEW && !bodies[i].pulse;
    const smallest = standsOut ? SMALLEST_AMONG_FEW : SMALLEST_IN_A_CROWD;
    radii[i] = Math.max(radii[i], smallest * pen.point);
    const { role } = facts[i];
    if (role && !(own ??= palette.pack(world.readColors()))[i]) {
      const plain = role === "fabric" ? palette.SKY : palette.wallColor(pen.ground);
      colors[i] = palette.withAlpha(plain, colors[i] & 255);
    }
  }
  const [positions, angles] = [world.readPositions(null, blend), world.readAngles(null, blend)];
  return { positions, angles, radii, colors, facts };
}

export function drawDiscs(world: World, pen: Pen, discs: Discs): void {
  const { positions, angles, radii, colors, facts } = discs;
  const { width, height } = pen.context.canvas;
  let area = 0;
  for (const radius of radii) area += Math.PI * (radius * pen.scale) ** 2;
  const splatted = radii.length >= CROWD && area < MOST_COVER * width * height;
  if (splatted) splat(pen, positions, radii, colors);

  const spoked = pen.point * (splatted ? SMALLEST_WITH_SPOKE_IN_A_CROWD : SMALLEST_WITH_SPOKE);
  const draw = (i: number, x: number, y: number, filled: boolean) => {
    const radius = radii[i];
    if (!filled) pen.circle(x, y, radius).fill(colors[i]);
    if (radius < spoked || !(angles[i] !== 0 || facts[i].turns)) return;
    const [dx, dy] = [radius * Math.cos(angles[i]), radius * Math.sin(angles[i])];
    pen.path([x + 0.1 * dx, y + 0.1 * dy, x + 0.72 * dx, y + 0.72 * dy]);
    pen.stroke(0.2 * radius, palette.markColor(colors[i]));
  };

  const { size } = world;
  const wraps = world.bounds.type === "wrap";
  const shiftFor = (at: number, radius: number, end: number) =>
    at < radius ? end : at > end - radius ? -end : 0;
  for (let i = 0; i < radii.length; i++) {
    const x = positions[2 * i];
    const y = positions[2 * i + 1];
    draw(i, x, y, splatted);
    if (!wraps) continue;
    const dx = shiftFor(x, radii[i], size.x);
    const dy = shiftFor(y, radii[i], size.y);
    if (dx) draw(i, x + dx, y, false);
    if (dy) draw(i, x, y + dy, false);
    if (dx && dy) draw(i, x + dx, y + dy, false);
  }
}
