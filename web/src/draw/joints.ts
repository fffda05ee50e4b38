import type { Body, Joint, JointType, LinkEnd, Segment, Vec2, World } from "../index.js";
import type { DrawnBodies } from "./bodies.js";
import { extentOf, figureOf, minus, rotated } from "./figure.js";
import {
  clamp,
  driveColor,
  inkColor,
  PIN_RED,
  rgba,
  SKY,
  wallColor,
  type Rgba,
} from "./palette.js";
import type { Pen } from "./pen.js";

// In points.
const LARGEST_MARK = 6;
const SMALLEST_MARK = 2.5;

// In radii of a joint's mark.
const LINE = 0.3;
const MOTOR_RADIUS = 2;
/** So that it shows behind a hinge. */
const BLOCK_HALF_LENGTH = 1.8;
/** On each side of the block, where no limits say how long it is. */
const OPEN_RAIL = 6;
const SHORTEST_STRUT = 5;

const ZIGZAGS = 6;
const TEETH = 8;

/** From back to front. */
const LAYERS: JointType[][] = [["gear"], ["slider"], ["hinge", "weld", "wheel"]];

const ORIGIN = { x: 0, y: 0 };
const ALONG_X = { x: 1, y: 0 };

interface End {
  body: Body | null;
  /** From the joint's place to the centre of mass, in the body's frame. */
  toCenter: Vec2;
  /** How far at least that place lies off the body. */
  gap: number;
  /** A disc's radius stands in for it. */
  thickness: number;
}

export interface JointFacts {
  type: JointType;
  color: Rgba | undefined;
  limits: readonly [least: number, most: number] | null;
  /** Which way its motor drives it: -1, 1, or 0 for one that holds it. */
  drive: number | undefined;
  from: End;
  to: End;
}

function driveOf(joint: Joint, type: JointType): number | undefined {
  const { motor } = joint;
  if (!motor) return undefined;
  const { speed, target } = motor;
  if (target === null) return Math.sign(speed ?? 0);
  const left = target - (type === "slider" ? joint.offset : joint.angle);
  // A servo that has arrived would flicker between the two ways.
  const span = type === "slider" ? (joint.ends.to.body?.radius ?? 0) : 1;
  return Math.abs(left) > span / 100 ? Math.sign(left) : 0;
}

function lookAtEnd({ body, at }: LinkEnd): End {
  if (!body) return { body, toCenter: ORIGIN, gap: 0, thickness: Infinity };
  const figure = figureOf(body);
  const toCenter = minus(figure?.center ?? ORIGIN, at);
  const gap = Math.hypot(toCenter.x, toCenter.y) - body.radius;
  if (!figure) return { body, toCenter, gap, thickness: body.radius };
  const [low, high] = extentOf(figure, 0);
  const [x, y] = [-toCenter.x, -toCenter.y];
  const offBox = Math.hypot(x - clamp(x, low.x, high.x), y - clamp(y, low.y, high.y));
  return { body, toCenter, gap: Math.max(gap, offBox), thickness: figure.thickness };
}

export function lookAtJoint(joint: Joint): JointFacts {
  const { type, color, limits, ends } = joint;
  return {
    type,
    color: color ? rgba(color) : undefined,
    limits,
    drive: driveOf(joint, type),
    from: lookAtEnd(ends.from),
    to: lookAtEnd(ends.to),
  };
}

const ahead = (at: Vec2, way: Vec2, along: number, aside = 0) => [
  at.x + way.x * along - way.y * aside,
  at.y + way.y * along + way.x * aside,
];

/** Where a joint is in one frame. */
interface Pose extends Segment {
  axis: Vec2;
  /** Of its two bodies. */
  angles: Record<"from" | "to", number>;
}

/** One joint's mark, as src/draw/joints.cpp draws it. */
class Mark {
  readonly #pen: Pen;
  readonly #facts: JointFacts;
  readonly #pose: Pose;
  readonly #radius: number;
  readonly #color: Rgba;
  /** As a link's pin is, whatever holds a body to the ground is red. */
  readonly #core: Rgba;

  constructor(pen: Pen, facts: JointFacts, pose: Pose) {
    this.#pen = pen;
    this.#facts = facts;
    this.#pose = pose;
    const room = Math.min(facts.from.thickness, facts.to.thickness);
    this.#radius = clamp(0.6 * room, SMALLEST_MARK * pen.point, LARGEST_MARK * pen.point);
    this.#color = facts.color ?? inkColor(pen.ground);
    this.#core = facts.from.body ? this.#color : PIN_RED;
  }

  get type(): JointType {
    return this.#facts.type;
  }

