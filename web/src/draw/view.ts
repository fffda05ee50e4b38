// Which part of a world a picture shows, and which way up.
import type { Box, World } from "../index.js";

// Of the view's width.
const ROOM_FOR_AXES = 0.06;
const ROOM_FOR_WEIGHT = 0.17;
const ROOM_FOR_TITLE = 0.025;

export const viewOf = (world: World): Box => world.view ?? world.usualView();

/** The view, with room for the numbers on its axes, and for forces at its walls. */
export function shownOf(world: World): Box {
  const [{ x, y, width, height }, { axes, forces }] = [viewOf(world), world.overlays];
  const hasForcesAtWalls = forces && !world.view && world.bounds.type === "walls";
  const side = axes || hasForcesAtWalls ? ROOM_FOR_AXES * width : 0;
  const below = hasForcesAtWalls ? ROOM_FOR_WEIGHT * width : side;
  const above = side > 0 ? side + ROOM_FOR_TITLE * width : 0;
  const before = world.y === "up" ? below : above;
  return { x: x - side, y: y - before, width: width + 2 * side, height: height + above + below };
}

/** The transform that shows that as large as it fits, in the middle of an area. */
export function fitView(world: World, width: number, height: number): DOMMatrix {
  const view = shownOf(world);
  const across = Math.min(width / view.width, height / view.height);
  const down = world.y === "up" ? -across : across;
  const x = width / 2 - across * (view.x + view.width / 2);
  const y = height / 2 - down * (view.y + view.height / 2);
  return new DOMMatrix([across, 0, 0, down, x, y]);
}

/** If y is to point up and the transform has not seen to that, it mirrors the view in place. */
export function rightWayUp(world: World, transform: DOMMatrix): DOMMatrix {
  const { a, b, c, d } = transform;
  if (world.y === "down" || a * d < b * c) return transform;
  const [top, height] = world.view ? [world.view.y, world.view.height] : [0, world.size.y];
  return transform.multiply(new DOMMatrix([1, 0, 0, -1, 0, 2 * top + height]));
}
