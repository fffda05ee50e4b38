// What stands still: forces, emitters, the bounds and walls.
import type { Wall, World } from "../index.js";
import { drawElectricField, drawMagneticField } from "./fields.js";
import { chordsOf } from "./figure.js";
import { AMBER, CORNFLOWER, faded, MINT, rgba, ROSE, SKY, VIOLET, wallColor } from "./palette.js";
import type { Pen } from "./pen.js";
import { markBelt, markOneWay } from "./surfaces.js";

/** In points. */
const THINNEST_WALL = 2;

const TURN = 2 * Math.PI;

const TINTS = {
  drag: faded(VIOLET, 0.13),
  fluid: faded(SKY, 0.2),
  wind: faded(MINT, 0.08),
  electric: faded(AMBER, 0.1),
  magnetic: faded(CORNFLOWER, 0.13),
  formula: faded(ROSE, 0.08),
};

export function drawForces(world: World, pen: Pen): void {
  for (const force of world.forces) {
    if (!("region" in force)) continue;
    // An attractor glows: warm if it attracts, and cold if it repels.
    const glow = force.type === "attractor" && force.strength < 0 ? CORNFLOWER : AMBER;
    const { region } = force;
    if (region) {
      pen.box(region.x, region.y, region.width, region.height);
      pen.fill(force.type === "attractor" ? faded(glow, 0.07) : TINTS[force.type]);
    }
    if (force.type === "electric") drawElectricField(pen, force);
    if (force.type === "magnetic") drawMagneticField(pen, force);
    if (force.type !== "attractor") continue;
    const { x, y } = force.position;
    for (const radius of [17, 13, 9]) pen.circle(x, y, radius * pen.point).fill(faded(glow, 0.12));
    pen.circle(x, y, 5 * pen.point).fill(glow);
  }
}

export function drawEmitters(world: World, pen: Pen): void {
  const width = THINNEST_WALL * pen.point;
  for (const { region, position, radius } of world.emitters) {
    if (region) continue;
    const largest = typeof radius === "number" ? radius : radius[1];
    pen.circle(position.x, position.y, largest + 2 * width);
    pen.stroke(width, faded(wallColor(pen.ground), 0.6));
  }
}

/** Of a ring or an arc. The second is the greater. */
function anglesOf({ angles }: Wall["definition"]): [from: number, to: number] {
  if (angles === null) return [0, TURN];
  const [from, to] = typeof angles === "number" ? [angles, angles] : Array.from(angles);
  return [from, to > from ? to : to + TURN * Math.ceil((from - to) / TURN)];
}

/** As x₀, y₀, x₁, y₁, … */
function lineOf(wall: Wall["definition"]): number[] {
  const { center, radius, points } = wall;
  if (!center || !radius) return points.flatMap(({ x, y }) => [x, y]);
  return chordsOf(center.x, center.y, radius, ...anglesOf(wall));
}

export function drawWalls({ bounds, size, walls }: World, pen: Pen, time: number): void {
  const width = THINNEST_WALL * pen.point;
  const grey = wallColor(pen.ground);
  if (bounds.type !== "open") {
    // From outside, so that the line shows only in a wider view.
    pen.box(-width / 2, -width / 2, size.x + width, size.y + width);
    pen.stroke(width, faded(grey, bounds.type === "wrap" ? 0.25 : 1));
  }
  for (const { definition } of walls) {
    const { center, radius, thickness, color, surfaceSpeed, oneWay } = definition;
    if (center && radius) pen.circle(center.x, center.y, radius, ...anglesOf(definition));
    else pen.path(lineOf(definition));
    pen.stroke(Math.max(thickness, width), color ? pen.lineColor(rgba(color)) : grey);
    if (surfaceSpeed) markBelt(pen, lineOf(definition), surfaceSpeed, time);
    if (oneWay) markOneWay(pen, lineOf(definition), oneWay);
  }
}
