// What stands still: forces, emitters, the bounds and walls.
import type { World } from "../index.js";
import { AMBER, CORNFLOWER, faded, MINT, rgba, SKY, VIOLET, wallColor } from "./palette.js";
import type { Pen } from "./pen.js";

/** In points. */
const THINNEST_WALL = 2;

const TINTS = { drag: faded(VIOLET, 0.13), fluid: faded(SKY, 0.2), wind: faded(MINT, 0.08) };

export function drawForces(world: World, pen: Pen): void {
  for (const force of world.forces) {
    if (force.type === "gravitation") continue;
    // An attractor glows: warm if it attracts, and cold if it repels.
    const glow = force.type === "attractor" && force.strength < 0 ? CORNFLOWER : AMBER;
    const { region } = force;
    if (region) {
      pen.box(region.x, region.y, region.width, region.height);
      pen.fill(force.type === "attractor" ? faded(glow, 0.07) : TINTS[force.type]);
    }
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

export function drawWalls({ bounds, size, walls }: World, pen: Pen): void {
  const width = THINNEST_WALL * pen.point;
  const grey = wallColor(pen.ground);
  if (bounds.type !== "open") {
    // From outside, so that the line shows only in a wider view.
    pen.box(-width / 2, -width / 2, size.x + width, size.y + width);
    pen.stroke(width, faded(grey, bounds.type === "wrap" ? 0.25 : 1));
  }
  for (const wall of walls) {
    const { center, radius, points, thickness, color } = wall.definition;
    if (center && radius) pen.circle(center.x, center.y, radius);
    else pen.path(points.flatMap(({ x, y }) => [x, y]));
    pen.stroke(Math.max(thickness, width), color ? rgba(color) : grey);
  }
}
