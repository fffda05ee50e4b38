import type { Body, Floats, Vec2, World } from "../index.js";
import { drawChargeSign } from "./fields.js";
import { chordsOf, edgeOf, extentOf, figureOf, type Figure } from "./figure.js";
import * as palette from "./palette.js";
import type { Pen } from "./pen.js";
import { splat } from "./splat.js";
import { markBelt, markOneWay } from "./surfaces.js";

// Radii, in points. A planet among its orbits is far smaller than these, and should still show.
const SMALLEST_IN_A_CROWD = 0.8;
const SMALLEST_AMONG_FEW = 2;
const SMALLEST_CHARGE_AMONG_FEW = 5.5;
const LARGEST_SIGN = 6;
const SMALLEST_WITH_HALO = 4;
const SMALLEST_WITH_VEIL = 10;
const SMALLEST_WITH_SPOKE = 3;
const SMALLEST_WITH_SPOKE_IN_A_CROWD = 8;

// In points.
const THINNEST_PLATE = 1.2;
/** Boxes touch along whole sides, so without a halo a stack of one colour would be one blot. */
const HALO = 2;
const OUTLINE = 1.1;

/** How much of a body it hides. */
const VEIL = 0.69;

const FEW = 32;
/** From this many discs on, painting pixels is faster than filling paths. */
const CROWD = 1000;
/** Unless they cover the canvas more often than this. */
const MOST_COVER = 4;
const FEWEST_LINKS_IN_A_FABRIC = 16;

const HUES = palette.HUES.map(palette.css);

export const isFree = (body: Body) => !body.fixed && !body.driven;

/** The bodies that can move or, of too many, the first that have names, or failing any the first. */
export function leadingBodies(bodies: readonly Body[], most: number): Body[] {
  const moving = bodies.filter((body) => !body.fixed);
  const named = moving.length > most ? moving.filter((body) => body.name) : [];
  return (named.length > 0 ? named : moving).slice(0, most);
}

export interface BodyFacts {
  /** Neither takes its turn in the palette. The nodes of a fabric are all one colour. */
  role: "scenery" | "fabric" | undefined;
  turns: boolean;
  figure: Figure | undefined;
  /** Of a compound with colours of its own, before any fading. */
  fullOpacity: number;
  sensor: boolean;
  charge: number;
  surfaceSpeed: number;
  oneWay: Vec2 | null;
}

export function lookAtBody(body: Body, linkCount: number): BodyFacts {
  const { fixed } = body;
  const links = linkCount < FEWEST_LINKS_IN_A_FABRIC ? 0 : body.links.length;
  // A body that is driven with no motion is a paddle.
  const scenery = fixed || (body.driven && body.motion.length === 0);
  const figure = figureOf(body);
  const color = figure?.paths.some((path) => path.color !== undefined) ? body.color : null;
  return {
    figure,
    sensor: body.sensor,
    charge: body.charge,
    surfaceSpeed: body.surfaceSpeed,
    oneWay: body.oneWay,
    fullOpacity: color ? palette.rgba(color) & 255 : 255,
    role: scenery ? "scenery" : links > 1 || (links === 1 && !body.name) ? "fabric" : undefined,
    turns: body.spin !== 0 || (body.friction > 0 && body.rotates && !fixed),
  };
}

/** The bodies as one frame shows them, in the order of `world.bodies`. */
export interface DrawnBodies {
  /** Of mass. */
  centers: Floats;
  angles: Floats;
  /** Of a disc, or of the circle that holds any other body. */
  radii: Floats;
  colors: Uint32Array;
  /** Whether those go before the colours of a compound's shapes. */
  bySpeed: boolean;
  facts: BodyFacts[];
}

export function readBodies(world: World, pen: Pen, blend: number, facts: BodyFacts[]): DrawnBodies {
  const { bodies } = world;
  const [centers, angles] = [world.readCenters(null, blend), world.readAngles(null, blend)];
  const radii = world.readDrawnRadii(null, blend);
  const colors = palette.pack(world.readDrawnColors(null, HUES, blend));
  let own: Uint32Array | undefined;
  for (let i = 0; i < radii.length; i++) {
    const standsOut = radii.length <= FEW && !bodies[i].pulse;
    const amongFew = facts[i].charge ? SMALLEST_CHARGE_AMONG_FEW : SMALLEST_AMONG_FEW;
    const smallest = standsOut ? amongFew : SMALLEST_IN_A_CROWD;
    radii[i] = Math.max(radii[i], smallest * pen.point);
    const { role, sensor } = facts[i];
    if (role && !(own ??= palette.pack(world.readColors()))[i]) {
      const still = sensor ? palette.MINT : palette.wallColor(pen.ground);
      const plain = role === "fabric" ? palette.SKY : still;
      colors[i] = palette.withAlpha(plain, colors[i] & 255);
    }
  }
  return { centers, angles, radii, colors, bySpeed: world.overlays.speed, facts };
}

