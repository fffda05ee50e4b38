import type { World } from "../index.js";
import type { DrawnBodies } from "./bodies.js";
import { extentOf } from "./figure.js";
import type { Anchor, Extent, Labels } from "./labels.js";
import type { Pen } from "./pen.js";

const MOST_NAMES = 200;

/** From a body to its name, in order of preference. */
const SIDES = [0, 1, -1, 0, 1, -1, 1, -1].map((x, i) => ({ x, y: [-1, 0, 0, 1, -1, -1, 1, 1][i] }));

/** The upright box that holds a body on the canvas, in points. */
export function boxOf(pen: Pen, { centers, angles, radii, facts }: DrawnBodies, i: number): Extent {
  const { figure } = facts[i];
  const at = pen.toPoints({ x: centers[2 * i], y: centers[2 * i + 1] });
  const turn = Math.atan2(pen.transform.b, pen.transform.a) * (pen.isMirrored ? -1 : 1);
  const [low, high] = figure
    ? extentOf(figure, angles[i] + turn)
    : [-radii[i], radii[i]].map((reach) => ({ x: reach, y: reach }));
  const [top, bottom] = pen.isMirrored ? [-high.y, -low.y] : [low.y, high.y];
  return [
    { x: at.x + low.x / pen.point, y: at.y + top / pen.point },
    { x: at.x + high.x / pen.point, y: at.y + bottom / pen.point },
  ];
}

export function addNames(world: World, pen: Pen, bodies: DrawnBodies, labels: Labels): void {
  let count = 0;
  for (const [i, { name }] of world.bodies.entries()) {
    if (!name) continue;
    const [low, high] = boxOf(pen, bodies, i);
    if (high.x < 0 || high.y < 0 || low.x > pen.size.x || low.y > pen.size.y) continue;
    const center = pen.toPoints({ x: bodies.centers[2 * i], y: bodies.centers[2 * i + 1] });
    const anchors = SIDES.map((way): Anchor => {
      const [x, y] = (["x", "y"] as const).map((axis) => [low, center, high][way[axis] + 1][axis]);
      return [{ x, y }, way];
    });
    labels.add(name, anchors);
    if (++count === MOST_NAMES) break;
  }
}
