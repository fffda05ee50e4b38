// The textbook's marks for charges and for uniform fields, as src/draw/fields.cpp draws them.
import type { Box, Electric, Magnetic, Vec2 } from "../index.js";
import { multiples } from "./numbers.js";
import { AMBER, faded, inkColor, legibleOn, CORNFLOWER, withAlpha, type Rgba } from "./palette.js";
import type { Pen } from "./pen.js";

// In points.
const BETWEEN_MARKS = 64;
const ARROW = 34;
const RING = 6;
const LINE = 1.2;

const fieldColor = ({ ground }: Pen, hue: Rgba) => faded(legibleOn(ground, hue), 0.5);

/**
 * The places in view. They are spread evenly over a region, or else counted from the origin, and lie
 * a `share` of the way through each cell.
 */
function lattice({ visible, point }: Pen, region: Box | null, share: number): Vec2[] {
  const along = (axis: "x" | "y", side: "width" | "height") => {
    let [low, high] = [visible[axis], visible[axis] + visible[side]];
    let [origin, spacing] = [0, BETWEEN_MARKS * point];
    if (region) {
      const cells = Math.round(region[side] / spacing);
      origin = region[axis];
      if (cells < 2) return [origin + share * region[side]];
      [low, high] = [Math.max(low, origin), Math.min(high, origin + region[side])];
      spacing = region[side] / cells;
    }
    const first = origin + share * spacing;
    return multiples(low - first, high - first, spacing).map((offset) => first + offset);
  };
  const columns = along("x", "width");
  return along("y", "height").flatMap((y) => columns.map((x) => ({ x, y })));
}

/** A plus or a minus of that radius, on something of the colour `ground`. */
export function drawChargeSign(
  pen: Pen,
  { x, y }: Vec2,
  radius: number,
  charge: number,
  ground: Rgba,
) {
  pen.path([x - radius, y, x + radius, y]);
  if (charge > 0) pen.trace([x, y - radius, x, y + radius]);
  pen.stroke(Math.max(0.36 * radius, pen.point), withAlpha(inkColor(ground), ground & 255));
}

/** Rows of arrows. Their lattice and the magnetic one are staggered, so that crossed fields both show. */
export function drawElectricField(pen: Pen, { field, region }: Electric): void {
  const strength = Math.hypot(field.x, field.y);
  const [dx, dy] = [field.x, field.y].map((part) => (ARROW * pen.point * part) / strength);
  for (const { x, y } of strength > 0 ? lattice(pen, region, 0.35) : []) {
    pen.arrow({ x: x - dx / 2, y: y - dy / 2 }, { x: dx, y: dy }, fieldColor(pen, AMBER), LINE);
  }
}

/** Dots if it points out of the picture, and crosses if into it. */
export function drawMagneticField(pen: Pen, { field, region }: Magnetic): void {
  const pointsOut = field > 0 === pen.isMirrored;
  const [color, radius] = [fieldColor(pen, CORNFLOWER), RING * pen.point];
  const arm = 0.65 * radius;
  for (const { x, y } of field !== 0 ? lattice(pen, region, 0.65) : []) {
    if (pointsOut) pen.circle(x, y, 0.3 * radius).fill(color);
    pen.circle(x, y, radius);
    for (const rise of pointsOut ? [] : [arm, -arm])
      pen.trace([x - arm, y - rise, x + arm, y + rise]);
    pen.stroke(LINE * pen.point, color);
  }
}
