// Bodies that are not discs.
import type { Body, Outline, Vec2 } from "../index.js";
import { rgba, type Rgba } from "./palette.js";

/** What pictures and pointers need of a body's shape, which never changes. */
export interface Figure {
  /** About the centre of mass, like all else here. */
  outlines: readonly Outline[];
  /** Of mass, in the body's frame. */
  center: Vec2;
  /** Of the circle that holds it. */
  radius: number;
  /** Twice the area over the perimeter: half of a square's side, and the thickness of a plate. */
  thickness: number;
  /** One for each run of shapes that look the same. */
  paths: ColoredPath[];
  /** How many times as large as the shapes those are. */
  zoom: number;
}

interface ColoredPath {
  path: Path2D;
  /** The shapes' own. */
  color: Rgba | undefined;
  isSensor: boolean;
  thickness: number;
}

/** Of a body's paths, whatever its size, since a canvas takes what is very small for nothing. */
const PATH_RADIUS = 100;
/** In radians. */
const CHORD_ANGLE = 0.1;

export function rotated({ x, y }: Vec2, angle: number): Vec2 {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: cos * x - sin * y, y: sin * x + cos * y };
}

export const minus = (a: Vec2, b: Vec2): Vec2 => ({ x: a.x - b.x, y: a.y - b.y });
const cross = (a: Vec2, b: Vec2) => a.x * b.y - a.y * b.x;
const length = ({ x, y }: Vec2) => Math.hypot(x, y);

/** By Steiner's formulas, which are exact for a convex outline and close for any other. */
function thicknessOf(outlines: readonly Outline[]): number {
  let [area, perimeter] = [0, 0];
  for (const { points, rounding, isHole } of outlines) {
    const arcs = (isHole ? -2 : 2) * Math.PI * rounding;
    let sides = 0;
    points.forEach((point, i) => {
      const next = points[(i + 1) % points.length];
      area += cross(point, next) / 2;
      sides += length(minus(next, point));
    });
    area += (sides + arcs / 2) * rounding;
    perimeter += sides + arcs;
  }
  return (2 * area) / perimeter;
}

/** A circle or an arc as x₀, y₀, x₁, y₁, …, fine enough for placing marks. */
export function chordsOf(x: number, y: number, radius: number, from = 0, to = 2 * Math.PI) {
  const count = Math.ceil((to - from) / CHORD_ANGLE) || 1;
  return Array.from({ length: count + 1 }, (_, i) => from + ((to - from) * i) / count).flatMap(
    (angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)],
  );
}

/** Goes round the edge of the outline's solid, which lies `rounding` beyond its points. */
function trace(contour: Pick<Path2D, "lineTo" | "arc">, { points, rounding }: Outline): void {
  const count = points.length;
  points.forEach((corner, i) => {
    const goTo = (heading: number, distance: number) => {
      const { x, y } = rotated({ x: distance, y: 0 }, heading);
      contour.lineTo(corner.x + x, corner.y + y);
    };
    const before = minus(corner, points[(i + count - 1) % count]);
    const after = minus(points[(i + 1) % count], corner);
    const outward = Math.atan2(-before.x, before.y);
    const dot = before.x * after.x + before.y * after.y;
    const turn = count < 3 ? (2 * Math.PI) / count : Math.atan2(cross(before, after), dot);
    if (turn > 0 && rounding > 0) {
      contour.arc(corner.x, corner.y, rounding, outward, outward + turn);
    } else if (2 * rounding * Math.tan(-turn / 2) < Math.min(length(before), length(after))) {
      goTo(outward + turn / 2, rounding / Math.cos(turn / 2));
    } else {
      // The sides are too short to meet. The loop that this makes lies inside the solid.
      goTo(outward, rounding);
      goTo(0, 0);
      goTo(outward + turn, rounding);
    }
  });
}

/** That edge as a closed line, which runs as positive spin would. */
export function edgeOf(outline: Outline): number[] {
  const line: number[] = [];
  trace(
    {
      lineTo: (x, y) => line.push(x, y),
      arc: (x, y, radius, from, to) => line.push(...chordsOf(x, y, radius, from, to)),
    },
    outline,
  );
  return [...line, line[0], line[1]];
}

function pathsOf(outlines: readonly Outline[], zoom: number): ColoredPath[] {
  const runs: Outline[][] = [];
  for (const outline of outlines) {
    const first = runs.at(-1)?.[0];
    const looksAlike = outline.color === first?.color && outline.isSensor === first.isSensor;
    if (!looksAlike && !outline.isHole) runs.push([]);
    runs[runs.length - 1].push(outline);
  }
  return runs.map((run) => {
    const path = new Path2D();
    for (const outline of run) {
      const contour = new Path2D();
      const points = outline.points.map(({ x, y }) => ({ x: x * zoom, y: y * zoom }));
      trace(contour, { ...outline, points, rounding: outline.rounding * zoom });
      contour.closePath();
      path.addPath(contour);
    }
    const { color, isSensor } = run[0];
    return { path, color: color ? rgba(color) : undefined, isSensor, thickness: thicknessOf(run) };
  });
}

function measure(body: Body): Figure | undefined {
  if (body.outlines.length === 0) return undefined;
  const center = rotated(minus(body.center, body.position), -body.angle);
  const outlines = body.outlines.map((outline) => ({
    ...outline,
    points: outline.points.map((point) => minus(point, center)),
  }));
  const zoom = PATH_RADIUS / body.radius;
  return {
    outlines,
    center,
    radius: body.radius,
    thickness: thicknessOf(outlines),
    paths: pathsOf(outlines, zoom),
    zoom,
  };
}

const figures = new WeakMap<Body, Figure | undefined>();

/** Nothing for a disc. */
export function figureOf(body: Body): Figure | undefined {
  if (!figures.has(body)) figures.set(body, measure(body));
  return figures.get(body);
}

/** The corners of the upright box that holds it once it has turned, from its centre of mass. */
export function extentOf({ outlines }: Figure, angle: number): [low: Vec2, high: Vec2] {
  const low = { x: Infinity, y: Infinity };
  const high = { x: -Infinity, y: -Infinity };
  for (const { points, rounding } of outlines) {
    for (const point of points) {
      const at = rotated(point, angle);
      for (const axis of ["x", "y"] as const) {
        low[axis] = Math.min(low[axis], at[axis] - rounding);
        high[axis] = Math.max(high[axis], at[axis] + rounding);
      }
    }
  }
  return [low, high];
}
