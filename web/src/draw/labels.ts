// Finds places for labels, as src/draw/labels.cpp does. Lengths here are in points.
import type { Vec2 } from "../index.js";
import { clamp, type Rgba } from "./palette.js";
import type { Pen } from "./pen.js";

const SIZE = 12;
const [ASCENT, DESCENT] = [10, 3];
const GAP = 3;

/** Of trying each anchor, each time from farther off. */
const ROUNDS = 3;

// Each square point of a thing that is covered costs its weight.
const WEIGHT_OF_TEXT = 3;
const WEIGHT_OF_SHAPE = 0.25;
const COST_OF_LATER_ANCHOR = 2;
// For each point.
const COST_OF_GAP = 4;
const COST_OF_SHIFT = 1.5;
const COST_OF_CROSSING = 4;

export type Extent = [low: Vec2, high: Vec2];

/** A label may stand beside that place, on that side. */
export type Anchor = [at: Vec2, way: Vec2];

const overlap = ([low, high]: Extent, [otherLow, otherHigh]: Extent, axis: "x" | "y") =>
  Math.max(0, Math.min(high[axis], otherHigh[axis]) - Math.max(low[axis], otherLow[axis]));

function lengthWithin([low, high]: Extent, from: Vec2, to: Vec2): number {
  let [enters, leaves] = [0, 1];
  for (const axis of ["x", "y"] as const) {
    const [a, b] = [low, high].map((side) => (side[axis] - from[axis]) / (to[axis] - from[axis]));
    [enters, leaves] = [Math.max(enters, Math.min(a, b)), Math.min(leaves, Math.max(a, b))];
  }
  return leaves > enters ? (leaves - enters) * Math.hypot(to.x - from.x, to.y - from.y) : 0;
}

/** Each label goes where it covers least of what came before, and stays within the canvas. */
export class Labels {
  readonly #pen: Pen;
  readonly #obstacles: { box: Extent; weight: number }[] = [];
  readonly #lines: [Vec2, Vec2][] = [];
  readonly #placed: (() => void)[] = [];

  /** The pen is an upright one. */
  constructor(pen: Pen) {
    this.#pen = pen;
  }

  /** For other text. */
  reserve(box: Extent): void {
    this.#obstacles.push({ box, weight: WEIGHT_OF_TEXT });
  }

  avoidShape(box: Extent): void {
    this.#obstacles.push({ box, weight: WEIGHT_OF_SHAPE });
  }

  avoidLine(from: Vec2, to: Vec2): void {
    this.#lines.push([from, to]);
  }

  /** The anchors are in order of preference. */
  add(text: string, anchors: Anchor[], color?: Rgba): void {
    const [pen, style] = [this.#pen, { size: SIZE, align: "center", color } as const];
    const words = pen.elided(text, pen.size.x - 2 * GAP, style);
    const half = { x: pen.widthOf(words, style) / 2, y: (ASCENT + DESCENT) / 2 };
    let best = { cost: Infinity, box: [half, half] as Extent };
    for (let rank = 0; rank < ROUNDS * anchors.length; rank++) {
      if (best.cost <= COST_OF_LATER_ANCHOR * rank) break;
      const [at, way] = anchors[rank % anchors.length];
      const farther = ASCENT * Math.floor(rank / anchors.length);
      const longer = Math.max(Math.abs(way.x), Math.abs(way.y));
      const [[x, shiftX], [y, shiftY]] = (["x", "y"] as const).map((axis) => {
        const reach = half[axis] + GAP;
        const wanted = at[axis] + ((reach + farther) * way[axis]) / longer;
        const held = clamp(wanted, reach, pen.size[axis] - reach);
        return [held, held - wanted];
      });
      const box: Extent = [
        { x: x - half.x, y: y - half.y },
        { x: x + half.x, y: y + half.y },
      ];
      const cost =
        COST_OF_LATER_ANCHOR * rank +
        COST_OF_GAP * farther +
        COST_OF_SHIFT * Math.hypot(shiftX, shiftY) +
        this.#cost(box);
      if (cost < best.cost) best = { cost, box };
    }
    this.reserve(best.box);
    this.#placed.push(() => {
      pen.text(words, best.box[0].x + half.x, best.box[1].y - DESCENT, style);
    });
  }

  /** Over all shapes. */
  draw(): void {
    this.#pen.resume();
    for (const draw of this.#placed) draw();
  }

  #cost(label: Extent): number {
    let cost = 0;
    for (const { box, weight } of this.#obstacles) {
      cost += weight * overlap(label, box, "x") * overlap(label, box, "y");
    }
    for (const [from, to] of this.#lines) cost += COST_OF_CROSSING * lengthWithin(label, from, to);
    return cost;
  }
}
