import type { Floats, Link, LinkEnd, Vec2, World } from "../index.js";
import { isFree } from "./bodies.js";
import { figureOf } from "./figure.js";
import { clamp, inkColor, PIN_RED } from "./palette.js";
import type { Pen } from "./pen.js";

// In points.
const THINNEST = 1.2;
const THICKEST = 4;
const NARROWEST_COIL = 1.5;
const PIN_RADIUS = 5.5;
const PULLEY_RADIUS = 7;

/** More springs than this are a fabric, in which coils would be a blur. */
const MOST_COILS = 64;
/** Straight links that look alike share a path. Canvases are slow to fill a very long one. */
const MOST_IN_A_PATH = 64;

/** A rope over pulleys is drawn straight until it is this many times as long as its way. */
const SLACK = 1.002;

const [SPRING, ROD, ROPE] = [0, 1, 2];
const PIN_HEAD = 0xfde4e4ff;

type Segment = [x: number, y: number, toX: number, toY: number];

export interface LinkFacts {
  /** The larger of its bodies'. For one that is no disc, its thickness stands in. */
  radius: number;
  /** For each end: how far it lies under a body, and whether it is held in place. */
  covered: number[];
  pinned: boolean[];
  /** It ends off a body's centre, so it is drawn over the bodies. */
  inFront: boolean;
  solid: boolean;
  pulleys: readonly Vec2[];
}

export function lookAtLink(link: Link): LinkFacts {
  const { from, to } = link.ends;
  const ends = [from, to];
  const radii = ends.map(({ body }) => (body ? (figureOf(body)?.thickness ?? body.radius) : 0));
  const isOffCenter = ({ body, at }: LinkEnd) => !!body && (at.x !== 0 || at.y !== 0);
  return {
    radius: Math.max(...radii),
    covered: ends.map((end, i) => (isOffCenter(end) ? 0 : radii[i])),
    pinned: ends.map(({ body }) => !body || !isFree(body)),
    inFront: ends.some(isOffCenter),
    solid: link.solid,
    pulleys: link.type === "rope" ? link.through : [],
  };
}

/** A helix seen a little from one side, between straight leads of the given lengths. */
function coil([x, y, toX, toY]: Segment, leads: number[], radius: number, turns: number) {
  const [POINTS_IN_A_TURN, TILT] = [20, 0.42];
  const span = Math.hypot(toX - x, toY - y);
  const [alongX, alongY] = [(toX - x) / span, (toY - y) / span];
  // Under hard compression the leads give way too.
  const squeeze = Math.min(1, (0.8 * span) / (leads[0] + leads[1]));
  const [start, end] = [leads[0] * squeeze, span - leads[1] * squeeze];
  const points = [x, y];
  const count = (turns + 0.5) * POINTS_IN_A_TURN;
  for (let point = 0; point <= count; point++) {
    const share = point / count;
    const angle = (2 * Math.PI * point) / POINTS_IN_A_TURN;
    const along = start + (end - start) * share + radius * TILT * (1 - Math.cos(angle) - 2 * share);
    const aside = radius * Math.sin(angle);
    points.push(x + alongX * along - alongY * aside, y + alongY * along + alongX * aside);
  }
  return [...points, toX, toY];
}

/** The parabola of the given length that hangs from the segment's ends. */
function sag([x, y, toX, toY]: Segment, length: number, gravity: Vec2) {
  const CHORDS = 24;
  const [downX, downY] = gravity.x || gravity.y ? [gravity.x, gravity.y] : [y - toY, toX - x];
  let points: number[] = [];
  let depth = 0;
  for (let halving = 2; halving < 16; halving++) {
    const trial = depth + length / 2 ** halving;
    let total = 0;
    points = [x, y];
    for (let point = 1; point <= CHORDS; point++) {
      const share = point / CHORDS;
      const drop = (4 * trial * share * (1 - share)) / Math.hypot(downX, downY);
      const nextX = x + (toX - x) * share + downX * drop;
      const nextY = y + (toY - y) * share + downY * drop;
      total += Math.hypot(nextX - points[2 * point - 2], nextY - points[2 * point - 1]);
      points.push(nextX, nextY);
    }
    if (total <= length) depth = trial;
  }
  return points;
}

/** Each span of a slack rope sags by its share. */
function overPulleys(
  [x, y, toX, toY]: Segment,
  pulleys: readonly Vec2[],
  length: number,
  gravity: Vec2,
) {
  const stops = [{ x, y }, ...pulleys, { x: toX, y: toY }];
  const spans = stops.slice(1).map((to, i): Segment => [stops[i].x, stops[i].y, to.x, to.y]);
  const lengths = spans.map((span) => Math.hypot(span[2] - span[0], span[3] - span[1]));
  const excess = length / lengths.reduce((sum, part) => sum + part);
  return spans.flatMap((span, i) =>
    excess > SLACK && lengths[i] > 0 ? sag(span, excess * lengths[i], gravity) : span,
  );
}

