import type { Body, Vec2, World } from "../index.js";
import type { DrawnBodies } from "./bodies.js";
import { minus } from "./figure.js";
import { clamp, faded } from "./palette.js";
import type { Pen } from "./pen.js";

/** Of all trails together. Beyond it the oldest go, so a trail gets shorter but stays true. */
const MOST_MARKS = 200_000;
const MOST_MARKS_IN_A_TRAIL = 40_000;
const SHADES = 24;
/** In pixels. */
const SHORTEST_CHORD = 2;

interface Mark extends Vec2 {
  time: number;
}

/** One body's path. Its last mark moves on for as long as the path keeps to a straight line. */
class Trail {
  readonly marks: Mark[] = [];
  /** Of that line, from the mark before. Its length is 1. */
  #heading: Vec2 | undefined;

  /** No chord strays by more than `tolerance`, or lasts for longer than `longest`. */
  extend(mark: Mark, tolerance: number, longest: number): void {
    const { marks } = this;
    while (marks.length > 0 && marks[marks.length - 1].time >= mark.time) {
      marks.pop();
      this.#heading = undefined;
    }
    const [start, tip] = [marks.at(-2), marks.at(-1)];
    if (
      start &&
      tip &&
      mark.time - start.time < longest &&
      this.#isStraight(start, tip, mark, tolerance)
    ) {
      marks.pop();
    } else {
      this.#heading = undefined;
    }
    marks.push(mark);
  }

  forget(before: number, room: number): void {
    const { marks } = this;
    if (marks.length > room) marks.splice(0, Math.ceil(room / 8));
    while (marks.length > 1 && marks[1].time <= before) marks.shift();
  }

  #isStraight(start: Mark, tip: Mark, mark: Mark, tolerance: number): boolean {
    const [chord, arm, move] = [minus(tip, start), minus(mark, start), minus(mark, tip)];
    const length = Math.hypot(chord.x, chord.y);
    if (length < tolerance) return Math.hypot(move.x, move.y) < tolerance;
    const { x, y } = (this.#heading ??= { x: chord.x / length, y: chord.y / length });
    return Math.abs(arm.x * y - arm.y * x) < tolerance && move.x * x + move.y * y >= 0;
  }
}

/** The recent paths of some bodies, for as long as `world.trails` asks. */
export class Trails {
  /** By the body's number, which a copy of the world shares. */
  #trails = new Map<number, Trail>();

  /** `tolerance` is how far a line may stray from the path, in the world's units. */
  observe(world: World, bodies: readonly Body[], tolerance: number): void {
    const [{ seconds }, { time, bounds, size, rate }] = [world.trails, world];
    const room = Math.min(MOST_MARKS / bodies.length, MOST_MARKS_IN_A_TRAIL);
    const kept = new Map<number, Trail>();
    for (const body of seconds > 0 ? bodies : []) {
      const trail = this.#trails.get(body.number) ?? new Trail();
      // A chord keeps within a shade, and is never taken for a jump across the bounds.
      const crossing =
        bounds.type === "wrap" ? Math.min(size.x, size.y) / body.velocity.mag() : Infinity;
      const longest = Math.min(seconds / SHADES, crossing / 4 - 1 / rate);
      trail.extend({ time, ...body.center }, tolerance, longest);
      trail.forget(time - seconds, room);
      kept.set(body.number, trail);
    }
    this.#trails = kept;
  }

  /** `now` is the time that the frame shows. `indices` leads from numbers to the drawn bodies. */
  draw(
    world: World,
    pen: Pen,
    bodies: DrawnBodies,
    indices: Map<number, number>,
    now: number,
  ): void {
    const { centers, radii, colors, facts } = bodies;
    const { seconds } = world.trails;
    const leap = world.bounds.type === "wrap" ? 0.5 : Infinity;
    // Round ends would overlap, and show as beads.
    pen.context.lineCap = "butt";
    for (const [number, { marks }] of this.#trails) {
      const i = indices.get(number);
      if (i === undefined) continue;
      const color = pen.lineColor(colors[i]);
      const girth = facts[i].figure?.thickness ?? radii[i];
      const width = clamp(girth / 4, 1.3 * pen.point, 3 * pen.point);
      let [x, y] = centers.subarray(2 * i);
      let line = [x, y];
      let shade = 0;
      const finish = () => {
        const youth = 1 - (shade + 0.5) / SHADES;
        pen.path(line).stroke(width * (0.6 + 0.4 * youth), faded(color, 0.8 * youth));
        line = [x, y];
      };
      for (let at = marks.length - 1; at >= 0; at--) {
        const mark = marks[at];
        const [dx, dy] = [Math.abs(mark.x - x), Math.abs(mark.y - y)];
        if (mark.time > now || (dx + dy) * pen.scale < SHORTEST_CHORD) continue;
        const age = Math.min(Math.floor((SHADES * (now - mark.time)) / seconds), SHADES - 1);
        const wrapped = dx > leap * world.size.x || dy > leap * world.size.y;
        ({ x, y } = mark);
        if (!wrapped) line.push(x, y);
        if (wrapped || age !== shade) finish();
        shade = age;
      }
      finish();
    }
    pen.context.lineCap = "round";
  }
}