function drawRim(pen: Pen, x: number, y: number, radius: number, color: palette.Rgba): void {
  const width = OUTLINE * pen.point;
  pen.circle(x, y, radius - width / 2).stroke(width, color);
}

/** A veil with a dashed edge, through which its overlaps show. */
function drawSensor(pen: Pen, color: palette.Rgba, path?: Path2D): void {
  pen.fill(palette.faded(color, 0.18), path);
  pen.dashes(1.5 * pen.point, color, 9 * pen.point, path);
}

/** Under the transform of the body's frame. */
function markSurface(pen: Pen, { radii, facts }: DrawnBodies, i: number, time: number) {
  const { figure, surfaceSpeed, oneWay } = facts[i];
  if (surfaceSpeed) {
    const edges = figure?.outlines.map(edgeOf) ?? [chordsOf(0, 0, radii[i])];
    for (const edge of edges) markBelt(pen, edge, surfaceSpeed, time);
  }
  if (!oneWay) return;
  // Through the middle, and across the direction.
  const angle = Math.atan2(oneWay.x, -oneWay.y);
  const [low, high] = figure ? extentOf(figure, -angle).map(({ x }) => x) : [-radii[i], radii[i]];
  const line = [low, high].flatMap((end) => [end * Math.cos(angle), end * Math.sin(angle)]);
  markOneWay(pen, line, oneWay);
}

/** Likewise. */
function drawFigure(pen: Pen, figure: Figure, bodies: DrawnBodies, i: number): void {
  const { role, fullOpacity, sensor } = bodies.facts[i];
  const hasOwnColors = !bodies.bySpeed || role === "scenery";
  // A shape's own colour fades as its body's does.
  const fading = Math.min((bodies.colors[i] & 255) / fullOpacity, 1);
  for (const { path, color: own, thickness, isSensor } of figure.paths) {
    const color =
      own === undefined || !hasOwnColors
        ? bodies.colors[i]
        : palette.faded(own, fullOpacity > 0 ? fading : 1);
    if (sensor || isSensor) {
      drawSensor(pen, color, path);
      continue;
    }
    const shortfall = Math.max(
      THINNEST_PLATE * pen.point - thickness,
      2 * (Math.min(bodies.radii[i], SMALLEST_AMONG_FEW * pen.point) - figure.radius),
    );
    if (shortfall > 0) {
      pen.stroke(shortfall, color, path);
    } else if (pen.isOnPaper) {
      pen.stroke(2 * OUTLINE * pen.point, pen.lineColor(color), path);
    } else if (figure.radius >= SMALLEST_WITH_HALO * pen.point) {
      pen.stroke(HALO * pen.point, palette.faded(pen.ground, (0.6 * (color & 255)) / 255), path);
    }
    pen.fill(color, path);
  }
}

const isPlainDisc = ({ figure, sensor }: BodyFacts) => !figure && !sensor;

/** Paints the discs as pixels, if that is the faster way. Returns whether it did. */
function splatCrowd(pen: Pen, { centers, radii, colors, facts }: DrawnBodies): boolean {
  const { width, height } = pen.context.canvas;
  let [count, area] = [0, 0];
  for (let i = 0; i < radii.length; i++) {
    if (!isPlainDisc(facts[i])) continue;
    count++;
    area += Math.PI * (radii[i] * pen.scale) ** 2;
  }
  if (count < CROWD || area >= MOST_COVER * width * height) return false;
  const ofDiscs =
    count === radii.length ? radii : radii.map((r, i) => (isPlainDisc(facts[i]) ? r : 0));
  splat(pen, centers, ofDiscs, colors);
  return true;
}

