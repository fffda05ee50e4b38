// Text, which stays upright and of one size under any transform. Lengths here are in points.
import type { World } from "../index.js";
import type { DrawnBodies } from "./bodies.js";
import { extentOf } from "./figure.js";
import { along, type Rgba } from "./palette.js";
import type { Pen } from "./pen.js";

export const FULL_ARROW = 80;
const MARGIN = 14;
const MOST_NAMES = 200;

/** What an overlay's colours mean or, with no ramp, its arrows. */
export interface Key {
  caption: string;
  ramp?: Rgba[];
}

function elided(text: string, room: number): string {
  const letters = Array.from(text.slice(0, 2 * room + 2));
  return letters.length > room ? `${letters.slice(0, room).join("")}…` : text;
}

/** In the world's units, toward the top of the canvas. */
function heightAboveCenter({ transform }: Pen, { angles, radii, facts }: DrawnBodies, i: number) {
  const { figure } = facts[i];
  return figure
    ? -extentOf(figure, angles[i] + Math.atan2(transform.b, transform.d))[0].y
    : radii[i];
}

export function drawCaptions(
  world: World,
  scene: Pen,
  bodies: DrawnBodies,
  time: number,
  keys: Key[],
) {
  const { overlays, title, impactCount } = world;
  const pen = scene.upright();
  const { canvas } = pen.context;
  const [right, bottom] = [canvas.width / pen.scale - MARGIN, canvas.height / pen.scale - MARGIN];

  let names = 0;
  for (const [i, body] of overlays.names ? world.bodies.entries() : []) {
    const { name } = body;
    if (!name) continue;
    const [x, y] = bodies.centers.subarray(2 * i);
    const at = scene.transform.transformPoint({ x, y });
    const above = at.y / pen.scale - heightAboveCenter(scene, bodies, i) / scene.point - 6;
    pen.text(elided(name, 20), at.x / pen.scale, above, 12, "center");
    if (++names === MOST_NAMES) break;
  }

  const counters = [
    overlays.impacts && `${impactCount} impact${impactCount === 1 ? "" : "s"}`,
    overlays.time && `${time.toFixed(2)} s`,
  ]
    .filter(Boolean)
    .join(" · ");
  if (counters) pen.text(counters, right, 2 * MARGIN, 14, "right");
  if (overlays.title && title) {
    pen.text(
      elided(title, (right - 8 * counters.length) / 11),
      MARGIN,
      2 * MARGIN,
      17,
      "left",
      700,
    );
  }

  keys.forEach(({ caption, ramp }, row) => {
    const y = bottom - 21 * row;
    for (let x = 0; ramp && x < FULL_ARROW; x += 2) {
      pen.circle(MARGIN + x, y, 3.5).fill(along(ramp, x / FULL_ARROW));
    }
    if (!ramp) pen.arrow(MARGIN, y, FULL_ARROW, 0);
    pen.text(caption, MARGIN + FULL_ARROW + 10, y + 4, 12, "left");
  });
}
