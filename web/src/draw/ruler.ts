import type { Segment, Vec2 } from "../index.js";
import { minus } from "./figure.js";
import type { Gesture } from "./hand.js";
import type { Labels } from "./labels.js";
import { brief, fineStep, multiples, roundUp, withUnit } from "./numbers.js";
import { AMBER, inkColor, isDark, withAlpha } from "./palette.js";
import type { Pen } from "./pen.js";

// In points.
const WIDTH = 16;
const LEAST_STEP = 30;
const HANDLE = 4.5;
/** Clear of three keys. */
const FROM_EDGE = 84;

const ENDS = ["from", "to"] as const;

const distance = (a: Vec2, b: Vec2) => Math.hypot(a.x - b.x, a.y - b.y);

/** Level, of a round length, and away from the axis of x and the keys. */
function usualRuler(pen: Pen): Segment {
  const { size } = pen;
  const { x, y } = pen.fromPoints(
    pen.isMirrored
      ? { x: 0.36 * size.x, y: Math.min(FROM_EDGE, size.y / 2) }
      : { x: size.x / 2, y: Math.max(size.y - FROM_EDGE, size.y / 2) },
  );
  const half = roundUp((size.x * pen.point) / 6) / 2;
  return { from: { x: x - half, y }, to: { x: x + half, y } };
}

/** Its length, and unless that is 0, its angle from x toward y: "2.5 m at 30°". */
function readingOf({ from, to }: Segment, unit: string): string {
  const degrees = Math.round((Math.atan2(to.y - from.y, to.x - from.x) * 1800) / Math.PI) / 10;
  return withUnit(brief(distance(from, to)), unit) + (degrees ? ` at ${brief(degrees)}°` : "");
}

/** As src/draw/ruler.cpp draws it. A pointer moves it by an end, or as a whole by the rest. */
export class Ruler {
  /** Where the user has put it. */
  #placed: Segment | undefined;
  /** As it was last drawn. Its body lies `inward` of its edge. */
  #shown: (Segment & { inward: number }) | undefined;
  /** For each pointer, the way from it to each end that it holds. */
  readonly #grips = new Map<number, Partial<Segment>>();

  hide(): void {
    this.#shown = undefined;
  }

  /** Returns whether the pointer has it. */
  follow(gesture: Gesture): boolean {
    const { type, pointer } = gesture;
    if (type === "lift") return this.#grips.delete(pointer);
    if (type === "press") this.#take(gesture);
    const grip = this.#grips.get(pointer);
    if (!grip || !this.#shown) return false;
    const placed = { ...(this.#placed ?? this.#shown) };
    for (const end of ENDS) {
      const way = grip[end];
      if (way) placed[end] = { x: gesture.x + way.x, y: gesture.y + way.y };
    }
    this.#placed = placed;
    return true;
  }

  draw(pen: Pen, unit: string, labels: Labels): void {
    const { from, to } = this.#placed ?? usualRuler(pen);
    // As seen, it lies to the right of its edge.
    const inward = WIDTH * pen.point * (pen.isMirrored ? -1 : 1);
    this.#shown = { from, to, inward };
    const [ink, span] = [inkColor(pen.ground), distance(from, to)];
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    pen.inFrame(from.x, from.y, angle, pen.scale, () => {
      pen.box(0, 0, span, inward).fill(withAlpha(AMBER, isDark(pen.ground) ? 70 : 120));
      const step = roundUp(LEAST_STEP * pen.point);
      const marksInAStep = Math.round(step / fineStep(step));
      pen.path([0, 0, span, 0]);
      multiples(0, span, fineStep(step)).forEach((along, mark) => {
        pen.trace([along, 0, along, inward * (mark % marksInAStep === 0 ? 0.65 : 0.3)]);
      });
      pen.stroke(pen.point, ink);
      for (const end of [0, span])
        pen.circle(end, 0, HANDLE * pen.point).stroke(1.5 * pen.point, ink);
    });

    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    const back = { x: middle.x - inward * Math.sin(angle), y: middle.y + inward * Math.cos(angle) };
    const [near, far] = [pen.toPoints(middle), pen.toPoints(back)];
    const across = minus(far, near);
    const [start, end] = [pen.toPoints(from), pen.toPoints(to)];
    labels.avoidLine(start, end);
    labels.avoidLine(minus(start, minus(near, far)), minus(end, minus(near, far)));
    labels.add(readingOf({ from, to }, unit), [
      [far, across],
      [near, minus(near, far)],
      [far, { x: across.x >= 0 ? 1 : -1, y: across.y >= 0 ? 1 : -1 }],
    ]);
  }

  #take(press: Gesture): void {
    if (!this.#shown) return;
    const { from, to, inward } = this.#shown;
    const [span, way, arm] = [distance(from, to), minus(to, from), minus(press, from)];
    const along = (arm.x * way.x + arm.y * way.y) / span;
    const aside = (arm.y * way.x - arm.x * way.y) / span;
    const reach = press.reach + Math.abs(inward) / 2;
    const nearer = distance(press, from) < distance(press, to) ? "from" : "to";
    if (distance(press, this.#shown[nearer]) <= reach) {
      this.#grips.set(press.pointer, { [nearer]: minus(this.#shown[nearer], press) });
    } else if (along > 0 && along < span && Math.abs(aside - inward / 2) <= reach) {
      this.#grips.set(press.pointer, { from: minus(from, press), to: minus(to, press) });
    }
  }
}