export function drawBodies(world: World, pen: Pen, bodies: DrawnBodies, time: number): void {
  const { centers, angles, radii, colors, facts } = bodies;
  const splatted = splatCrowd(pen, bodies);

  const spoked = pen.point * (splatted ? SMALLEST_WITH_SPOKE_IN_A_CROWD : SMALLEST_WITH_SPOKE);
  const drawShaped = (i: number, figure: Figure, x: number, y: number) => {
    pen.inFrame(x, y, angles[i], figure.zoom, () => {
      drawFigure(pen, figure, bodies, i);
    });
  };
  const drawDisc = (i: number, x: number, y: number, filled: boolean) => {
    const radius = radii[i];
    if (!filled) pen.circle(x, y, radius).fill(colors[i]);
    if (radius < spoked) return;
    if (pen.isOnPaper) drawRim(pen, x, y, radius, pen.lineColor(colors[i]));
    if (angles[i] === 0 && !facts[i].turns) return;
    const [dx, dy] = [radius * Math.cos(angles[i]), radius * Math.sin(angles[i])];
    pen.path([x + 0.1 * dx, y + 0.1 * dy, x + 0.72 * dx, y + 0.72 * dy]);
    pen.stroke(0.2 * radius, palette.markColor(colors[i]));
  };
  const drawMarks = (i: number, x: number, y: number) => {
    pen.inFrame(x, y, angles[i], pen.scale, () => {
      markSurface(pen, bodies, i, time);
    });
  };
  const draw = (i: number, x: number, y: number, filled: boolean) => {
    const { figure, sensor, surfaceSpeed, oneWay } = facts[i];
    if (figure) drawShaped(i, figure, x, y);
    else if (sensor) drawSensor(pen.circle(x, y, radii[i]), colors[i]);
    else drawDisc(i, x, y, filled);
    if (surfaceSpeed || oneWay) drawMarks(i, x, y);
  };

  const { size } = world;
  const wraps = world.bounds.type === "wrap";
  const shiftFor = (at: number, radius: number, end: number) =>
    at < radius ? end : at > end - radius ? -end : 0;
  for (let i = 0; i < radii.length; i++) {
    const x = centers[2 * i];
    const y = centers[2 * i + 1];
    draw(i, x, y, splatted);
    if (!wraps) continue;
    const dx = shiftFor(x, radii[i], size.x);
    const dy = shiftFor(y, radii[i], size.y);
    if (dx) draw(i, x + dx, y, false);
    if (dy) draw(i, x, y + dy, false);
    if (dx && dy) draw(i, x + dx, y + dy, false);
  }
}

/** Makes a body that has been drawn pale, so that arrows show on it. */
export function drawVeil(pen: Pen, bodies: DrawnBodies, i: number): void {
  const [{ figure }, [x, y]] = [bodies.facts[i], bodies.centers.subarray(2 * i)];
  if (bodies.radii[i] < SMALLEST_WITH_VEIL * pen.point) return;
  const veil = (path?: Path2D) => {
    pen.fill(palette.faded(pen.ground, VEIL), path);
    pen.stroke(1.5 * pen.point, pen.lineColor(bodies.colors[i]), path);
  };
  pen.inFrame(x, y, bodies.angles[i], figure?.zoom ?? pen.scale, () => {
    pen.circle(0, 0, bodies.radii[i]);
    for (const path of figure?.paths.map(({ path }) => path) ?? [undefined]) veil(path);
  });
  bodies.colors[i] = palette.along([bodies.colors[i], pen.ground], VEIL);
}

export function drawCharges(pen: Pen, { centers, radii, colors, facts }: DrawnBodies): void {
  facts.forEach(({ charge }, i) => {
    if (charge === 0 || radii[i] < SMALLEST_WITH_SPOKE * pen.point) return;
    const radius = Math.min(0.55 * radii[i], LARGEST_SIGN * pen.point);
    drawChargeSign(pen, { x: centers[2 * i], y: centers[2 * i + 1] }, radius, charge, colors[i]);
  });
}

/** A pale likeness of a body as it once stood, in its own colours unless it is given one. */
export function drawImage(
  pen: Pen,
  bodies: DrawnBodies,
  i: number,
  { center: { x, y }, angle }: { center: Vec2; angle: number },
  given?: palette.Rgba,
): void {
  const { figure } = bodies.facts[i];
  const edge = (color: palette.Rgba) => palette.faded(pen.lineColor(color), 0.8);
  if (!figure) {
    const color = given ?? bodies.colors[i];
    pen.circle(x, y, bodies.radii[i]).fill(palette.faded(color, 1 / 4));
    drawRim(pen, x, y, bodies.radii[i], edge(color));
    return;
  }
  pen.inFrame(x, y, angle, figure.zoom, () => {
    for (const { path, color: own } of figure.paths) {
      const color = given ?? own ?? bodies.colors[i];
      pen.fill(palette.faded(color, 1 / 4), path);
      pen.stroke(OUTLINE * pen.point, edge(color), path);
    }
  });
}

/** A ring about a disc, or a line along the edge of any other body. */
export function markBody(pen: Pen, { centers, angles, radii, facts }: DrawnBodies, i: number) {
  const [x, y] = centers.subarray(2 * i);
  const ink = palette.inkColor(pen.ground);
  const { figure } = facts[i];
  if (!figure) {
    pen.circle(x, y, radii[i] + 5 * pen.point).stroke(1.5 * pen.point, ink);
    return;
  }
  pen.inFrame(x, y, angles[i], figure.zoom, () => {
    for (const { path } of figure.paths) pen.stroke(2 * pen.point, ink, path);
  });
}
