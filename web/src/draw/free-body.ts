// Free-body diagrams, as src/draw/free_body.cpp draws them. Lengths here are in points.
import type { Body, BodyForce, BodyForceType, Vec2, World } from "../index.js";
import { drawVeil, isFree, type DrawnBodies } from "./bodies.js";
import type { Key } from "./captions.js";
import { minus } from "./figure.js";
import { Gauge } from "./gauges.js";
import type { Anchor, Labels } from "./labels.js";
import { boxOf } from "./names.js";
import { brief, withUnit } from "./numbers.js";
import * as palette from "./palette.js";
import type { Pen } from "./pen.js";

const MOST_DIAGRAMS = 12;
/** The greatest. */
const MOST_FORCES_ON_A_BODY = 12;
const MOST_LINKS_AVOIDED = 64;

/** The arrow for a force at the top of the scale. */
const FULL_FORCE = 110;
/** A longer arrow, such as that of a blow, is cut to this and drawn with a gap. */
const LONGEST = 2 * FULL_FORCE;
const SLIGHTEST = 0.2;
const WIDTH = 2.4;
const CASING = 1.8;
const BETWEEN_ARROWS = 7;
const GAP = 10;

const KINDS: Record<BodyForceType, { hue: palette.Rgba; name?: string; mayJerk?: true }> = {
  weight: { hue: palette.CORNFLOWER },
  normal: { hue: palette.MINT, mayJerk: true },
  friction: { hue: palette.CORAL, mayJerk: true },
  tension: { hue: palette.AMBER, mayJerk: true },
  joint: { hue: palette.VIOLET, mayJerk: true },
  applied: { hue: palette.ROSE, mayJerk: true },
  drag: { hue: palette.ROSE },
  fluid: { hue: palette.SKY },
  wind: { hue: palette.LIME },
  attractor: { hue: palette.AMBER },
  gravitation: { hue: palette.CORNFLOWER },
  electric: { hue: palette.AMBER },
  magnetic: { hue: palette.VIOLET },
  coulomb: { hue: palette.LIME, name: "Coulomb" },
  lennard_jones: { hue: palette.ROSE, name: "Lennard-Jones" },
  formula: { hue: palette.SKY, name: "force" },
};
const ORDER = Object.keys(KINDS);

interface Arrow {
  type: BodyForceType;
  size: number;
  /** Of action. */
  point: Vec2;
  /** Beside that, if another arrow runs along it. */
  foot: Vec2;
  way: Vec2;
  span: number;
  isCut: boolean;
}

const sizeOf = ({ force }: BodyForce) => Math.hypot(force.x, force.y);

const placeOn = ({ foot, way }: Arrow, along: number, aside = 0): Vec2 => ({
  x: foot.x + way.x * along - way.y * aside,
  y: foot.y + way.y * along + way.x * aside,
});

/** Whether one would hide a part of the other. */
function runTogether({ foot, way, span }: Arrow, other: Arrow): boolean {
  const arms = [0, other.span].map((along) => minus(placeOn(other, along), foot));
  const alongs = arms.map(({ x, y }) => x * way.x + y * way.y);
  const shared = Math.min(Math.max(...alongs), span) - Math.max(Math.min(...alongs), 0);
  const isBeside = ({ x, y }: Vec2) => Math.abs(way.x * y - way.y * x) < BETWEEN_ARROWS / 2;
  return arms.every(isBeside) && shared > BETWEEN_ARROWS / 2;
}

/** As for the weight and the normal force of a body at rest. The earlier one keeps its place. */
function stepAside(arrow: Arrow, earlier: Arrow[]): Arrow {
  const lanes = [0, 1, -1, 2, -2].map((lane) => ({
    ...arrow,
    foot: placeOn(arrow, 0, lane * BETWEEN_ARROWS),
  }));
  return lanes.find((moved) => !earlier.some((other) => runTogether(moved, other))) ?? arrow;
}

function drawArrow(sheet: Pen, arrow: Arrow): void {
  const { point, foot, span, isCut } = arrow;
  const head = Math.min(3.5 + 3 * WIDTH, span / 2);
  const line = (...places: Vec2[]) => sheet.path(places.flatMap(({ x, y }) => [x, y]));
  const paint = (color: palette.Rgba, more: number) => {
    line(point, foot).stroke(1 + more, color);
    const [before, after] = isCut ? [(span - GAP) / 2, (span + GAP) / 2] : [0, 0];
    line(foot, placeOn(arrow, before)).stroke(WIDTH + more, color);
    line(placeOn(arrow, after), placeOn(arrow, span - head)).stroke(WIDTH + more, color);
    for (const end of isCut ? [before, after] : []) {
      line(placeOn(arrow, end - GAP / 4, -GAP / 2), placeOn(arrow, end + GAP / 4, GAP / 2));
      sheet.stroke(WIDTH / 2 + more, color);
    }
    const tip = placeOn(arrow, span);
    line(tip, ...[1, -1].map((side) => placeOn(arrow, span - head, 0.42 * side * head)), tip);
    if (more > 0) sheet.stroke(more, color);
    sheet.fill(color);
    sheet.circle(point.x, point.y, WIDTH + more / 2).fill(color);
  };
  paint(palette.faded(sheet.ground, 0.84), CASING);
  paint(palette.legibleOn(sheet.ground, KINDS[arrow.type].hue), 0);
}