/** The links as one frame shows them. */
export class LinkPicture {
  readonly #world: World;
  readonly #pen: Pen;
  readonly #facts: LinkFacts[];
  readonly #colors: Uint32Array;
  readonly #segments: Floats;
  readonly #types: Uint8Array;
  readonly #rests: Floats;
  readonly #thicknesses: Floats;
  readonly #coils: boolean;

  constructor(world: World, pen: Pen, blend: number, facts: LinkFacts[], colors: Uint32Array) {
    this.#world = world;
    this.#pen = pen;
    this.#facts = facts;
    this.#colors = colors;
    this.#segments = world.readLinkSegments(null, blend);
    this.#types = world.readLinkTypes();
    this.#rests = world.readLinkRestLengths();
    this.#thicknesses = world.readLinkThicknesses();
    this.#coils = this.#types.filter((type) => type === SPRING).length <= MOST_COILS;
  }

  /** Either those that lie in front of the bodies, or the rest. */
  drawLinks(inFront: boolean): void {
    const [pen, segments] = [this.#pen, this.#segments];
    const { size, bounds, overlays } = this.#world;
    let [count, openWidth, openColor] = [0, 0, 0];
    const close = () => {
      if (count > 0) pen.stroke(openWidth, openColor);
      pen.context.beginPath();
      count = 0;
    };
    const add = (i: number, segment: Segment) => {
      const [points, natural] = this.#shape(i, segment);
      // Colour is hard to read from a hair.
      const drawn =
        clamp(natural, THINNEST * pen.point, THICKEST * pen.point) * (overlays.tension ? 1.4 : 1);
      const width = Math.max(this.#thicknesses[i], drawn);
      if (width !== openWidth || this.#colors[i] !== openColor || count === MOST_IN_A_PATH) close();
      pen.trace(points);
      openWidth = width;
      openColor = this.#colors[i];
      count++;
    };
    this.#facts.forEach((facts, i) => {
      if (facts.inFront !== inFront) return;
      const [x, y] = [segments[4 * i], segments[4 * i + 1]];
      const [toX, toY] = [segments[4 * i + 2], segments[4 * i + 3]];
      add(i, [x, y, toX, toY]);
      if (bounds.type !== "wrap") return;
      const [dx, dy] = [size.x * Math.floor(toX / size.x), size.y * Math.floor(toY / size.y)];
      if (dx || dy) add(i, [x - dx, y - dy, toX - dx, toY - dy]);
    });
    close();
  }

  /** And pulleys. */
  drawPins(): void {
    const pen = this.#pen;
    const full = PIN_RADIUS * pen.point;
    this.#facts.forEach(({ pinned, pulleys }, i) => {
      for (const { x, y } of pulleys) {
        pen.circle(x, y, PULLEY_RADIUS * pen.point).fill(pen.ground);
        pen.stroke(2 * pen.point, inkColor(pen.ground));
        pen.circle(x, y, 0.5 * full).fill(PIN_RED);
      }
      for (let end = 0; end < 2; end++) {
        if (!pinned[end]) continue;
        const [x, y] = this.#segments.subarray(4 * i + 2 * end);
        // In a fine mesh, pins shrink so as not to run together.
        const radius = clamp(0.3 * this.#rests[i] || full, full / 3, full);
        pen.circle(x, y, radius).fill(PIN_RED);
        pen.circle(x, y, 0.36 * radius).fill(PIN_HEAD);
      }
    });
  }

  #shape(i: number, segment: Segment): [points: number[], width: number] {
    const { radius, covered, solid, pulleys } = this.#facts[i];
    const [type, rest] = [this.#types[i], this.#rests[i]];
    if (type === ROD) return [segment, radius / 7];
    if (pulleys.length > 0) {
      return [overPulleys(segment, pulleys, rest, this.#world.gravity.copy()), radius / 12];
    }

    // A solid link is drawn as the straight thing that bodies hit.
    const span = solid ? 0 : Math.hypot(segment[2] - segment[0], segment[3] - segment[1]);
    if (span > 0 && type === SPRING && this.#coils) {
      const nominal = Math.max(rest, 4 * radius);
      const girth = Math.min(nominal / 12, 0.85 * radius);
      if (girth >= NARROWEST_COIL * this.#pen.point) {
        const leads = covered.map((length) => length + girth);
        return [coil(segment, leads, girth, Math.floor(clamp(nominal / girth, 5, 15))), girth / 7];
      }
    }
    const slack = span > 0 && type === ROPE && rest - span > 0.2 * this.#pen.point;
    return [slack ? sag(segment, rest, this.#world.gravity.copy()) : segment, radius / 12];
  }
}