  /** Itself, and its copies across the edges of wrapping bounds of that size. */
  wrapped(size: Vec2): Mark[] {
    const { from, to } = this.#pose;
    const ways = [minus(to, from), this.#facts.from.toCenter, this.#facts.to.toCenter];
    const reach = ways.reduce((sum, { x, y }) => sum + Math.hypot(x, y), OPEN_RAIL * this.#radius);
    const shifts = (at: number, span: number) =>
      [0, -span, span].filter((shift) => at - shift > -reach && at - shift < span + reach);
    return shifts(to.x, size.x).flatMap((x) =>
      shifts(to.y, size.y).map((y) => {
        const places = { from: minus(from, { x, y }), to: minus(to, { x, y }) };
        return new Mark(this.#pen, this.#facts, { ...this.#pose, ...places });
      }),
    );
  }

  /** They lead to a body that the joint lies off. A rail or a strut does so for `from`. */
  arms(): void {
    const { type, color = wallColor(this.#pen.ground) } = this.#facts;
    if (type === "gear") return;
    for (const end of ["from", "to"] as const) {
      if (end === "from" && type !== "hinge" && type !== "weld") continue;
      if (this.#facts[end].gap <= this.#radius) continue;
      const [{ x, y }, way] = [this.#pose[end], this.#toCenter(end)];
      this.#pen.path([x, y, x + way.x, y + way.y]).stroke(1.5 * LINE * this.#radius, color);
    }
  }

  select(): void {
    const [pen, { from, to }] = [this.#pen, this.#pose];
    for (const { x, y } of this.type === "gear" ? [from, to] : [to]) {
      pen.circle(x, y, this.#radius + 5 * pen.point).casedStroke(2 * pen.point, SKY);
    }
  }

  hinge(): void {
    const { x, y } = this.#pose.to;
    this.#tether();
    this.#ring();
    this.#pen.circle(x, y, 0.45 * this.#radius).fill(this.#core);
    this.#turningMotor();
  }

  weld(): void {
    this.#tether();
    this.#block(rotated(ALONG_X, this.#pose.angles.to), 0.75, 0.75);
  }

  slider(): void {
    const [pen, radius, { limits, drive }] = [this.#pen, this.#radius, this.#facts];
    const { from, to, axis } = this.#pose;
    const offset = this.#along(minus(to, from));
    const [least, most] = limits ?? [Math.min(offset, 0), Math.max(offset, 0)];
    // A stop stands where the block's end comes to rest against it.
    const beyond = (limits ? BLOCK_HALF_LENGTH + LINE : OPEN_RAIL) * radius;
    const ends = [least - beyond, most + beyond];
    pen.path(ends.flatMap((end) => ahead(from, axis, end)));
    for (const end of limits ? ends : []) {
      pen.trace([...ahead(from, axis, end, -radius), ...ahead(from, axis, end, radius)]);
    }
    this.#stroke();
    this.#block(axis, BLOCK_HALF_LENGTH, 0.6);
    if (drive === undefined) return;
    const [tail, tip] = [-1.5, 1.5].map((side) =>
      ahead(to, axis, side * (drive || 1) * radius, -MOTOR_RADIUS * radius),
    );
    pen.path([...tail, ...tip]);
    this.#finishMotor(tip, { x: drive * axis.x, y: drive * axis.y });
  }

  /** The strut stands on the hub, and reaches toward the body that it carries. */
  wheel(): void {
    const [radius, { from, to, axis }] = [this.#radius, this.#pose];
    const reach = this.#along(this.#toCenter("from"));
    const side = reach > radius ? 1 : -1;
    const top = side * Math.max(side * reach, SHORTEST_STRUT * radius);
    const foot = this.#along(minus(to, from)) + side * radius;
    const points = ahead(from, axis, foot);
    for (let turn = 0; turn < ZIGZAGS; turn++) {
      const share = (turn + 1) / (ZIGZAGS + 1);
      points.push(...ahead(from, axis, foot + (top - foot) * share, (-1) ** turn * 0.7 * radius));
    }
    this.#pen.path([...points, ...ahead(from, axis, top)]);
    this.#stroke();
    this.#ring();
    this.#turningMotor();
  }

  gear(): void {
    const [pen, radius, { from, to, angles }] = [this.#pen, this.#radius, this.#pose];
    pen.path([from.x, from.y, to.x, to.y]).dashes(LINE * radius, this.#color, 1.6 * radius);
    for (const end of ["from", "to"] as const) {
      const corners = Array.from({ length: 4 * TEETH + 1 }, (_, corner) => {
        const way = rotated(ALONG_X, angles[end] + (corner * Math.PI) / (2 * TEETH));
        return ahead(this.#pose[end], way, (corner % 4 < 2 ? 2 : 1.5) * radius);
      });
      pen.path(corners.flat());
      this.#stroke();
    }
  }

  #along({ x, y }: Vec2): number {
    return x * this.#pose.axis.x + y * this.#pose.axis.y;
  }

  #toCenter(end: "from" | "to"): Vec2 {
    return rotated(this.#facts[end].toCenter, this.#pose.angles[end]);
  }

  /** Shows where a joint belongs, while a body that was put elsewhere has it apart. */
  #tether(): void {
    const [radius, { from, to }] = [this.#radius, this.#pose];
    if (Math.hypot(to.x - from.x, to.y - from.y) < radius) return;
    this.#pen.path([from.x, from.y, to.x, to.y]).dashes(LINE * radius, this.#core, radius);
    this.#pen.circle(from.x, from.y, 0.35 * radius).fill(this.#core);
  }

  #ring(): void {
    this.#pen.circle(this.#pose.to.x, this.#pose.to.y, this.#radius).fill(this.#pen.ground);
    this.#stroke();
  }

  #block(way: Vec2, halfLength: number, halfWidth: number): void {
    const [along, aside, { to }] = [
      halfLength * this.#radius,
      halfWidth * this.#radius,
      this.#pose,
    ];
    const signs = [1, 1, -1, -1, 1, 1];
    const corners = signs.slice(1).map((sign, i) => ahead(to, way, signs[i] * along, sign * aside));
    this.#pen.path(corners.flat());
    this.#stroke();
    this.#pen.fill(this.#core);
  }

  /** It keeps clear of the teeth of gears, and of a wheel's strut, by lying below the hub. */
  #turningMotor(): void {
    const [{ drive }, { to }] = [this.#facts, this.#pose];
    if (drive === undefined) return;
    const radius = 1.4 * MOTOR_RADIUS * this.#radius;
    const [start, end] = [0.1, 0.9].map(
      (share) => (share - Number(this.#pen.isMirrored)) * Math.PI,
    );
    this.#pen.circle(to.x, to.y, radius, start, end);
    const outward = rotated(ALONG_X, drive > 0 ? end : start);
    this.#finishMotor(ahead(to, outward, radius), { x: -drive * outward.y, y: drive * outward.x });
  }

  /** Strokes the present path, and gives it a head at its `tip`, unless `way` is zero. */
  #finishMotor([x, y]: number[], way: Vec2): void {
    const size = 0.6 * this.#radius;
    const barb = (side: number) => ahead({ x, y }, way, -size, side * size);
    this.#pen.trace([...barb(-1), x, y, ...barb(1)]);
    this.#stroke(driveColor(this.#pen.ground));
  }

  #stroke(color = this.#color): void {
    this.#pen.casedStroke(LINE * this.#radius, color);
  }
}

/** The joints as one frame shows them. A joint of no colour is left out. */
export class JointPicture {
  readonly #marks: Mark[];
  readonly #shown: Mark[];

  constructor(world: World, pen: Pen, blend: number, facts: JointFacts[], bodies: DrawnBodies) {
    const [places, axes] = [world.readJointSegments(null, blend), world.readJointAxes(null, blend)];
    const angles = new Map<Body | null, number>(
      facts.length > 0 ? world.bodies.map((body, i) => [body, bodies.angles[i]]) : [],
    );
    this.#marks = facts.map((joint, i) => {
      const [x, y, toX, toY] = places.subarray(4 * i, 4 * i + 4);
      return new Mark(pen, joint, {
        from: { x, y },
        to: { x: toX, y: toY },
        axis: { x: axes[2 * i], y: axes[2 * i + 1] },
        angles: { from: angles.get(joint.from.body) ?? 0, to: angles.get(joint.to.body) ?? 0 },
      });
    });
    const shown = this.#marks.filter((_, i) => ((facts[i].color ?? 255) & 255) > 0);
    const wraps = world.bounds.type === "wrap";
    this.#shown = wraps ? shown.flatMap((mark) => mark.wrapped(world.size)) : shown;
  }

  /** These go behind the bodies. */
  drawArms(): void {
    for (const mark of this.#shown) mark.arms();
  }

  drawMarks(): void {
    for (const layer of LAYERS) {
      for (const mark of this.#shown) if (layer.includes(mark.type)) mark[mark.type]();
    }
  }

  /** Rings the joint at that place in `world.joints`. */
  select(index: number): void {
    this.#marks[index].select();
  }
}