function anchorsOf(arrow: Arrow): Anchor[] {
  const { way, span } = arrow;
  const sides = way.y > 0 ? [-1, 1] : [1, -1]; // The right one first.
  const beside = (along: number, aside: number) =>
    sides.map((side): Anchor => [
      placeOn(arrow, along, side * aside),
      { x: -side * way.y, y: side * way.x },
    ]);
  const tip = placeOn(arrow, span);
  const slanted = sides.map((side): Anchor => [
    tip,
    { x: way.x - side * way.y, y: way.y + side * way.x },
  ]);
  return [[tip, way], ...beside(span - 6, 4), ...slanted, ...beside(span / 2, 2)];
}

function avoidLinksAndWalls({ linkCount, links, walls }: World, pen: Pen, labels: Labels): void {
  const lines = [
    ...(linkCount > MOST_LINKS_AVOIDED ? [] : links).map(({ segment }) => [
      segment.from,
      segment.to,
    ]),
    ...walls.map(({ points }) => (points.length > MOST_LINKS_AVOIDED ? [] : points)),
  ];
  for (const line of lines.slice(0, 2 * MOST_LINKS_AVOIDED)) {
    const places = line.map((at) => pen.toPoints(at));
    for (let end = 1; end < places.length; end++) labels.avoidLine(places[end - 1], places[end]);
  }
}

/** An arrow for each force on the first few named bodies, from its point of action, all to one scale. */
export class FreeBodies {
  #gauge = new Gauge();
  #diagrams: { index: number; body: Body; forces: BodyForce[] }[] = [];
  #arrows: Arrow[] = [];

  /** To be called first in each frame. It starts afresh once the overlay is off. */
  measure(world: World): Key[] {
    this.#diagrams = [];
    if (!world.overlays.forces) {
      this.#gauge = new Gauge();
      return [];
    }
    for (const [index, body] of world.bodies.entries()) {
      if (!body.name || !isFree(body)) continue;
      const greatest = body.forces.sort((a, b) => sizeOf(b) - sizeOf(a));
      // In an order that does not change from step to step.
      const forces = greatest
        .slice(0, MOST_FORCES_ON_A_BODY)
        .sort((a, b) => ORDER.indexOf(a.type) - ORDER.indexOf(b.type));
      if (this.#diagrams.push({ index, body, forces }) === MOST_DIAGRAMS) break;
    }
    if (this.#diagrams.length === 0)
      return [{ caption: "forces are shown on bodies that have names" }];

    const all = this.#diagrams.flatMap(({ forces }) => forces);
    for (const force of all) if (!KINDS[force.type].mayJerk) this.#gauge.raiseTo(sizeOf(force));
    this.#gauge.observe(Math.max(0, ...all.map(sizeOf)), world.steps);
    const caption = `scale: force ${withUnit(brief(this.#gauge.top), world.unitNames().force)}`;
    return [{ caption, arrow: { span: FULL_FORCE, width: WIDTH } }];
  }

  drawVeils(pen: Pen, bodies: DrawnBodies): void {
    for (const { index } of this.#diagrams) drawVeil(pen, bodies, index);
  }

  drawArrows(pen: Pen, bodies: DrawnBodies, labels: Labels): void {
    this.#arrows = this.#diagrams.flatMap(({ index, body, forces }) => {
      // Between steps the body is drawn behind its place.
      const [x, y] = bodies.centers.subarray(2 * index);
      const lead = minus(body.center, { x, y });
      const arrows: Arrow[] = [];
      for (const force of forces) {
        const arrow = this.#arrowOf(pen, { ...force, at: minus(force.at, lead) });
        if (arrow) arrows.push(stepAside(arrow, arrows));
      }
      labels.avoidShape(boxOf(pen, bodies, index));
      return arrows;
    });
    const sheet = pen.upright();
    for (const arrow of this.#arrows) {
      drawArrow(sheet, arrow);
      labels.avoidLine(arrow.foot, placeOn(arrow, arrow.span));
      const { x, y } = placeOn(arrow, arrow.span - 4);
      labels.reserve([
        { x: x - 4, y: y - 4 },
        { x: x + 4, y: y + 4 },
      ]);
    }
    pen.resume();
  }

  /** Each arrow's kind, and its size to three figures. */
  addLabels(world: World, pen: Pen, labels: Labels): void {
    if (this.#arrows.length === 0) return;
    avoidLinksAndWalls(world, pen, labels);
    const unit = world.unitNames().force;
    for (const arrow of this.#arrows) {
      const { hue, name = arrow.type } = KINDS[arrow.type];
      const size = withUnit(brief(Number(arrow.size.toPrecision(3))), unit);
      labels.add(`${name} ${size}`, anchorsOf(arrow), palette.legibleOn(pen.ground, hue));
    }
  }

  #arrowOf(pen: Pen, force: BodyForce): Arrow | undefined {
    const [size, point] = [sizeOf(force), pen.toPoints(force.at)];
    const span = (FULL_FORCE * size) / this.#gauge.top;
    const isInView = point.x >= 0 && point.y >= 0 && point.x <= pen.size.x && point.y <= pen.size.y;
    if (!(span >= SLIGHTEST) || !isInView) return undefined;
    const way = pen.heading(force.force);
    const isCut = span > LONGEST;
    return { type: force.type, size, point, foot: point, way, span: isCut ? LONGEST : span, isCut };
  }
}
